"""The results of a sweep. Shares go from 0 to 1, and every interval is a 95% one."""

from collections.abc import Mapping

from attrs import field, frozen

from dsl.settings.values import Answer
from interpreter.lab.metrics.headline import Stop
from interpreter.lab.metrics.registry import Measurement, Metric
from interpreter.lab.playtest.report import Finding
from interpreter.lab.sweep.parameters import Parameter


@frozen
class Point:
    """One value for each parameter, and the measurements there by name.

    With a `refusal`, no game could start.
    """

    values: tuple[Answer, ...]
    label: str
    is_present: bool
    refusal: str | None = None
    players: int | None = None
    games: int = 0
    measurements: Mapping[str, Measurement] = field(factory=dict, hash=False)
    stops: tuple[Stop, ...] = ()
    interrupted: bool = False


@frozen
class Sweep:
    """A whole sweep.

    `points` go through the last parameter's values fastest, and stop short if `interrupted`.

    A point may lack a measurement of some of the `metrics`. `moved` names those that differ between
    points by more than luck would give. A finding's topic is a metric's name, or else
    `interrupted`, `refused`, `faults`, `stopped`, `players`, `same` or `steady`.
    """

    title: str
    parameters: tuple[Parameter, ...]
    seed: int
    games: int
    seats: tuple[str, ...]
    points: tuple[Point, ...]
    metrics: tuple[Metric, ...]
    moved: tuple[str, ...]
    findings: tuple[Finding, ...]
    interrupted: bool
