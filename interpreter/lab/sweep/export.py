"""A sweep in; the same out as plain data, for JSON and for a spreadsheet."""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import asdict

from dsl.settings.values import written
from interpreter.bots import RANDOM
from interpreter.catalogue import sweeps as words
from interpreter.lab.metrics.registry import Measurement, Metric
from interpreter.lab.playtest.report import Finding
from interpreter.lab.sweep.parameters import Parameter
from interpreter.lab.sweep.results import Point, Sweep

Cell = str | float


def as_json(sweep: Sweep) -> dict[str, Any]:
    return {
        "title": sweep.title,
        "seed": sweep.seed,
        "games": sweep.games,
        "seats": sweep.seats or [RANDOM],
        "interrupted": sweep.interrupted,
        "vary": parameters_as_json(sweep.parameters),
        "findings": findings_as_json(sweep.findings),
        "figures": [
            {
                "subject": metric.kind.name,
                "name": metric.name,
                "label": metric.label,
                "is_rate": metric.is_rate,
            }
            | {"moved": metric.name in sweep.moved}
            for metric in sweep.metrics
        ],
        "points": [point_as_json(point, sweep.parameters) for point in sweep.points],
    }


def parameters_as_json(parameters: Iterable[Parameter]) -> list[dict[str, Any]]:
    return [
        {"name": parameter.name, "present": parameter.present, "values": parameter.values}
        for parameter in parameters
    ]


def findings_as_json(findings: Iterable[Finding]) -> list[dict[str, Any]]:
    return [asdict(finding) for finding in findings]


def measurement_as_json(measurement: Measurement) -> dict[str, Any]:
    return asdict(measurement.figure) | {"fair": measurement.fair}


def point_as_json(point: Point, parameters: Sequence[Parameter]) -> dict[str, Any]:
    return {
        "values": {
            parameter.name: value for parameter, value in zip(parameters, point.values, strict=True)
        },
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
        "figures": {
            name: measurement_as_json(measurement)
            for name, measurement in point.measurements.items()
        },
    }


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
