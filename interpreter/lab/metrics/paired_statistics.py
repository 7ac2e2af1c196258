"""Estimates the shift of a metric between paired games, with an interval and a verdict.

The intervals of one report hold all at once (Bonferroni), and a shift is significant exactly when
its interval leaves out 0. So a report on two equal games says nothing 19 times in 20, however many
figures it has.
"""

import math
from enum import StrEnum
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

RISK = 0.05
MIN_GAMES = 10
"""Below this, no interval is given: it would rest on the shape of a handful of games."""

PARTS = 40
"""Runs on the same seeds are compared within so many parts of their games, where the luck of the
deal cancels out. With fewer, the error itself would be too unsure. More would only cost time."""

SMALL_RATE = 0.05
SMALL_MEAN = 0.2
"""A shift is small within 5 points of a rate, or a fifth of a mean's spread from game to game."""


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


class PairedEstimate(NamedTuple):
    """Two means and their shift. `interval` is for `new - old`.

    `spread` is the standard deviation from game to game.
    """

    pairs: int
    old: float
    new: float
    interval: tuple[float, float] | None
    spread: float
    verdict: ShiftVerdict

    @property
    def significant(self) -> bool:
        return self.verdict.direction != 0

    @property
    def least_effect(self) -> float:
        """The smallest shift that the interval allows, in spreads. With no spread, in units."""
        if self.interval is None or not self.significant:
            return 0.0
        return min(map(abs, self.interval)) / (self.spread or 1)


class PairedSums:
    """Running totals of one metric's pairs. They are whole numbers, so no rounding builds up."""

    def __init__(self, is_rate: bool) -> None:
        self.is_rate = is_rate
        self.count = 0
        self._old = self._new = self._old_squares = self._new_squares = self._shift_squares = 0

    def add(self, old: int, new: int) -> None:
        self.count += 1
        self._old += old
        self._new += new
        self._old_squares += old * old
        self._new_squares += new * new
        self._shift_squares += (new - old) ** 2

    def estimate(self, figures: int = 1) -> PairedEstimate:
        """Estimates the shift, given at least one pair. `figures` are reported together."""
        count = self.count
        means = self._old / count, self._new / count
        if count < MIN_GAMES:
            return PairedEstimate(count, *means, None, 0.0, ShiftVerdict.TOO_FEW)
        old = self._variance(self._old, self._old_squares)
        spread = math.sqrt((old + self._variance(self._new, self._new_squares)) / 2)
        low, high = (self._of_rate if self.is_rate else self._of_mean)(RISK / figures)
        small = SMALL_RATE if self.is_rate else SMALL_MEAN * spread
        if low > 0 or high < 0:
            verdict = ShiftVerdict.HIGHER if low > 0 else ShiftVerdict.LOWER
        else:
            verdict = ShiftVerdict.STEADY if max(-low, high) <= small else ShiftVerdict.TOO_FEW
        return PairedEstimate(count, *means, (low, high), spread, verdict)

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


@lru_cache
def normal_bound(risk: float = RISK) -> float:
    """The size, in standard errors, that luck passes with probability `risk`."""
    return NormalDist().inv_cdf(1 - risk / 2)


def student_bound(risk: float, freedom: int) -> float:
    """The size that Student's t passes with probability `risk`, for 9 degrees of freedom or more.

    It is Fisher's expansion around the normal bound, to the fourth power of `1 / freedom`.
    """
    z = normal_bound(risk)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return math.fsum(term / freedom**power for power, term in enumerate(terms))
