"""The results of a sweep. Shares go from 0 to 1, and every interval is a 95% one."""

from collections.abc import Mapping

from attrs import field, frozen

from dsl.settings.values import Answer, written
from interpreter.catalogue import sweeps as words
from interpreter.lab.metrics.headline import Stop
from interpreter.lab.metrics.registry import Measurement, Metric
from interpreter.lab.playtest.report import Finding
from interpreter.lab.sweep.parameters import Parameter
from interpreter.support.json_output import INLINE, NOT_IN_JSON, json_key


@frozen
class FaultCount:
    """A fault, the number of games that it stopped, and the seed of the first."""

    diagnostic: dict[str, str | int] = field(metadata=INLINE, hash=False)
    count: int
    seed: int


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
    faults: tuple[FaultCount, ...] = field(init=False)
    measurements: Mapping[str, Measurement] = field(
        factory=dict, hash=False, metadata=json_key("figures")
    )
    interrupted: bool = field(default=False, metadata=NOT_IN_JSON)

    @unfinished.default
    def _unfinished(self) -> int:
        return sum(stop.count for stop in self.stops if stop.fault is None)

    @faults.default
    def _faults(self) -> tuple[FaultCount, ...]:
        return tuple(
            FaultCount(stop.fault.diagnostic.as_json(), stop.count, stop.seed)
            for stop in self.stops
            if stop.fault
        )

    @property
    def values(self) -> tuple[Answer, ...]:
        return tuple(self.named_values.values())

    @property
    def label(self) -> str:
        """For example `damage=4 players=2`."""
        pairs = self.named_values.items()
        return " ".join(words.SETTING.format(name=n, value=written(v)) for n, v in pairs)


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
    interrupted: bool
    parameters: tuple[Parameter, ...] = field(metadata=json_key("vary"))
    findings: tuple[Finding, ...]
    figures: tuple[SweptMetric, ...]
    points: tuple[Point, ...]

    @property
    def metrics(self) -> tuple[Metric, ...]:
        return tuple(each.metric for each in self.figures)

    @property
    def moved(self) -> tuple[str, ...]:
        """The names of the metrics that moved."""
        return tuple(each.metric.name for each in self.figures if each.moved)
