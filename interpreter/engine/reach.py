"""Records the places in the rulebook that an unoptimised traced build reaches."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from dsl.text.span import Span

Value = TypeVar("Value")


class Reached(NamedTuple):
    """`ran` has each statement that began, each routine entered and each rule that took effect.

    Only a survey lists the expressions that were `read`, and those of them that once gave `no`.
    """

    ran: frozenset[Span]
    read: frozenset[Span]
    failed: frozenset[Span]


class Reach:
    """It belongs to a build and not to a game, so it also sees what clones and branches run."""

    def __init__(self, marks: Iterable[Span]) -> None:
        self._spans = list(marks)
        self._ran: set[int] = set()
        self._read: set[int] = set()
        self._failed: set[int] = set()
        self.reach = self._ran.add

    def reading(self, mark: int, value: Value) -> Value:
        self._read.add(mark)
        if not value:
            self._failed.add(mark)
        return value

    def take(self) -> Reached:
        """What was reached since the last call."""
        noted = self._ran, self._read, self._failed
        reached = Reached(*(frozenset(self._spans[mark] for mark in marks) for marks in noted))
        for marks in noted:
            marks.clear()
        return reached
