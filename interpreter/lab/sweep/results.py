"""What a sweep found, as frozen data. Shares go from 0 to 1, and every interval is a 95% one."""

from collections.abc import Mapping
from enum import StrEnum

from attrs import field, frozen

from dsl.settings.values import Answer
from interpreter.lab.playtest.report import Figure, Finding, Stop
from interpreter.lab.sweep.parameters import Parameter


class Subject(StrEnum):
    """In the order in which reports list them."""

    CARD = "card"
    """A card's effect on its player's chance of winning, which may be below 0."""
    WINS = "wins"
    """Of a solo or co-operative game."""
    FIRST_PLAYER = "first_player"
    SEAT = "seat"
    BOT = "bot"
    DRAWS = "draws"
    NO_WINNER = "no_winner"
    LENGTH = "length"
    MEASURE = "measure"
    UNFINISHED = "unfinished"


@frozen
class Gauge:
    """One thing that is measured at each point. `name` is what `--aim` calls it."""

    subject: Subject
    name: str
    label: str
    is_rate: bool


@frozen
class Reading:
    """`fair` is the value that would favour nobody, where there is one.

    A card's effect is no fair trial if it only compares those who used the card with the others.
    `parts` has the figure in each part of the games, by its number. A part has the same seeds at
    every point.
    """

    gauge: Gauge
    figure: Figure
    fair: float | None = None
    is_fair_trial: bool = True
    parts: Mapping[int, float] = field(factory=dict, hash=False)


@frozen
class Point:
    """One value for each knob. With a `refusal`, no game could start. `readings` go by name."""

    values: tuple[Answer, ...]
    label: str
    is_present: bool
    refusal: str | None = None
    players: int | None = None
    games: int = 0
    readings: Mapping[str, Reading] = field(factory=dict, hash=False)
    stops: tuple[Stop, ...] = ()
    interrupted: bool = False


@frozen
class Sweep:
    """`points` go through the last knob's values fastest, and stop short if `interrupted`.

    A point may lack a reading of some of the `gauges`. `moved` names those that differ between
    points by more than luck would give. A finding's topic is a gauge's name, or else `interrupted`,
    `refused`, `faults`, `stopped`, `players`, `same` or `steady`.
    """

    title: str
    knobs: tuple[Parameter, ...]
    seed: int
    games: int
    seats: tuple[str, ...]
    points: tuple[Point, ...]
    gauges: tuple[Gauge, ...]
    moved: tuple[str, ...]
    findings: tuple[Finding, ...]
    interrupted: bool
