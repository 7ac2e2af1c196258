"""The results of a search for better values."""

from enum import StrEnum

from attrs import frozen

from interpreter.lab.metrics.registry import Measurement, Metric
from interpreter.lab.playtest.report import Finding
from interpreter.lab.sweep.parameters import Parameter
from interpreter.lab.sweep.results import Point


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
    measurement: Measurement | None
    least: float | None
    most: float | None
    verdict: AimVerdict


@frozen
class TuningTrial:
    """A point with one check for each aim. A lower `loss` is better; None means unplayable."""

    point: Point
    checks: tuple[AimCheck, ...]
    loss: float | None


@frozen
class Tuning:
    """A whole search.

    `trials` are the search, in order. `best` and `present` were played on `confirming_seed`.

    `best` is None if nothing could be played. If it is not `confirmed`, as after Ctrl-C, it is the
    search's own trial, and `present` may be None. `flags` and `edits` apply `best`, unless it did
    no better than `present`.
    """

    title: str
    parameters: tuple[Parameter, ...]
    seed: int
    confirming_seed: int
    seats: tuple[str, ...]
    mixes: int
    trials: tuple[TuningTrial, ...]
    best: TuningTrial | None
    present: TuningTrial | None
    confirmed: bool
    verdict: AimVerdict | None
    metrics: tuple[Metric, ...]
    flags: tuple[str, ...]
    edits: tuple[str, ...]
    findings: tuple[Finding, ...]
    interrupted: bool
