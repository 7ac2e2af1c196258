"""The lints: warnings about a rulebook that has no error, but probably not what was meant.

A warning must be right, so each lint stays silent where it cannot tell. None is given about what a
part or an extended rulebook brings, except where that stops the game from being played.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from dsl import typed
from dsl.checker.context import CheckContext, TooLargeError
from dsl.checker.lint import (
    choices,
    cycles,
    deals,
    endings,
    leaks,
    same_card,
    settings,
    tables,
    unused,
    zones,
)
from dsl.checker.lint.walks import OutOfStepsError
from dsl.diagnostics.diagnostic import Diagnostic
from dsl.document import Document

Checked = tuple[CheckContext, typed.Program]


def warnings(
    document: Document, combinations: Sequence[Checked], others: Iterable[Checked]
) -> Iterator[Diagnostic]:
    """Runs every lint on each combination of variants, and a few also on `others`."""
    yield from settings.idle_settings(document)
    yield from tables.misread_columns(document)
    yield from unused.unused_things(document, combinations)
    for context, program in combinations:
        with suppress(RecursionError):  # A chain of calls too long to follow.
            yield from leaks.leaks(context, program)
            yield from same_card.contested_cards(context, program)
        for lint in (zones.zone_mistakes, cycles.modifier_cycles):
            with suppress(RecursionError, OutOfStepsError):
                yield from lint(context, program)
    for context, program in (*combinations, *others):
        with suppress(RecursionError, TooLargeError):
            yield from deals.short_deals(context, program)
            yield from endings.missing_ending(context, program)
            yield from choices.large_choices(context, program)
