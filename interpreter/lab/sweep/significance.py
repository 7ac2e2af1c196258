"""The points of a sweep in, the figures that differ by more than luck would give out.

The tests of one sweep hold all at once (Bonferroni), so knobs that change nothing get a finding in
at most 1 sweep of 20. Two points are compared as if they were independent, which errs on the side
of silence. A trend takes credit for the shared seeds: it is worked out within each part of the
games, where the luck of the deal cancels out, and the scatter between the parts gives its error.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from statistics import fmean

from interpreter.lab.metrics.estimates import error_of, mean_of
from interpreter.lab.metrics.paired_statistics import MIN_GAMES, RISK, normal_bound
from interpreter.lab.playtest.report import Figure
from interpreter.lab.sweep.parameters import Parameter
from interpreter.lab.sweep.results import Gauge, Point


def measured(points: Sequence[Point], gauge: Gauge) -> list[tuple[Point, Figure]]:
    """The points that have the figure, with an interval."""
    pairs = ((point, point.readings.get(gauge.name)) for point in points)
    return [(point, each.figure) for point, each in pairs if each and each.figure.low is not None]


def is_above(one: Figure, other: Figure, risk: float = RISK) -> bool:
    return one.value - other.value > normal_bound(risk) * math.hypot(error_of(one), error_of(other))


def moved(
    knobs: Sequence[Parameter], points: Sequence[Point], gauges: Sequence[Gauge]
) -> list[Gauge]:
    risk = RISK / max(1, len(gauges))
    return [gauge for gauge in gauges if _differ(points, gauge, dict(enumerate(knobs)), risk)]


def movers(knobs: Sequence[Parameter], points: Sequence[Point], gauge: Gauge) -> list[Parameter]:
    """Those that move the figure while the other knobs stay as they are."""

    def moves(at: int, knob: Parameter) -> bool:
        lines = lines_along(at, points)
        risk = RISK / len(knobs) / len(lines)
        return any(_differ(line, gauge, {at: knob}, risk) for line in lines)

    return [knob for at, knob in enumerate(knobs) if moves(at, knob)]


def trend(
    points: Sequence[Point], gauge: Gauge, at: int, knob: Parameter, risk: float = RISK
) -> int:
    """1 if the figure surely slopes up along the knob of that number, -1 if down, and else 0."""
    found = [point for point, _ in measured(points, gauge)]
    values = (point.values[at] for point in found)
    places = [int(value) if knob.is_numeric else knob.values.index(value) for value in values]
    middle = fmean(places)
    weights, readings = [each - middle for each in places], [p.readings[gauge.name] for p in found]

    def rise(figures: Sequence[float]) -> float:
        # From the first, so that equal figures give exactly 0.
        return math.fsum(w * (each - figures[0]) for w, each in zip(weights, figures, strict=True))

    shared = [n for n in readings[0].parts if all(n in each.parts for each in readings)]
    if len(shared) >= MIN_GAMES:
        rises = [rise([each.parts[n] for each in readings]) for n in shared]
        slope = mean_of(rises, risk)
    else:  # With so few parts, the points count as independent.
        errors = (w * error_of(each.figure) for w, each in zip(weights, readings, strict=True))
        value = rise([each.figure.value for each in readings])
        margin = normal_bound(risk) * math.hypot(*errors)
        slope = Figure(value, value - margin, value + margin, 0)
    return (1 if slope.value > 0 else -1) if slope.excludes(0) else 0


def lines_along(knob: int, points: Iterable[Point]) -> list[list[Point]]:
    """The groups of points that differ only in this knob."""
    lines: dict[object, list[Point]] = {}
    for point in points:
        lines.setdefault((*point.values[:knob], *point.values[knob + 1 :]), []).append(point)
    return list(lines.values())


def _differ(
    points: Sequence[Point], gauge: Gauge, knobs: Mapping[int, Parameter], risk: float
) -> bool:
    """Half the risk goes to any two points that differ, and half to a trend along a knob."""
    figures = sorted((each for _, each in measured(points, gauge)), key=lambda each: each.value)
    if len(figures) < 2:
        return False
    each = risk / 2 / math.comb(len(figures), 2)
    if any(is_above(high, low, each) for low, high in combinations(figures, 2)):
        return True
    ordered = [(at, knob) for at, knob in knobs.items() if knob.is_numeric or len(knob.values) == 2]
    return any(trend(points, gauge, *knob, risk / 2 / len(ordered)) for knob in ordered)
