"""The results of a search for better values."""

from enum import StrEnum

from attrs import asdict, field, frozen

from interpreter.lab.labels import label_of
from interpreter.lab.metrics.registry import Measurement, Metric
from interpreter.lab.playtest.report import Finding
from interpreter.lab.setups import Setup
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
    figure: dict[str, object] | None = field(init=False, hash=False)

    @figure.default
    def _figure(self) -> dict[str, object] | None:
        if (own := self.measurement) is None:
            return None
        return {"name": own.metric.name, **asdict(own.figure), "fair": own.fair}


@frozen
class TuningTrial:
    """A point with one check for each aim. A lower `loss` is better; None means unplayable."""

    point: Point = field(metadata=INLINE)
    checks: tuple[AimCheck, ...] = field(metadata=json_key("aims"))
    loss: float | None

    @property
    def verdict(self) -> AimVerdict:
        """The verdict of the worst aim. Values at which the rules break meet no aim."""
        if self.loss is None:
            return AimVerdict.MISSED
        return max((check.verdict for check in self.checks), key=list(AimVerdict).index)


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
    setup: Setup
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
    label: str = label_of("title")
