"""The results of a sweep. Shares go from 0 to 1, and every interval is a 95% one."""

from collections.abc import Mapping

from attrs import field, frozen

from dsl.settings.values import Answer, written
from interpreter.catalogue import sweeps as words
from interpreter.lab.labels import label_of
from interpreter.lab.metrics.headline import Stop
from interpreter.lab.metrics.registry import Measurement, Metric
from interpreter.lab.playtest.report import Finding
from interpreter.lab.setups import Setup
from interpreter.lab.sweep.parameters import Parameter
from interpreter.support.json_output import INLINE, NOT_IN_JSON, json_key

Cell = str | float


@frozen
class Point:
    """One value for each parameter, by name, and the measurements there, by metric.

    With a `refusal`, no game could start. `unfinished` games reached the cap on decisions.
    """

    named_values: Mapping[str, Answer] = field(hash=False, metadata=json_key("values"))
    is_present: bool = field(metadata=json_key("present"))
    refusal: str | None = field(default=None, metadata=json_key("refused"))
    players: int | None = None
    games: int = 0
    stops: tuple[Stop, ...] = field(default=(), metadata=NOT_IN_JSON)
    unfinished: int = field(init=False)
    faults: list[dict[str, str | int]] = field(init=False, hash=False)
    measurements: Mapping[str, Measurement] = field(
        factory=dict, hash=False, metadata=json_key("figures")
    )
    interrupted: bool = field(default=False, metadata=NOT_IN_JSON)

    @unfinished.default
    def _unfinished(self) -> int:
        return sum(stop.count for stop in self.stops if stop.fault is None)

    @faults.default
    def _faults(self) -> list[dict[str, str | int]]:
        faulty = ((stop.fault.diagnostic, stop) for stop in self.stops if stop.fault)
        return [why.as_json() | {"count": stop.count, "seed": stop.seed} for why, stop in faulty]

    @property
    def values(self) -> tuple[Answer, ...]:
        return tuple(self.named_values.values())

    @property
    def label(self) -> str:
        """For example `damage=4 players=2`."""
        pairs = self.named_values.items()
        return " ".join(f"{n}={written(v)}" for n, v in pairs)


@frozen
class SweptMetric:
    """A metric, and whether it differs between the points by more than luck would give."""

    metric: Metric = field(metadata=INLINE)
    moved: bool


@frozen
class Sweep:
    """A whole sweep, as `sweep --json` prints it.

    `points` go through the last parameter's values fastest, and stop short if `interrupted`. A
    point may lack some of the metrics. A finding's topic is a metric's name, or else `interrupted`,
    `refused`, `faults`, `stopped`, `players`, `same` or `steady`.
    """

    title: str
    seed: int
    games: int
    seats: tuple[str, ...]
    setup: Setup
    interrupted: bool
    parameters: tuple[Parameter, ...] = field(metadata=json_key("vary"))
    findings: tuple[Finding, ...]
    figures: tuple[SweptMetric, ...]
    points: tuple[Point, ...]
    label: str = label_of("title")

    @property
    def metrics(self) -> tuple[Metric, ...]:
        return tuple(each.metric for each in self.figures)

    @property
    def moved(self) -> tuple[str, ...]:
        """The names of the metrics that moved."""
        return tuple(each.metric.name for each in self.figures if each.moved)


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
