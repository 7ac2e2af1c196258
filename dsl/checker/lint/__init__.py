"""Warnings: a rulebook that has no error in, what is probably not what its designer meant out.

A warning must be right, so each audit stays silent where it cannot tell. None is given about what
a part or an extended rulebook brings, except where that stops the game from being played.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from dsl import typed
from dsl.checker.context import CheckContext, TooLargeError
from dsl.checker.lint import (
    answers,
    choices,
    circles,
    deals,
    endings,
    same_card,
    secrets,
    tables,
    unused,
    zones,
)
from dsl.checker.lint.budget import OutOfStepsError
from dsl.diagnostics.diagnostic import Diagnostic
from dsl.document import Document

Checked = tuple[CheckContext, typed.Program]


def warnings(
    document: Document, mixes: Sequence[Checked], others: Iterable[Checked]
) -> Iterator[Diagnostic]:
    """`mixes` has each mix of variants, and `others` further settings under which to deal."""
    yield from answers.idle_settings(document)
    yield from tables.misread_columns(document)
    yield from unused.unused_things(document, mixes)
    for book, program in mixes:
        with suppress(RecursionError):  # A chain of calls too long to follow.
            yield from secrets.leaks(book, program)
            yield from same_card.contested_cards(book, program)
        for audit in (zones.zone_traps, circles.circles):
            with suppress(RecursionError, OutOfStepsError):
                yield from audit(book, program)
    for book, program in (*mixes, *others):
        with suppress(RecursionError, TooLargeError):
            yield from deals.short_deals(book, program)
            yield from endings.missing_ending(book, program)
            yield from choices.large_choices(book, program)
