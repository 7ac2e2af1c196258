"""Formats measurements for the reports of `sweep` and `tune`."""

from interpreter.catalogue import sweeps as words
from interpreter.catalogue.formats import decimal, exact_percent, exact_points, from_to
from interpreter.lab.metrics import registry
from interpreter.lab.metrics.registry import Measurement, Metric


def amount(metric: Metric, value: float) -> str:
    """Formats a metric's value, as in `52.1%`, `+3.0 in 100` or `41.7`."""
    number = _number(metric, value)
    return words.IN_100.format(number=number) if metric.kind is registry.CARD else number


def _number(metric: Metric, value: float) -> str:
    if metric.kind is registry.CARD:
        return exact_points(value)
    return exact_percent(value) if metric.is_rate else decimal(value, 2 if abs(value) < 10 else 1)


def interval(measurement: Measurement) -> str:
    figure = measurement.figure
    if figure.low is None or figure.high is None:
        return ""
    low, high = (_number(measurement.metric, end) for end in (figure.low, figure.high))
    return from_to(low, high)


def with_interval(measurement: Measurement) -> str:
    value, ends = amount(measurement.metric, measurement.figure.value), interval(measurement)
    return words.WITH_INTERVAL.format(value=value, interval=ends) if ends else value
