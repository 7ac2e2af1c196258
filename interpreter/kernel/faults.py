"""What can go wrong in play, as data. `records` words it."""

from collections.abc import Sequence
from enum import Enum
from typing import Any

from dsl.text.span import Span
from interpreter.wasm.intrinsics import INTERPRETED

MAX_SPANS = 8


class Cause(Enum):
    """Each with the details that it carries."""

    NO_MOVE = "no-move"  # the seat
    ENDLESS = "endless"  # True if it is the depth of calls that ran out, and not the steps
    LARGE_CHOICE = "large-choice"
    LONG_LIST = "long-list"  # the two ends of a range, if it is one
    LONG_TEXT = "long-text"
    CIRCULAR = "circular"
    HOOK_LOOP = "hook-loop"  # the name of the trait, or None for a rule of the game
    EMPTY = "empty"
    NONE = "none"
    TOO_FEW_CARDS = "too-few-cards"  # the zone's name, cards wanted, cards there
    NO_SUCH_CARD = "no-such-card"  # the face's name
    NO_PATTERN = "no-pattern"
    TOO_MANY_CARDS = "too-many-cards"
    MADE_TOGETHER = "made-together"  # a card or group, made inside a `together`
    SAME_CARD = "same-card"  # taken by two branches of a `together`
    TWO_SIDES = "two-sides"
    RANKING_TOO_LARGE = "ranking-too-large"  # its name
    OVERFLOW = "overflow"
    DIVISION = "division"
    BROKEN_ALWAYS = "broken-always"  # its reason
    BAD_SCRIPT = "bad-script"  # the outcome, and how many there are


class Fault(Exception):
    """A rule could not be played. In Python it gathers `spans`, innermost first."""

    def __init__(self, cause: Cause, details: tuple[Any, ...] = ()) -> None:
        self.cause = cause
        self.details = details
        self.spans: tuple[Span, ...] = ()
        self.calls: tuple[Any, ...] = ()
        """The calls that it has left, as far as they help to find a circle of values."""

    def add_spans(self, outer: Sequence[Span]) -> None:
        """Keeps one for each line."""
        for span in outer:
            is_new = all((each.file, each.line) != (span.file, span.line) for each in self.spans)
            if is_new and span.is_written and len(self.spans) < MAX_SPANS:
                self.spans += (span,)

    def blame(self, rule: Any) -> None:
        """Names the place of that typed node first."""
        if INTERPRETED:
            others, self.spans = self.spans, ()
            self.add_spans((rule.span, *others))

    def is_too_deep(self) -> bool:
        """Whether it is the depth of calls that ran out, and not the steps."""
        is_endless = self.cause is Cause.ENDLESS or self.cause is Cause.CIRCULAR
        return is_endless and len(self.details) > 0
