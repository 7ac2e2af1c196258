"""One figure at each point of a sweep in, a plot in lines of text out: a row for each point."""

from collections.abc import Sequence

from rich.cells import cell_len

from dsl.settings.values import written
from dsl.text.printable import printable
from interpreter.catalogue import sweeps as words
from interpreter.lab.sweep.parameters import Parameter
from interpreter.lab.sweep.results import Gauge, Point, Reading
from interpreter.lab.sweep.wording import amount, interval
from interpreter.publish.text.layout import GAP, aligned, padded

NARROWEST, WIDEST = 12, 48
DOT, BAR, FAIR = "●", "─", "┊"


def plot(
    gauge: Gauge, knobs: Sequence[Parameter], points: Sequence[Point], width: int
) -> list[str]:
    """The axis spans the intervals and the fair value, and its ends are written above it."""
    readings = [point.readings.get(gauge.name) for point in points]
    rows = [[*(printable(knob.name) for knob in knobs), "", "", ""]]
    for point, reading in zip(points, readings, strict=True):
        said = [words.NOT_PLAYED if point.refusal else words.NO_FIGURE, ""]
        if reading is not None:
            said = [amount(gauge, reading.figure.value), interval(reading)]
        rows.append([*map(written, point.values), words.NOW if point.is_present else "", *said])
    lines = aligned(rows, numbers_from=0)
    margin = max(map(cell_len, lines)) + len(GAP)
    room = max(NARROWEST, min(WIDEST, width - margin - len(GAP)))
    ends = [end for reading in readings if reading for end in _ends(reading)]
    least, most = min(ends, default=0), max(ends, default=0)
    drawn = [""] * len(lines)
    if least < most:
        left, right = amount(gauge, least), amount(gauge, most)
        drawn = [left + right.rjust(max(room - len(left), len(right) + 1))]
        drawn += (_row(reading, least, most, room) if reading else "" for reading in readings)
    pairs = zip(lines, drawn, strict=True)
    return [gauge.label, *((GAP + padded(line, margin) + bar).rstrip() for line, bar in pairs)]


def _ends(reading: Reading) -> list[float]:
    ends = reading.figure.value, reading.figure.low, reading.figure.high, reading.fair
    return [end for end in ends if end is not None]


def _row(reading: Reading, least: float, most: float, room: int) -> str:
    def column(value: float) -> int:
        return round((value - least) / (most - least) * (room - 1))

    cells, figure = [" "] * room, reading.figure
    if figure.low is not None and figure.high is not None:
        for at in range(column(figure.low), column(figure.high) + 1):
            cells[at] = BAR
    if reading.fair is not None:
        cells[column(reading.fair)] = FAIR
    cells[column(figure.value)] = DOT
    return "".join(cells)
