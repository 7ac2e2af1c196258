"""Estimates the shift of a metric between paired games, with an interval and a verdict.

A shift is significant exactly when its interval leaves out 0. Where few pairs differ, the usual
intervals are too narrow, so one leaves out 0 only if an exact test agrees.
"""

import math
from collections.abc import Sequence
from enum import StrEnum
from itertools import islice
from operator import mul, sub

from attrs import field, frozen

from interpreter.lab.metrics.estimates import (
    MIN_GAMES,
    RISK,
    SMALL_RATE,
    Figure,
    mean_of,
    normal_bound,
    student_bound,
)
from interpreter.lab.metrics.exact_tests import paired_direction
from interpreter.lab.metrics.significance import direction_of
from interpreter.support.json_output import NOT_IN_JSON

Interval = tuple[float, float]

SMALL_MEAN = 0.2
"""The shift of a mean is small within a fifth of its spread from game to game."""
MIN_STEADY_GAMES = 300
"""A rare event can shift a mean by any amount. So many games show, 19 times in 20, whatever happens
in 1 game of 100. With fewer, no mean is called steady."""
MAX_EXACT = 100
"""If more pairs than this differ, the usual intervals hold."""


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
    """How one metric moved from the old version to the new. `interval` is for `new - old`.

    `edited` names the card or the rule whose figure it is, if it is not one of the whole game.
    """

    name: str
    label: str
    is_rate: bool
    old: float
    new: float
    interval: Interval | None
    significant: bool
    verdict: ShiftVerdict
    games: int
    edited: str | None = None
    least_effect: float = field(default=0.0, metadata=NOT_IN_JSON)
    """The smallest shift that the interval allows, in standard deviations of one game."""
    basis: str | None = None
    """For an effect on winning: the trial that measured it."""
    subject: str = field(default="", metadata=NOT_IN_JSON)
    """The edited card, trait or line, as the label shows it."""

    @property
    def family(self) -> str:
        """The first word of its name, such as `wins` or `card`."""
        return self.name.partition(".")[0]


def verdict_of(interval: Interval | None, small: float | None) -> ShiftVerdict:
    """`small` is the largest shift that counts as none, or None if the games cannot tell."""
    if direction := direction_of(interval):
        return ShiftVerdict.HIGHER if direction > 0 else ShiftVerdict.LOWER
    is_small = interval and small is not None and max(map(abs, interval)) <= small
    return ShiftVerdict.STEADY if is_small else ShiftVerdict.TOO_FEW


def interval_by_parts(
    old: Figure, new: Figure, shifts: Sequence[float], risk: float
) -> Interval | None:
    """The interval for `new - old`, given the shift in each part of the games."""
    if not (old.bounds and new.bounds) or len(shifts) < MIN_GAMES:
        return None
    figure, shift = mean_of(shifts, risk), new.value - old.value
    margin = figure.value - (figure.low or 0)
    return _confirmed((shift - margin, shift + margin), shifts, risk)


def _confirmed(interval: Interval, differences: Sequence[float], risk: float) -> Interval:
    """The interval, stretched to 0 unless the exact test finds the same shift."""
    direction = direction_of(interval)
    if direction and direction != paired_direction(differences, risk):
        return min(interval[0], 0.0), max(interval[1], 0.0)
    return interval


class PairedSums:
    """Running totals of one metric's pairs. They are whole numbers, so no rounding builds up."""

    def __init__(self, name: str, label: str, is_rate: bool) -> None:
        self.name, self.label, self.is_rate = name, label, is_rate
        self.count = 0
        self._old = self._new = self._old_squares = self._new_squares = self._shift_squares = 0
        self._first_shifts: list[int] = []
        """Those that are not 0, up to one more than MAX_EXACT."""

    def add(self, old: Sequence[int], new: Sequence[int]) -> None:
        """Adds pairs, given as two columns."""
        old_squares, new_squares = sum(map(mul, old, old)), sum(map(mul, new, new))
        self.count += len(old)
        self._old += sum(old)
        self._new += sum(new)
        self._old_squares += old_squares
        self._new_squares += new_squares
        self._shift_squares += old_squares + new_squares - 2 * sum(map(mul, old, new))
        room = MAX_EXACT + 1 - len(self._first_shifts)
        self._first_shifts += islice(filter(None, map(sub, new, old)), room)

    def estimate(self, risk: float = RISK) -> MetricShift:
        """Estimates the shift, given at least one pair."""
        interval, verdict, least_effect = self._interval(risk), ShiftVerdict.TOO_FEW, 0.0
        if interval is not None:
            old = self._variance(self._old, self._old_squares)
            new = self._variance(self._new, self._new_squares)
            # The lesser spread, or else one rare prize would make any shift look small.
            small = SMALL_RATE if self.is_rate else SMALL_MEAN * math.sqrt(min(old, new))
            can_tell = self.is_rate or self.count >= MIN_STEADY_GAMES
            verdict = verdict_of(interval, small if can_tell else None)
            if verdict.direction:
                least_effect = min(map(abs, interval)) / (math.sqrt((old + new) / 2) or 1)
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

    def _interval(self, risk: float) -> Interval | None:
        shifts = self._first_shifts
        if self.count < (MIN_GAMES if shifts or self.is_rate else MIN_STEADY_GAMES):
            return None
        interval = self._of_rate(risk) if self.is_rate else self._of_mean(risk)
        return interval if len(shifts) > MAX_EXACT else _confirmed(interval, shifts, risk)

    def _variance(self, total: int, squares: int) -> float:
        return (self.count * squares - total * total) / (self.count * (self.count - 1))

    def _of_mean(self, risk: float) -> Interval:
        """Student's interval on the differences."""
        total = self._new - self._old
        error = math.sqrt(self._variance(total, self._shift_squares) / self.count)
        margin = student_bound(risk, self.count - 1) * error
        return total / self.count - margin, total / self.count + margin

    def _of_rate(self, risk: float) -> Interval:
        """Bonett and Price's interval. It adds one pair each way, so rare events keep a width."""
        count = self.count + 2
        shift, unlike = (self._new - self._old) / count, (self._shift_squares + 2) / count
        margin = normal_bound(risk) * math.sqrt((unlike - shift**2) / count)
        return max(-1.0, shift - margin), min(1.0, shift + margin)
