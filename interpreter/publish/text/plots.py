"""Plots one metric of a sweep as lines of text, with a row for each point."""

from collections.abc import Sequence

from rich.cells import cell_len

from dsl.settings.values import written
from dsl.text.printable import printable
from interpreter.catalogue import sweeps as words
from interpreter.lab.metrics.registry import Measurement, Metric
from interpreter.lab.sweep.parameters import Parameter
from interpreter.lab.sweep.results import Point
from interpreter.lab.sweep.wording import amount, interval
from interpreter.publish.text.layout import GAP, aligned, padded

MIN_WIDTH, MAX_WIDTH = 12, 48
DOT, BAR, FAIR = "●", "─", "┊"


def plot(
    metric: Metric, parameters: Sequence[Parameter], points: Sequence[Point], width: int
) -> list[str]:
    """Returns the lines of the plot. Its axis spans all the intervals and the fair value."""
    measurements = [point.measurements.get(metric.name) for point in points]
    rows = [[*(printable(parameter.name) for parameter in parameters), "", "", ""]]
    for point, measurement in zip(points, measurements, strict=True):
        cells = [words.NOT_PLAYED if point.refusal else words.NO_FIGURE, ""]
        if measurement is not None:
            cells = [amount(metric, measurement.figure.value), interval(measurement)]
        rows.append([*map(written, point.values), words.NOW if point.is_present else "", *cells])
    lines = aligned(rows, numbers_from=0)
    margin = max(map(cell_len, lines)) + len(GAP)
    room = max(MIN_WIDTH, min(MAX_WIDTH, width - margin - len(GAP)))
    ends = [end for measurement in measurements if measurement for end in _ends(measurement)]
    least, most = min(ends, default=0), max(ends, default=0)
    drawn = [""] * len(lines)
    if least < most:
        left, right = amount(metric, least), amount(metric, most)
        drawn = [left + right.rjust(max(room - len(left), len(right) + 1))]
        drawn += (
            _row(measurement, least, most, room) if measurement else ""
            for measurement in measurements
        )
    pairs = zip(lines, drawn, strict=True)
    return [metric.label, *((GAP + padded(line, margin) + bar).rstrip() for line, bar in pairs)]


def _ends(measurement: Measurement) -> list[float]:
    ends = (
        measurement.figure.value,
        measurement.figure.low,
        measurement.figure.high,
        measurement.fair,
    )
    return [end for end in ends if end is not None]


def _row(measurement: Measurement, least: float, most: float, room: int) -> str:
    def column(value: float) -> int:
        return round((value - least) / (most - least) * (room - 1))

    cells, figure = [" "] * room, measurement.figure
    if figure.low is not None and figure.high is not None:
        for at in range(column(figure.low), column(figure.high) + 1):
            cells[at] = BAR
    if measurement.fair is not None:
        cells[column(measurement.fair)] = FAIR
    cells[column(figure.value)] = DOT
    return "".join(cells)
