"""The one list of the metrics that `simulate`, `diff`, `sweep` and `tune` report.

To add a metric, define it at the end of this file, with its value in each game of a batch:

    MARGIN = MetricKind(
        "margin",
        lambda: words.MARGIN,
        of_games=lambda games: [max(n) - min(n) for n in zip(*games.scores)],
    )

`simulate` then lists it with the rulebook's measures, `diff` and `sweep` compare it, and `tune`
takes it as an `--aim`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from attrs import Factory, field, frozen

from dsl.imports.translations import Translation
from interpreter.catalogue import metrics as words
from interpreter.catalogue.formats import of_seat
from interpreter.lab.metrics.estimates import Figure, share
from interpreter.lab.metrics.headline import HeadlineFigures, side_name
from interpreter.lab.series import PlayedGames
from interpreter.support.json_output import INLINE, NOT_IN_JSON

METRIC_KINDS: "dict[str, MetricKind]" = {}
"""Every kind enters itself here when it is defined."""


@frozen(eq=False)
class MetricKind:
    """The definition of a metric, or of a family of them such as each seat's wins."""

    name: str
    label: Callable[[], str]
    """Gives its label in the current language."""
    is_rate: bool = False
    """A rate is the share of games in which its value is True. Any other metric is a mean."""
    of_games: Callable[[PlayedGames], Sequence[int]] | None = None
    of_seat: Callable[[PlayedGames, int], Sequence[int]] | None = None
    """The value in each game, as a whole number or a bool. `diff` needs one of the two."""
    from_headline: "Callable[[HeadlineFigures], Iterable[Measurement]] | None" = None
    """For a metric with a section of its own in `simulate`: what `sweep` and `tune` take of it."""
    diff_name: str | None = None
    counts_stopped_games: bool = False
    hidden_if_zero: bool = False
    can_be_even: bool = False
    """Whether `--aim NAME=even` has a meaning."""

    def __attrs_post_init__(self) -> None:
        METRIC_KINDS[self.name] = self

    @property
    def position(self) -> int:
        """Reports list the metrics in the order of their definitions."""
        return list(METRIC_KINDS).index(self.name)

    def metric(
        self, of: str = "", seat: int | None = None, is_rate: bool | None = None, shown: str = ""
    ) -> "Metric":
        """The metric of this kind. In a family, `of` names the bot, card or measure.

        `shown` is that name as people read it.
        """
        name, label = of or self.name, self.label().format(name=shown or of)
        if seat is not None:
            name, label = f"{name}, {side_name(seat)}", of_seat(label, seat)
        elif of in METRIC_KINDS and of != SCORE.name:  # `--aim` must tell the two apart.
            name = f"{self.name}:{of}"
        key = MetricKey(self, seat, of)
        return Metric(self, name, label, self.is_rate if is_rate is None else is_rate, key.name)

    def measurements(self, figures: HeadlineFigures) -> "Iterable[Measurement]":
        """The estimates of this kind in a playtest's figures."""
        if self.from_headline is not None:
            return self.from_headline(figures)
        own = (each for each in figures.measures if each.kind == self.name)
        return (Measurement(self.metric(seat=each.seat), each.figure) for each in own)


class MetricKey(NamedTuple):
    """Identifies one value of a game, and names it as `diff` does."""

    kind: MetricKind
    seat: int | None = None
    measure: str = ""

    @property
    def name(self) -> str:
        """For example `length`, `wins.p1` or `measure.Cards left.p2`."""
        measure = self.measure if self.kind in (MEASURE, CARD, BOT) else ""
        seat = "" if self.seat is None else f"p{self.seat + 1}"
        return ".".join(filter(None, (self.kind.diff_name or self.kind.name, measure, seat)))

    def label(self, translation: Translation) -> str:
        """The same as `sweep` gives it."""
        if self.kind is SEAT and self.seat is not None:
            return side_metric(self.seat).label
        measure = self.measure if self.kind is MEASURE else ""
        return self.kind.metric(measure, self.seat, shown=translation.plain(measure)).label


class Column(NamedTuple):
    """A metric's value in each game. It has None for those without one, unless it `is_full`."""

    key: MetricKey
    is_rate: bool
    values: Sequence[Any]
    is_full: bool


@frozen
class Metric:
    """One thing that `sweep` and `tune` measure at each point.

    `id` is its name in `diff`. `--aim` takes that or `name`.
    """

    kind: MetricKind = field(metadata=NOT_IN_JSON)
    subject: str = field(init=False, default=Factory(lambda self: self.kind.name, takes_self=True))
    name: str
    label: str = field(eq=False)
    is_rate: bool
    id: str = field(default="", eq=False)


@frozen
class Measurement:
    """The estimate of a metric from many games. `fair` is the value that would favour nobody.

    A card's effect is not a fair trial if it only compares the card's users with the others.
    `parts` has the value in each part of the games. A part has the same seeds at every point.
    """

    metric: Metric = field(metadata=NOT_IN_JSON)
    figure: Figure = field(metadata=INLINE)
    fair: float | None = None
    is_fair_trial: bool = field(default=True, metadata=NOT_IN_JSON)
    parts: Mapping[int, float] = field(factory=dict, hash=False, metadata=NOT_IN_JSON)


def side_metric(seat: int, team: int | None = None) -> Metric:
    """The wins of a seat, or of the `team` in which it is the first."""
    number, label = (seat, words.SEAT) if team is None else (team, words.TEAM)
    name, key = side_name(number, team is not None), MetricKey(SEAT, seat)
    return Metric(SEAT, name, label.format(number=number + 1), True, key.name)


def columns(games: PlayedGames, renamed: Mapping[str, str] | None = None) -> Iterator[Column]:
    """Every metric's values. `renamed` gives other names to the rulebook's measures."""
    all_finished = min(games.verdicts) >= 0

    def column(key: MetricKey, is_rate: bool, values: Sequence[int | None]) -> Column:
        if all_finished or key.kind.counts_stopped_games:
            return Column(key, is_rate, values, key.kind is not MEASURE or None not in values)
        pairs = zip(values, games.verdicts, strict=True)
        return Column(key, is_rate, [n if verdict >= 0 else None for n, verdict in pairs], False)

    for kind in METRIC_KINDS.values():
        if kind.of_games:
            yield column(MetricKey(kind), kind.is_rate, kind.of_games(games))
        if kind.of_seat:
            for seat in range(len(games.sides)):
                yield column(MetricKey(kind, seat), kind.is_rate, kind.of_seat(games, seat))
    for name, holder, is_rate, values in games.measures:
        key = MetricKey(MEASURE, holder, renamed.get(name, name) if renamed else name)
        yield column(key, is_rate, values)


def win_columns(games: PlayedGames, has_first: bool) -> Iterator[Column]:
    """The wins of all against the game, or of whoever moves first. `simulate` counts its own."""
    wins = [() if games.is_draw(each) else each for each in games.winners]
    endings = zip(games.firsts, games.verdicts, strict=True)
    if len(set(games.sides)) == 1:
        values = [None if verdict < 0 else bool(wins[verdict]) for _, verdict in endings]
        yield Column(MetricKey(WINS), True, values, False)
    elif has_first:
        values = [None if n < 0 or first is None else first in wins[n] for first, n in endings]
        yield Column(MetricKey(FIRST_PLAYER), True, values, False)


def _shared_wins(figures: HeadlineFigures) -> Iterator[Measurement]:
    if figures.sides == 1:
        won = share(figures.finished - figures.no_winner, figures.finished)
        yield Measurement(WINS.metric(), won)


def _first_player_wins(figures: HeadlineFigures) -> Iterator[Measurement]:
    if figures.sides > 1 and (first := figures.first_player):
        yield Measurement(FIRST_PLAYER.metric(), first.share, first.fair)


def _side_wins(figures: HeadlineFigures) -> Iterator[Measurement]:
    if figures.sides > 1:
        for side in figures.teams or figures.seats:
            yield Measurement(side_metric(side.seats[0], side.team), side.share, figures.even_share)


def _bot_wins(figures: HeadlineFigures) -> Iterator[Measurement]:
    if figures.sides > 1 and len(figures.bots) > 1:
        yield from (Measurement(BOT.metric(bot.name), bot.share) for bot in figures.bots)


def _measures(figures: HeadlineFigures) -> Iterator[Measurement]:
    for each in figures.measures:
        if each.kind == MEASURE.name:
            metric = MEASURE.metric(each.name, each.seat, each.is_rate, each.label)
            yield Measurement(metric, each.figure)


def _single(kind: MetricKind, figure: Figure | None, applies: bool = True) -> list[Measurement]:
    return [Measurement(kind.metric(), figure)] if figure and applies else []


# A card's effect may be below 0. It comes from the watched games, and not from the headline.
CARD = MetricKind("card", lambda: words.CARD, True, from_headline=lambda _: (), can_be_even=True)
WINS = MetricKind("wins", lambda: words.WINS, True, from_headline=_shared_wins)
FIRST_PLAYER = MetricKind(
    "first_player",
    lambda: words.FIRST_PLAYER,
    True,
    from_headline=_first_player_wins,
    can_be_even=True,
)
SEAT = MetricKind(
    "seat",
    lambda: words.SEAT,
    is_rate=True,
    of_seat=lambda games, seat: games.by_winners(
        lambda won: seat in won and not games.is_draw(won)
    ),
    from_headline=_side_wins,
    diff_name="wins",
    can_be_even=True,
)
BOT = MetricKind("bot", lambda: words.BOT, True, from_headline=_bot_wins)
DRAWS: MetricKind = MetricKind(
    "draws",
    lambda: words.DRAWS,
    is_rate=True,
    of_games=lambda games: games.by_winners(games.is_draw),
    from_headline=lambda figures: _single(DRAWS, figures.draw_share, figures.sides > 1),
)
NO_WINNER: MetricKind = MetricKind(
    "no_winner",
    lambda: words.NO_WINNER,
    is_rate=True,
    of_games=lambda games: games.by_winners(lambda won: not won),
    from_headline=lambda figures: _single(NO_WINNER, figures.no_winner_share, figures.sides > 1),
    hidden_if_zero=True,
)
LENGTH: MetricKind = MetricKind(
    "length",
    lambda: words.LENGTH,
    of_games=lambda games: games.decisions,
    from_headline=lambda figures: _single(LENGTH, figures.length.mean if figures.length else None),
)
# `sweep` and `tune` leave scores out.
SCORE = MetricKind(
    "score",
    lambda: words.SCORE,
    of_seat=lambda games, seat: games.scores[seat],
    from_headline=lambda _: (),
)
MEASURE = MetricKind("measure", lambda: words.MEASURE, from_headline=_measures)
UNFINISHED: MetricKind = MetricKind(
    "unfinished",
    lambda: words.UNFINISHED,
    is_rate=True,
    of_games=lambda games: [verdict < 0 for verdict in games.verdicts],
    from_headline=lambda figures: _single(UNFINISHED, figures.stopped_share),
    counts_stopped_games=True,
    hidden_if_zero=True,
)
