"""The figures of a chart in; an axis of round numbers that holds them, and their spelling, out."""

import math
from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

MAX_STEPS = 6
"""More labels than this would collide on a phone."""


class Unit(Enum):
    SHARE = "share"
    POINTS = "points"
    """A difference between two shares."""
    NUMBER = "number"

    def spell(self, value: float) -> str:
        if self is Unit.SHARE:
            return _percent(value) + "%"
        if self is Unit.POINTS:
            return _signed(format(100 * value, "+z.0f" if abs(value) >= 0.095 else "+z.1f"))
        decimals = 0 if abs(value) >= 100 or value == int(value) else 1 if abs(value) >= 1 else 2
        return _signed(format(value, f"z,.{decimals}f"))

    def exact(self, value: float) -> str:
        """For a table."""
        forms = {Unit.SHARE: "z.1%", Unit.POINTS: "+z.1f", Unit.NUMBER: "z,.2f"}
        return _signed(format(100 * value if self is Unit.POINTS else value, forms[self]))

    def apart(self, one: float, other: float) -> tuple[str, str]:
        """Two figures that differ, with enough digits to show it."""
        spell = self.exact if self.spell(one) == self.spell(other) else self.spell
        return spell(one), spell(other)

    def tick(self, value: float) -> str:
        text = format(value if self is Unit.NUMBER else 100 * value, "z,.10g")
        if self is Unit.SHARE:
            return text + "%"
        return _signed(f"+{text}" if self is Unit.POINTS and value > 0 else text)


class Scale(NamedTuple):
    ticks: tuple[float, ...]

    def share(self, value: float) -> float:
        """How far along the axis, from 0 to 1."""
        low, high = self.ticks[0], self.ticks[-1]
        return min(1.0, max(0.0, (value - low) / (high - low)))


def scale_for(values: Iterable[float], unit: Unit) -> Scale:
    finite = [value for value in values if math.isfinite(value)] or [0.0]
    low, high = min(finite), max(finite)
    if math.isclose(low, high, abs_tol=1e-9):
        low, high = (min(low, 0), max(high, 1)) if unit is not Unit.NUMBER else (low, low + 1)
    power = 10.0 ** math.floor(math.log10((high - low) / MAX_STEPS))
    for step in (power * factor for factor in (1, 2, 5, 10, 20)):
        # Rounded, or 0.3 / 0.1 would earn a step of its own.
        first, last = math.floor(round(low / step, 9)), math.ceil(round(high / step, 9))
        if last - first <= MAX_STEPS:
            break
    return Scale(tuple(step * count for count in range(first, max(last, first + 1) + 1)))


def scale_from_zero(values: Iterable[float], unit: Unit) -> Scale:
    """Shares get room to spare: a small one that filled the chart would look like all."""
    finite = [0, *filter(math.isfinite, values)]
    room = [min(1, max(0.1, 1.5 * max(finite)))] if unit is Unit.SHARE else []
    return scale_for(finite + room, unit)


def percent(share: float) -> str:
    """A length in a drawing, which so fits any width while its lettering keeps its size."""
    return f"{round(100 * share, 1):g}%"


def _percent(share: float) -> str:
    """What has happened is never 0%, and what has failed once is never 100%."""
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "<0.1" if share < 0.5 else ">99.9"
    return format(100 * share, "z.1f" if 0 < share < 0.01 or 0.99 < share < 1 else "z.0f")


def _signed(text: str) -> str:
    return "0" if text == "+0.0" else text.replace("-", "−")
