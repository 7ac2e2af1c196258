"""Estimates the shift of a metric between paired games, with an interval and a verdict.

The intervals of one report hold all at once (Bonferroni), and a shift is significant exactly when
its interval leaves out 0. So a report on two equal games says nothing 19 times in 20, however many
figures it has.
"""

import math
from collections.abc import Sequence
from enum import StrEnum
from operator import mul

from attrs import field, frozen

from interpreter.lab.metrics.estimates import (
    MIN_GAMES,
    RISK,
    SMALL_RATE,
    normal_bound,
    student_bound,
)
from interpreter.support.json_output import NOT_IN_JSON

SMALL_MEAN = 0.2
"""The shift of a mean is small within a fifth of its spread from game to game."""


class ShiftVerdict(StrEnum):
    HIGHER = "higher"
    LOWER = "lower"
    STEADY = "steady"
    """The interval allows only a small shift."""
    TOO_FEW = "too-few"

    @property
    def direction(self) -> int:
        """1 for a significant rise, -1 for a significant fall, and otherwise 0."""
        return {ShiftVerdict.HIGHER: 1, ShiftVerdict.LOWER: -1}.get(self, 0)


@frozen
class MetricShift:
    """How one metric moved from the old version to the new. `interval` is for `new - old`."""

    name: str
    label: str
    is_rate: bool
    old: float
    new: float
    interval: tuple[float, float] | None
    significant: bool
    verdict: ShiftVerdict
    games: int
    least_effect: float = field(default=0.0, metadata=NOT_IN_JSON)
    """The smallest shift that the interval allows, in standard deviations of one game."""


class PairedSums:
    """Running totals of one metric's pairs. They are whole numbers, so no rounding builds up."""

    def __init__(self, name: str, label: str, is_rate: bool) -> None:
        self.name, self.label, self.is_rate = name, label, is_rate
        self.count = 0
        self._old = self._new = self._old_squares = self._new_squares = self._shift_squares = 0

    def add(self, old: Sequence[int], new: Sequence[int]) -> None:
        """Adds pairs, given as two columns."""
        old_squares, new_squares = sum(map(mul, old, old)), sum(map(mul, new, new))
        self.count += len(old)
        self._old += sum(old)
        self._new += sum(new)
        self._old_squares += old_squares
        self._new_squares += new_squares
        self._shift_squares += old_squares + new_squares - 2 * sum(map(mul, old, new))

    def estimate(self, figures: int = 1) -> MetricShift:
        """Estimates the shift, given at least one pair. `figures` are reported together."""
        interval, verdict, least_effect = None, ShiftVerdict.TOO_FEW, 0.0
        if self.count >= MIN_GAMES:
            old = self._variance(self._old, self._old_squares)
            spread = math.sqrt((old + self._variance(self._new, self._new_squares)) / 2)
            interval = low, high = (self._of_rate if self.is_rate else self._of_mean)(
                RISK / figures
            )
            if low > 0 or high < 0:
                verdict = ShiftVerdict.HIGHER if low > 0 else ShiftVerdict.LOWER
                least_effect = min(abs(low), abs(high)) / (spread or 1)
            elif max(-low, high) <= (SMALL_RATE if self.is_rate else SMALL_MEAN * spread):
                verdict = ShiftVerdict.STEADY
        return MetricShift(
            self.name,
            self.label,
            self.is_rate,
            old=self._old / self.count,
            new=self._new / self.count,
            interval=interval,
            significant=verdict.direction != 0,
            verdict=verdict,
            games=self.count,
            least_effect=least_effect,
        )

    def _variance(self, total: int, squares: int) -> float:
        return (self.count * squares - total * total) / (self.count * (self.count - 1))

    def _of_mean(self, risk: float) -> tuple[float, float]:
        """Student's interval on the differences."""
        total = self._new - self._old
        error = math.sqrt(self._variance(total, self._shift_squares) / self.count)
        margin = student_bound(risk, self.count - 1) * error
        return total / self.count - margin, total / self.count + margin

    def _of_rate(self, risk: float) -> tuple[float, float]:
        """Bonett and Price's interval. It adds one pair each way, so rare events keep a width."""
        count = self.count + 2
        shift, unlike = (self._new - self._old) / count, (self._shift_squares + 2) / count
        margin = normal_bound(risk) * math.sqrt((unlike - shift**2) / count)
        return max(-1.0, shift - margin), min(1.0, shift + margin)
