"""A sweep in; the same out as plain data, for JSON and for a spreadsheet."""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import asdict

from dsl.settings.values import written
from interpreter.bots import RANDOM
from interpreter.catalogue import sweeps as words
from interpreter.lab.playtest.report import Finding
from interpreter.lab.sweep.parameters import Parameter
from interpreter.lab.sweep.results import Gauge, Point, Reading, Sweep

Cell = str | float


def as_json(sweep: Sweep) -> dict[str, Any]:
    return {
        "title": sweep.title,
        "seed": sweep.seed,
        "games": sweep.games,
        "seats": sweep.seats or [RANDOM],
        "interrupted": sweep.interrupted,
        "vary": knobs_as_json(sweep.knobs),
        "findings": findings_as_json(sweep.findings),
        "figures": [asdict(gauge) | {"moved": gauge.name in sweep.moved} for gauge in sweep.gauges],
        "points": [point_as_json(point, sweep.knobs) for point in sweep.points],
    }


def knobs_as_json(knobs: Iterable[Parameter]) -> list[dict[str, Any]]:
    return [{"name": knob.name, "present": knob.present, "values": knob.values} for knob in knobs]


def findings_as_json(findings: Iterable[Finding]) -> list[dict[str, Any]]:
    return [asdict(finding) for finding in findings]


def reading_as_json(reading: Reading) -> dict[str, Any]:
    return asdict(reading.figure) | {"fair": reading.fair}


def point_as_json(point: Point, knobs: Sequence[Parameter]) -> dict[str, Any]:
    return {
        "values": {knob.name: value for knob, value in zip(knobs, point.values, strict=True)},
        "present": point.is_present,
        "refused": point.refusal,
        "players": point.players,
        "games": point.games,
        "unfinished": sum(stop.count for stop in point.stops if stop.fault is None),
        "faults": [
            stop.fault.diagnostic.as_json() | {"count": stop.count, "seed": stop.seed}
            for stop in point.stops
            if stop.fault
        ],
        "figures": {name: reading_as_json(reading) for name, reading in point.readings.items()},
    }


def as_grid(sweep: Sweep) -> list[list[Cell]]:
    """A row for each point, and three columns for each figure, ready for a chart."""
    figures = (each.format(name=gauge.label) for gauge in sweep.gauges for each in words.CSV_BOUNDS)
    rows: list[list[Cell]] = [[*(knob.name for knob in sweep.knobs), *words.CSV_HEADINGS, *figures]]
    for point in sweep.points:
        row: list[Cell] = [*map(written, (*point.values, point.is_present))]
        row += point.games, point.refusal or ""
        rows.append([*row, *(cell for gauge in sweep.gauges for cell in _cells(point, gauge))])
    return rows


def _cells(point: Point, gauge: Gauge) -> list[Cell]:
    if (reading := point.readings.get(gauge.name)) is None:
        return [""] * len(words.CSV_BOUNDS)
    ends = reading.figure.value, reading.figure.low, reading.figure.high
    return ["" if each is None else round(each, 4) for each in ends]
