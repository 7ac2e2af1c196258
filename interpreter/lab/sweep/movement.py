"""Decides which metrics of a sweep differ between its points by more than luck would give.

The tests of one sweep hold all at once (Bonferroni), so parameters that change nothing get a
finding in at most 1 sweep of 20.
"""

from collections.abc import Iterable, Mapping, Sequence

from interpreter.lab.metrics.estimates import Figure
from interpreter.lab.metrics.paired_statistics import RISK
from interpreter.lab.metrics.registry import Metric
from interpreter.lab.metrics.significance import any_rise, trend_direction
from interpreter.lab.sweep.parameters import Parameter
from interpreter.lab.sweep.results import Point


def measured(points: Sequence[Point], metric: Metric) -> list[tuple[Point, Figure]]:
    """The points that have an interval for the metric, each with its figure."""
    pairs = ((point, point.measurements.get(metric.name)) for point in points)
    return [(point, each.figure) for point, each in pairs if each and each.figure.low is not None]


def moved(
    parameters: Sequence[Parameter], points: Sequence[Point], metrics: Sequence[Metric]
) -> list[Metric]:
    """The metrics that differ significantly between the points."""
    risk = RISK / max(1, len(metrics))
    return [
        metric for metric in metrics if _differ(points, metric, dict(enumerate(parameters)), risk)
    ]


def moving_parameters(
    parameters: Sequence[Parameter], points: Sequence[Point], metric: Metric
) -> list[Parameter]:
    """The parameters that move the metric while the others stay as they are."""

    def moves(at: int, parameter: Parameter) -> bool:
        lines = lines_along(at, points)
        risk = RISK / len(parameters) / len(lines)
        return any(_differ(line, metric, {at: parameter}, risk) for line in lines)

    return [parameter for at, parameter in enumerate(parameters) if moves(at, parameter)]


def trend(
    points: Sequence[Point], metric: Metric, at: int, parameter: Parameter, risk: float = RISK
) -> int:
    """1 if the metric slopes significantly up along parameter number `at`, -1 if down, else 0."""
    found = [point for point, _ in measured(points, metric)]
    values = (point.values[at] for point in found)
    places = [
        int(value) if parameter.is_numeric else parameter.values.index(value) for value in values
    ]
    own = [point.measurements[metric.name] for point in found]
    return trend_direction(places, [m.figure for m in own], [m.parts for m in own], risk)


def lines_along(parameter: int, points: Iterable[Point]) -> list[list[Point]]:
    """The groups of points that differ only in this parameter."""
    lines: dict[object, list[Point]] = {}
    for point in points:
        lines.setdefault((*point.values[:parameter], *point.values[parameter + 1 :]), []).append(
            point
        )
    return list(lines.values())


def _differ(
    points: Sequence[Point], metric: Metric, parameters: Mapping[int, Parameter], risk: float
) -> bool:
    """Whether the metric varies. Half the risk goes to pairs of points, and half to trends."""
    figures = sorted((each for _, each in measured(points, metric)), key=lambda each: each.value)
    if len(figures) < 2:
        return False
    if any_rise(figures, risk / 2):
        return True
    ordered = [
        (at, parameter)
        for at, parameter in parameters.items()
        if parameter.is_numeric or len(parameter.values) == 2
    ]
    return any(trend(points, metric, *parameter, risk / 2 / len(ordered)) for parameter in ordered)
