"""A chart's axis: its unit, its ticks and the spelling of its values."""

import math
from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from dsl.languages import formatted
from interpreter.catalogue import html_reports as words
from interpreter.catalogue.formats import (
    decimal,
    exact_percent,
    exact_points,
    from_to,
    percent,
    plain_percent,
)
from interpreter.lab.metrics.estimates import Figure

MAX_STEPS = 6
"""More labels than this would collide on a phone."""


class ChartUnit(Enum):
    """What the values of a chart measure, which decides how they are spelt."""

    SHARE = "share"
    POINTS = "points"
    """A difference between two shares."""
    NUMBER = "number"

    def spell(self, value: float) -> str:
        if self is ChartUnit.SHARE:
            return percent(value, compact=True)
        if self is ChartUnit.POINTS:
            return _signed(f"{100 * value:+z.0f}" if abs(value) >= 0.095 else exact_points(value))
        decimals = 0 if abs(value) >= 100 or value == int(value) else 1 if abs(value) >= 1 else 2
        return _signed(decimal(value, decimals))

    def exact(self, value: float) -> str:
        """Spells a value for a table, with more digits."""
        if self is ChartUnit.NUMBER:
            return _signed(decimal(value, 2))
        return _signed(exact_percent(value) if self is ChartUnit.SHARE else exact_points(value))

    def cells(self, figure: Figure | None) -> tuple[str, str]:
        """Spells a figure for a table: its value and its confidence interval."""
        if figure is None:
            return words.NO_FIGURE, words.NO_FIGURE
        margin = from_to(*map(self.exact, figure.bounds)) if figure.bounds else words.NO_FIGURE
        return self.exact(figure.value), margin

    def spell_pair(self, one: float, other: float) -> tuple[str, str]:
        """Spells two different values with enough digits to tell them apart."""
        spell = self.exact if self.spell(one) == self.spell(other) else self.spell
        return spell(one), spell(other)

    def tick(self, value: float) -> str:
        if self is ChartUnit.SHARE:
            return plain_percent(value)
        text = formatted(value if self is ChartUnit.NUMBER else 100 * value, "z,.10g")
        return _signed(f"+{text}" if self is ChartUnit.POINTS and value > 0 else text)


class Scale(NamedTuple):
    """An axis, given by its ticks in ascending order."""

    ticks: tuple[float, ...]

    def share(self, value: float) -> float:
        """Returns the position of a value along the axis, from 0 to 1."""
        low, high = self.ticks[0], self.ticks[-1]
        return min(1.0, max(0.0, (value - low) / (high - low)))

    def x(self, value: float) -> str:
        return svg_length(self.share(value))

    def y(self, value: float) -> str:
        return svg_length(1 - self.share(value))


def scale_for(values: Iterable[float], unit: ChartUnit) -> Scale:
    """Returns an axis with round ticks that holds all the finite values."""
    finite = [value for value in values if math.isfinite(value)] or [0.0]
    low, high = min(finite), max(finite)
    if math.isclose(low, high, abs_tol=1e-9):
        low, high = (min(low, 0), max(high, 1)) if unit is not ChartUnit.NUMBER else (low, low + 1)
    power = 10.0 ** math.floor(math.log10((high - low) / MAX_STEPS))
    for step in (power * factor for factor in (1, 2, 5, 10, 20)):
        # Rounded, or 0.3 / 0.1 would earn a step of its own.
        first, last = math.floor(round(low / step, 9)), math.ceil(round(high / step, 9))
        if last - first <= MAX_STEPS:
            break
    return Scale(tuple(step * count for count in range(first, max(last, first + 1) + 1)))


def scale_from_zero(values: Iterable[float], unit: ChartUnit) -> Scale:
    """Returns an axis that includes zero. Shares get spare room, so that small ones look small."""
    finite = [0, *filter(math.isfinite, values)]
    room = [min(1, max(0.1, 1.5 * max(finite)))] if unit is ChartUnit.SHARE else []
    return scale_for(finite + room, unit)


def svg_length(share: float) -> str:
    """Spells an SVG length as a percentage, so that a chart stretches and its text does not."""
    return f"{round(100 * share, 1):g}%"


def _signed(text: str) -> str:
    return "0" if text == exact_points(0) else text.replace("-", "−")
