"""What the checked rules need beyond what the rulebook declares. `passes/` adds it to the Program.

`during` and `did` read quiet tracks, and a `change` that lasts is a given trait. These have no
place in the text, which is how reports and explanations know to leave them out.
"""

from typing import NamedTuple

from attrs import Factory, define

from dsl import syntax, typed

PLAYER_POSITION = 0
"""Where a routine's parameters have the player who is acting."""


class Period(NamedTuple):
    """This run of a phase, or all `since` a routine last began. With no routine, the whole game."""

    routine: int | None
    since: bool


class Record(NamedTuple):
    """What is kept of a routine's runs in a period: the parameters at those `positions`.

    With no position it is one count, and with the player's alone, a count for each player.
    Otherwise its tracks are the count, a serial number that goes up all game, and a list for each
    position. That is the table's, with an item for each run. For cards it is each card's own, with
    the serial numbers of its runs: a list of cards would follow them through a shuffle, and so tell
    a bot where they lie.
    """

    routine: int
    period: Period
    positions: tuple[int, ...]

    @property
    def is_count(self) -> bool:
        return self.positions in ((), (PLAYER_POSITION,))


class GivenRun(NamedTuple):
    """A run that an example says has happened. `parameters` are locals that its step sets."""

    routine: int
    period: Period
    parameters: tuple[typed.Local, ...]


class Depth(NamedTuple):
    """The track that counts a routine's runs under way, and where it is first read."""

    track: int
    name: syntax.Name


@define(eq=False)
class Additions:
    tracks: list[typed.Track] = Factory(list)
    """They follow the declared tracks, and likewise `traits`."""
    traits: list[typed.Trait] = Factory(list)
    rules: list[typed.Modifier | typed.Ignore] = Factory(list)

    depths: dict[int, Depth] = Factory(dict)
    """By routine."""
    records: dict[Record, tuple[int, ...]] = Factory(dict)
    """The tracks of each."""
    given_runs: dict[int, list[GivenRun]] = Factory(dict)
    """By the id of the loop that is to record them."""
    given_depths: dict[int, int] = Factory(dict)
    """The routine of each `given during`, by the id of its step."""

    afterwards: set[int] = Factory(set)
    """The ids of the requirements that say `afterwards`."""
    beforehand: set[int] = Factory(set)
    """The ids of the expressions that a `let` above a requirement stands for."""
