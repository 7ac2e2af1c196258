"""The results of a search for better values."""

from enum import StrEnum

from attrs import field, frozen

from interpreter.lab.metrics.registry import Measurement, Metric
from interpreter.lab.playtest.report import Finding
from interpreter.lab.sweep.parameters import Parameter
from interpreter.lab.sweep.results import Point
from interpreter.support.json_output import INLINE, NOT_IN_JSON, json_key


class AimVerdict(StrEnum):
    """Whether an aim is met, from best to worst. It is `probably` if the interval spans a bound."""

    MET = "met"
    PROBABLY_MET = "probably-met"
    PROBABLY_MISSED = "probably-missed"
    MISSED = "missed"


@frozen
class NamedMeasurement:
    """A measurement with its metric's name, for the JSON."""

    name: str
    measurement: Measurement = field(metadata=INLINE)


@frozen
class AimCheck:
    """One point checked against one aim, which asks for a value from `least` to `most`.

    A bound of None is no bound. An aim on several measurements, such as even seats, keeps the
    worst. With no `measurement`, the games did not give the metric, and the aim is missed.
    """

    aim: str
    verdict: AimVerdict
    least: float | None = None
    most: float | None = None
    measurement: Measurement | None = field(default=None, metadata=NOT_IN_JSON)
    figure: NamedMeasurement | None = field(init=False)

    @figure.default
    def _figure(self) -> NamedMeasurement | None:
        own = self.measurement
        return NamedMeasurement(own.metric.name, own) if own else None


@frozen
class TuningTrial:
    """A point with one check for each aim. A lower `loss` is better; None means unplayable."""

    point: Point = field(metadata=INLINE)
    checks: tuple[AimCheck, ...] = field(metadata=json_key("aims"))
    loss: float | None


@frozen
class Tuning:
    """A whole search, as `tune --json` prints it.

    `trials` are the search, in order. `best` and `present` were played on `confirming_seed`.

    `best` is None if nothing could be played. If it is not `confirmed`, as after Ctrl-C, it is the
    search's own trial, and `present` may be None. `flags` and `edits` apply `best`, unless it did
    no better than `present`.
    """

    title: str
    seed: int
    confirming_seed: int
    seats: tuple[str, ...]
    interrupted: bool
    confirmed: bool
    verdict: AimVerdict | None
    findings: tuple[Finding, ...]
    flags: tuple[str, ...]
    edits: tuple[str, ...]
    best: TuningTrial | None
    present: TuningTrial | None
    parameters: tuple[Parameter, ...] = field(metadata=json_key("vary"))
    mixes: int
    """How many combinations of the parameters' values there are."""
    trials: tuple[TuningTrial, ...]
    metrics: tuple[Metric, ...] = field(metadata=NOT_IN_JSON)
