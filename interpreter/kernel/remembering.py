"""Caches the short answers of a search that spends steps.

An answer costs the same steps whether or not it was remembered, so no game depends on earlier ones.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Generic, TypeVar

Found = TypeVar("Found")

Spend = Callable[[int], None]
"""Told the steps of work done; it raises when the budget is gone."""

MAX_ANSWERS = 4096
SHORT = 400
"""In steps. A longer search is made afresh each time, and only as far as its caller reads."""


class _TooLong(Exception):
    pass


class Remembered(Generic[Found]):
    """`search` takes its question, then a Spend."""

    def __init__(self, search: Callable[..., Iterable[Found]]) -> None:
        self._search = search
        self._short_answer = lru_cache(MAX_ANSWERS)(self._attempt)

    def find(self, spend: Spend, *question: Hashable) -> Iterable[Found]:
        answer = self._short_answer(*question)
        if answer is None:
            spend(SHORT)
            return self._search(*question, spend)
        found, steps = answer
        spend(steps)
        return found

    def _attempt(self, *question: Hashable) -> tuple[tuple[Found, ...], int] | None:
        spent = 0

        def spend(steps: int) -> None:
            nonlocal spent
            spent += steps
            if spent > SHORT:
                raise _TooLong

        try:
            return tuple(self._search(*question, spend)), spent
        except _TooLong:
            return None
