"""The points of a sweep in, the figures that differ by more than luck would give out.

The tests of one sweep hold all at once (Bonferroni), so knobs that change nothing get a finding in
at most 1 sweep of 20. They take the points as independent. The same seeds make points more alike
than that, which errs on the side of silence.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import NormalDist, fmean

from interpreter.lab.playtest.report import Figure
from interpreter.lab.statistics import RISK
from interpreter.lab.sweep.knobs import Knob
from interpreter.lab.sweep.results import Gauge, Point

_Z = NormalDist().inv_cdf(1 - RISK / 2)


def measured(points: Sequence[Point], gauge: Gauge) -> list[tuple[Point, Figure]]:
    """The points that have the figure, with an interval."""
    pairs = ((point, point.readings.get(gauge.name)) for point in points)
    return [(point, each.figure) for point, each in pairs if each and each.figure.low is not None]


def error_of(figure: Figure) -> float:
    """The standard error that the interval stands for."""
    assert figure.low is not None
    assert figure.high is not None
    return (figure.high - figure.low) / 2 / _Z


def is_above(one: Figure, other: Figure, risk: float = RISK) -> bool:
    return one.value - other.value > _bound(risk) * math.hypot(error_of(one), error_of(other))


def moved(knobs: Sequence[Knob], points: Sequence[Point], gauges: Sequence[Gauge]) -> list[Gauge]:
    """Half the risk goes to any two points that differ, and half to a slope along a knob."""
    risk = RISK / 2 / max(1, len(gauges))
    numeric = [at for at, knob in enumerate(knobs) if knob.is_numeric]

    def tests(gauge: Gauge) -> Iterator[bool]:
        found = measured(points, gauge)
        figures = sorted((figure for _, figure in found), key=lambda figure: figure.value)
        pairs = math.comb(len(figures), 2)
        yield from (is_above(high, low, risk / pairs) for low, high in combinations(figures, 2))
        yield from (_slopes(found, at, risk / len(numeric)) for at in numeric if found)

    return [gauge for gauge in gauges if any(tests(gauge))]


def _slopes(found: Sequence[tuple[Point, Figure]], knob: int, risk: float) -> bool:
    middle = fmean(int(point.values[knob]) for point, _ in found)
    weighed = [(int(point.values[knob]) - middle, figure) for point, figure in found]
    base = found[0][1].value  # so that equal figures give exactly 0
    rise = math.fsum(weight * (figure.value - base) for weight, figure in weighed)
    error = math.hypot(*(weight * error_of(figure) for weight, figure in weighed))
    return abs(rise) > _bound(risk) * error


def _bound(risk: float) -> float:
    return NormalDist().inv_cdf(1 - risk / 2)
