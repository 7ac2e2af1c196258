"""The points of a sweep in, the figures that differ by more than luck would give out.

The tests of one sweep hold all at once (Bonferroni), so knobs that change nothing get a finding in
at most 1 sweep of 20. They take the points as independent. The same seeds make points more alike
than that, which errs on the side of silence.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import fmean

from interpreter.lab.playtest.report import Figure
from interpreter.lab.playtest.sums import error_of
from interpreter.lab.statistics import RISK, normal_bound
from interpreter.lab.sweep.knobs import Knob
from interpreter.lab.sweep.results import Gauge, Point


def measured(points: Sequence[Point], gauge: Gauge) -> list[tuple[Point, Figure]]:
    """The points that have the figure, with an interval."""
    pairs = ((point, point.readings.get(gauge.name)) for point in points)
    return [(point, each.figure) for point, each in pairs if each and each.figure.low is not None]


def is_above(one: Figure, other: Figure, risk: float = RISK) -> bool:
    return one.value - other.value > normal_bound(risk) * math.hypot(error_of(one), error_of(other))


def moved(knobs: Sequence[Knob], points: Sequence[Point], gauges: Sequence[Gauge]) -> list[Gauge]:
    numeric = [at for at, knob in enumerate(knobs) if knob.is_numeric]
    risk = RISK / max(1, len(gauges))
    return [gauge for gauge in gauges if _differ(measured(points, gauge), numeric, risk)]


def movers(knobs: Sequence[Knob], points: Sequence[Point], gauge: Gauge) -> list[Knob]:
    """Those that move the figure while the other knobs stay as they are."""

    def moves(at: int, knob: Knob) -> bool:
        lines, numeric = lines_along(at, points), [at] if knob.is_numeric else []
        risk = RISK / len(knobs) / len(lines)
        return any(_differ(measured(line, gauge), numeric, risk) for line in lines)

    return [knob for at, knob in enumerate(knobs) if moves(at, knob)]


def lines_along(knob: int, points: Iterable[Point]) -> list[list[Point]]:
    """The groups of points that differ only in this knob."""
    lines: dict[object, list[Point]] = {}
    for point in points:
        lines.setdefault((*point.values[:knob], *point.values[knob + 1 :]), []).append(point)
    return list(lines.values())


def _differ(found: Sequence[tuple[Point, Figure]], numeric: Sequence[int], risk: float) -> bool:
    """Half the risk goes to any two points that differ, and half to a slope along a knob."""
    if len(found) < 2:
        return False
    figures = sorted((figure for _, figure in found), key=lambda figure: figure.value)
    each = risk / 2 / math.comb(len(figures), 2)
    if any(is_above(high, low, each) for low, high in combinations(figures, 2)):
        return True
    return any(_slopes(found, at, risk / 2 / len(numeric)) for at in numeric)


def _slopes(found: Sequence[tuple[Point, Figure]], knob: int, risk: float) -> bool:
    middle = fmean(int(point.values[knob]) for point, _ in found)
    weighed = [(int(point.values[knob]) - middle, figure) for point, figure in found]
    base = found[0][1].value  # so that equal figures give exactly 0
    rise = math.fsum(weight * (figure.value - base) for weight, figure in weighed)
    error = math.hypot(*(weight * error_of(figure) for weight, figure in weighed))
    return abs(rise) > normal_bound(risk) * error
