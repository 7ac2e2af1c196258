"""The lints: warnings about a rulebook that has no error, but probably not what was meant.

A warning must be right, so each lint stays silent where it cannot tell. None is given about what a
part or an extended rulebook brings, except where that stops the game from being played.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from dsl import typed
from dsl.checker.context import CheckContext, TooLargeError
from dsl.checker.lint.choices import large_choices
from dsl.checker.lint.cycles import modifier_cycles
from dsl.checker.lint.deals import short_deals
from dsl.checker.lint.descriptions import other_numbers, unfilled_braces
from dsl.checker.lint.endings import missing_ending
from dsl.checker.lint.leaks import leaked_secrets
from dsl.checker.lint.same_card import contested_cards
from dsl.checker.lint.settings import idle_settings
from dsl.checker.lint.shadowing import unread_items
from dsl.checker.lint.ties import changes_to_ties
from dsl.checker.lint.traits import hooks_for_anyone, traits_always_on, traits_as_written
from dsl.checker.lint.unused import unused_things
from dsl.checker.lint.walks import OutOfStepsError
from dsl.checker.lint.zones import zone_mistakes
from dsl.diagnostics.diagnostic import Diagnostic
from dsl.document import Document
from dsl.imports.card_lists.doubtful_columns import doubtful_columns
from dsl.text.span import Span

Checked = tuple[CheckContext, typed.Program]


def warnings(
    document: Document, combinations: Sequence[Checked], others: Iterable[Checked]
) -> Iterator[Diagnostic]:
    """Runs every lint on each combination of variants, and a few also on `others`."""
    yield from idle_settings(document)
    faults = doubtful_columns(document.tree.declarations, of_files=False)
    yield from (fault.diagnostic(document.source.name) for fault in faults if not fault.span.file)
    # First, since a value that a description reads is in use.
    described: set[Span] = set()
    for context, _ in combinations:
        with suppress(RecursionError, TooLargeError):
            yield from unfilled_braces(context)
            yield from other_numbers(context, described)
    unused = list(unused_things(document, combinations))
    told = {warning.span for warning in (*unused, *document.diagnostics)}
    yield from unused
    yield from (warning for warning in traits_as_written(document) if warning.span not in told)
    for context, program in combinations:
        yield from unread_items(context, program)
        yield from changes_to_ties(context)
        yield from traits_always_on(context, program)
        yield from hooks_for_anyone(context, program)
        with suppress(RecursionError):  # A chain of calls too long to follow.
            yield from leaked_secrets(context, program)
            yield from contested_cards(context, program)
        for lint in (zone_mistakes, modifier_cycles):
            with suppress(RecursionError, OutOfStepsError):
                yield from lint(context, program)
    for context, program in (*combinations, *others):
        with suppress(RecursionError, TooLargeError):
            yield from short_deals(context, program)
            yield from missing_ending(context, program)
            yield from large_choices(context, program)
