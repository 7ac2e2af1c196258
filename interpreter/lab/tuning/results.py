"""What a search for better values found, as frozen data."""

from enum import StrEnum

from attrs import frozen

from interpreter.lab.playtest.report import Finding
from interpreter.lab.sweep.parameters import Parameter
from interpreter.lab.sweep.results import Gauge, Point, Reading


class Verdict(StrEnum):
    """From best to worst. It is `probably` when the interval reaches across a bound."""

    MET = "met"
    PROBABLY_MET = "probably-met"
    PROBABLY_MISSED = "probably-missed"
    MISSED = "missed"


@frozen
class Check:
    """A point against an aim, which asks for a reading from `least` to `most` (None: no bound).

    Of an aim on several readings, such as even seats, it has the worst. With no `reading`, the
    games did not give the figure, and the aim is missed.
    """

    aim: str
    reading: Reading | None
    least: float | None
    most: float | None
    verdict: Verdict


@frozen
class Trial:
    """One check for each aim. The lower the `loss` the better; None if the point is unplayable."""

    point: Point
    checks: tuple[Check, ...]
    loss: float | None


@frozen
class Tuning:
    """`trials` are the search, in order. `best` and `present` were played on `confirming_seed`.

    `best` is None if nothing could be played. If it is not `confirmed`, as after Ctrl-C, it is
    the search's own trial, and `present` may be None. `flags` and `edits` apply `best`, unless
    it did no better than `present`.
    """

    title: str
    knobs: tuple[Parameter, ...]
    seed: int
    confirming_seed: int
    seats: tuple[str, ...]
    mixes: int
    trials: tuple[Trial, ...]
    best: Trial | None
    present: Trial | None
    confirmed: bool
    verdict: Verdict | None
    gauges: tuple[Gauge, ...]
    flags: tuple[str, ...]
    edits: tuple[str, ...]
    findings: tuple[Finding, ...]
    interrupted: bool
