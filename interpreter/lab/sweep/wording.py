"""Formats measurements and points for the findings of `sweep` and `tune`."""

from collections.abc import Iterable, Sequence

from dsl.diagnostics.catalogue.wording import DID_YOU_MEAN
from dsl.text.spelling import closest
from interpreter.catalogue import sweeps as words
from interpreter.catalogue.formats import exact_percent, exact_points, from_to, listed
from interpreter.lab.metrics import registry
from interpreter.lab.metrics.registry import Measurement, Metric
from interpreter.lab.sweep.results import Point

MAX_NAMED = 4


def amount(metric: Metric, value: float) -> str:
    """Formats a metric's value, as in `52.1%`, `+3.0 points` or `41.7`."""
    if metric.kind is registry.CARD:
        return words.POINTS.format(number=exact_points(value))
    if metric.is_rate:
        return exact_percent(value)
    return f"{value:z,.2f}" if abs(value) < 10 else f"{value:,.1f}"


def interval(measurement: Measurement) -> str:
    figure = measurement.figure
    if figure.low is None or figure.high is None:
        return ""
    low, high = (amount(measurement.metric, end).split()[0] for end in (figure.low, figure.high))
    return from_to(low, high)


def with_interval(measurement: Measurement) -> str:
    value, ends = amount(measurement.metric, measurement.figure.value), interval(measurement)
    return words.WITH_INTERVAL.format(value=value, interval=ends) if ends else value


def some_points(points: Sequence[Point]) -> str:
    """Lists points briefly, as in `damage=4, 5 and 6`."""
    labels = [point.label for point in points]
    if len(points[0].values) == 1:
        labels[1:] = [label.rpartition("=")[2] for label in labels[1:]]
    most = MAX_NAMED * (3 if len(points[0].values) == 1 else 1)
    return listed(labels, most)


def hint(typed: str, names: Iterable[str], otherwise: str) -> str:
    meant = closest(typed, names)
    return DID_YOU_MEAN.format(name=meant) if meant else otherwise
