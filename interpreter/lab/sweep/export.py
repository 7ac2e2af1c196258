"""Lays out a sweep as one table, for `sweep --csv`."""

from dsl.settings.values import written
from interpreter.catalogue import sweeps as words
from interpreter.lab.metrics.registry import Metric
from interpreter.lab.sweep.results import Point, Sweep

Cell = str | float


def as_grid(sweep: Sweep) -> list[list[Cell]]:
    """A row for each point, and three columns for each figure, ready for a chart."""
    figures = (
        each.format(name=metric.label) for metric in sweep.metrics for each in words.CSV_BOUNDS
    )
    rows: list[list[Cell]] = [
        [*(parameter.name for parameter in sweep.parameters), *words.CSV_HEADINGS, *figures]
    ]
    for point in sweep.points:
        row: list[Cell] = [*map(written, (*point.values, point.is_present))]
        row += point.games, point.refusal or ""
        rows.append([*row, *(cell for metric in sweep.metrics for cell in _cells(point, metric))])
    return rows


def _cells(point: Point, metric: Metric) -> list[Cell]:
    if (measurement := point.measurements.get(metric.name)) is None:
        return [""] * len(words.CSV_BOUNDS)
    ends = measurement.figure.value, measurement.figure.low, measurement.figure.high
    return ["" if each is None else round(each, 4) for each in ends]
