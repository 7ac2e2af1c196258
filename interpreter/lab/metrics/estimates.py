"""Estimates shares, means and ratios over many games, each with a confidence interval.

The unit of every interval is a whole game, whatever is added up inside it.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import add, mul
from statistics import NormalDist, fmean, stdev

from attrs import frozen

from interpreter.kernel.counting.sums import sums_size

RISK = 0.05
MIN_GAMES = 10
"""Below this, no interval is given: it would rest on the shape of a handful of games."""

PARTS = 40
"""Runs on the same seeds are compared within so many parts of their games, where the luck of the
deal cancels out. With fewer, the error itself would be too unsure. More would only cost time."""

SMALL_RATE = 0.05
"""A difference of rates is small within 5 points."""


@frozen
class Figure:
    """A share or a mean, with its interval. `low` and `high` are None if the games are too few."""

    value: float
    low: float | None
    high: float | None
    games: int

    @property
    def bounds(self) -> tuple[float, float] | None:
        return None if self.low is None or self.high is None else (self.low, self.high)

    def excludes(self, value: float) -> bool:
        return self.low is not None and self.high is not None and not self.low <= value <= self.high

    def mapped(self, rising: Callable[[float], float]) -> "Figure":
        """The figure and its interval, passed through a function that never falls."""
        low, high = (None if bound is None else rising(bound) for bound in (self.low, self.high))
        return Figure(rising(self.value), low, high, self.games)

    def complement(self) -> "Figure":
        """One minus this share."""
        low, high = (None if bound is None else 1 - bound for bound in (self.high, self.low))
        return Figure(1 - self.value, low, high, self.games)


NO_EFFECT = Figure(0, 0, 0, 0)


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


def share(count: float, games: int, risk: float = RISK) -> Figure:
    """A share with Wilson's interval, which holds for few games and for shares near 0 or 1."""
    z, value = normal_bound(risk), count / games
    middle = (count + z * z / 2) / (games + z * z)
    margin = z * math.sqrt(games * value * (1 - value) + z * z / 4) / (games + z * z)
    low, high = middle - margin if count else 0.0, middle + margin if count < games else 1.0
    return Figure(value, low, high, games)


def around(value: float, error: float, games: int, risk: float = RISK) -> Figure:
    """A value with Student's interval, given its standard error."""
    if games < MIN_GAMES:
        return Figure(value, None, None, games)
    margin = student_bound(risk, games - 1) * error
    return Figure(value, value - margin, value + margin, games)


def mean_of(values: Sequence[float], risk: float = RISK) -> Figure:
    """The mean of two or more values, with Student's interval."""
    return around(fmean(values), stdev(values) / math.sqrt(len(values)), len(values), risk)


def difference(one: Figure, other: Figure, risk: float = RISK) -> Figure:
    """The difference of figures from separate games, with Newcombe's interval."""
    value = one.value - other.value
    if one.low is None or one.high is None or other.low is None or other.high is None:
        return Figure(value, None, None, one.games)
    widening = normal_bound(risk) / normal_bound()
    below = widening * math.hypot(one.value - one.low, other.high - other.value)
    above = widening * math.hypot(one.high - one.value, other.value - other.low)
    return Figure(value, value - below, value + above, one.games)


def error_of(figure: Figure) -> float:
    """The standard error that a figure's interval stands for. It must have an interval."""
    assert figure.low is not None
    assert figure.high is not None
    return (figure.high - figure.low) / 2 / normal_bound()


def within(figure: Figure, least: float, most: float = math.inf) -> Figure:
    """A figure clamped to the values that it can have."""
    return figure.mapped(lambda each: min(max(each, least), most))


class Sums:
    """Sums and sums of products of a row of numbers for each game, in the kernel's layout."""

    def __init__(self, sums: Sequence[float] = ()) -> None:
        self.flat = sums

    @property
    def games(self) -> int:
        return int(self.flat[0]) if self.flat else 0

    def merge(self, sums: Sequence[float]) -> None:
        self.flat = list(map(add, self.flat, sums)) if self.flat else sums

    def add(self, values: Sequence[int], are_bits: bool = False) -> None:
        """Adds games that have one number each. Whole numbers are added up with no rounding."""
        total = sum(values)
        self.merge((len(values), total, total if are_bits else sum(map(mul, values, values))))

    def total(self, column: int) -> float:
        return self.flat[sums_size(column)] if self.flat else 0

    def squares(self, weights: Sequence[float]) -> float:
        """The sum over the games of the square of a weighted sum of the first columns."""
        terms = (
            weight * weights[other] * self.flat[sums_size(one) + 1 + other] * (2 - (one == other))
            for one, weight in enumerate(weights if self.flat else ())
            for other in range(one + 1)
        )
        return max(0.0, math.fsum(terms))

    def mean(self, *weights: float, games: int | None = None, risk: float = RISK) -> Figure:
        """The mean of a weighted sum of columns. With `games`, a missing row counts as 0."""
        games = games or self.games
        total = math.fsum(weight * self.total(n) for n, weight in enumerate(weights))
        scatter = max(0.0, self.squares(weights) - total * total / games)
        return around(total / games, math.sqrt(scatter / games / max(1, games - 1)), games, risk)

    def ratio(self, above: int, below: int) -> Figure:
        """The ratio of two columns' totals, such as choices to decisions, by the delta method."""
        value, weights = self.total(above) / self.total(below), [0.0] * (max(above, below) + 1)
        weights[above], weights[below] = 1, -value
        scatter = self.squares(weights) * self.games / max(1, self.games - 1)
        return around(value, math.sqrt(scatter) / self.total(below), self.games)
