"""The figures that come from how games ended: wins, length, measures and stopped games.

Seats count from 0, and shares go from 0 to 1. A game that was stopped, by a fault or by the cap on
decisions, counts only in `stopped_share` and `stops`.
"""

from statistics import fmean

from attrs import field, frozen

from interpreter.catalogue import playtests as words
from interpreter.lab.labels import label_of
from interpreter.lab.metrics.estimates import Figure
from interpreter.records.faults import PlayFault
from interpreter.support.json_output import NOT_IN_JSON


def side_name(number: int, is_team: bool = False) -> str:
    """Names a seat or a team in the JSON and in `--aim`, so it is the same in every language."""
    return f"{'Team' if is_team else 'Player'} {number + 1}"


@frozen
class Wins:
    """The games that a seat, a team or a bot won outright.

    For a bot, `seats` are its places in `--seats`, and `share` is for each seat that it fills.
    """

    name: str
    seats: tuple[int, ...]
    count: int
    share: Figure
    score: Figure
    team: int | None = field(default=None, metadata=NOT_IN_JSON)

    @property
    def label(self) -> str:
        """A seat's or a team's name, for people."""
        if self.team is None:
            return words.SEAT.format(number=self.seats[0] + 1)
        return words.TEAM.format(number=self.team + 1)


@frozen
class FirstPlayer:
    """The wins of whoever moves first.

    `fair` is what they would win if the order did not matter, allowing for draws. `edge` is `share`
    less `fair`. `seat` is None unless the same seat always began.
    """

    share: Figure
    fair: float
    edge: Figure
    seat: int | None
    decided: int = field(default=0, metadata=NOT_IN_JSON)
    """Those of its games that were no draw, and that somebody won."""


@frozen
class Bin:
    """A bar of the histogram of lengths, from `low` to `high` inclusive."""

    low: int
    high: int
    games: int


@frozen
class Length:
    """The length of games, in decisions. Eight games in ten last from `short` to `long`."""

    mean: Figure
    least: int
    short: int
    median: int
    long: int
    most: int
    bins: tuple[Bin, ...]


@frozen
class Measure:
    """A rulebook's `measure`, or a metric of that `kind` with no section of its own.

    `seat` is None for one that is of the whole game.
    """

    name: str
    seat: int | None
    is_rate: bool
    figure: Figure
    kind: str = field(default="measure", metadata=NOT_IN_JSON)
    label: str = label_of("name")


@frozen
class Stop:
    """Games stopped by one `fault`, or else by the cap, with the seed and seats of the first."""

    fault: PlayFault | None
    count: int
    seed: int
    seats: tuple[str, ...]

    @property
    def place(self) -> object:
        """What the stops with one cause have in common."""
        return self.fault and (self.fault.code, self.fault.diagnostic.span)


@frozen
class HeadlineFigures:
    """The figures that need only each game's outcome. Optional ones are None if no game finished.

    `first_player` is also None where nobody moves first. `bots` has one entry for each different
    bot, and `bot_wins` one count for each place in `--seats`.
    """

    games: int
    finished: int
    seats: tuple[Wins, ...]
    teams: tuple[Wins, ...]
    bots: tuple[Wins, ...]
    bot_wins: tuple[int, ...]
    first_player: FirstPlayer | None
    draws: int
    no_winner: int
    draw_share: Figure | None
    no_winner_share: Figure | None
    stopped_share: Figure | None
    length: Length | None
    measures: tuple[Measure, ...]
    stops: tuple[Stop, ...]
    parts: "tuple[HeadlineFigures, ...]" = ()
    """If asked for: the same games, dealt out by their numbers into equal parts."""

    @property
    def sides(self) -> int:
        """The number of sides: 1 in a solo or co-operative game, and 0 if no game finished."""
        return len(self.teams or self.seats)

    @property
    def even_share(self) -> float:
        """What each side would win if none were favoured. Draws make it less than 1 / sides."""
        return fmean(each.share.value for each in self.teams or self.seats)
