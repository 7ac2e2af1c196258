"""Adds up the outcomes of many games into the headline figures, with their intervals."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, compress

from attrs import evolve

from interpreter.lab.matches import is_draw, rotated
from interpreter.lab.metrics import registry
from interpreter.lab.metrics.estimates import RISK, Figure, Sums, share, within
from interpreter.lab.metrics.headline import (
    Bin,
    FirstPlayer,
    HeadlineFigures,
    Length,
    Measure,
    Stop,
    Wins,
    side_name,
)
from interpreter.lab.metrics.registry import MetricKey, MetricKind, columns
from interpreter.lab.series import PlayedGames

MAX_BINS = 24
MIN_DECIDED = 8
"""Below this, even a clean sweep is too likely by luck to call anyone favoured."""
_EXACT_LENGTHS = 1000

Outcome = tuple[int, int | None, tuple[int, ...]]
"""The turn of the bots, the first player and the winners."""


class GameTotals:
    """Running totals of games. A finished game is a win for one side, a draw, or won by nobody."""

    def __init__(
        self, seats: Sequence[str], sides: Sequence[int], parts: int = 0, has_first: bool = False
    ) -> None:
        """`sides` has the team of each seat. The first player's wins count if it `has_first`."""
        self._has_first, self._shares_wins = has_first, False
        self.seats, self.sides = tuple(seats), tuple(sides)
        self.games = self.finished = 0
        self.bots = {bot: tuple(n for n, each in enumerate(seats) if each == bot) for bot in seats}
        self._turns = len(seats) if len(self.bots) > 1 else 1
        self._outcomes = Counter[Outcome]()
        self._lengths = Counter[int]()
        self._least = self._most = 0
        self._bot_scores = {bot: Sums() for bot in self.bots if self._turns > 1}
        self._sums = defaultdict[MetricKey, Sums](Sums)
        self._rates: set[MetricKey] = set()
        self._stops: dict[object, Stop] = {}
        self._parts = [GameTotals(seats, sides, 0, has_first) for _ in range(parts)]

    def add(self, games: PlayedGames) -> None:
        """Adds the next games of a series."""
        self.games += len(games)
        self._shares_wins = games.shares_wins
        for key, is_rate, values, is_full in columns(games):
            known = values if is_full else [value for value in values if value is not None]
            self._sums[key].add(known, is_rate)
            if is_rate:
                self._rates.add(key)
        if min(games.verdicts) < 0:
            self._add_stops(games)
        for first in range(min(self._turns, len(games))):
            self._add_finished(games[first :: self._turns] if self._turns > 1 else games)
        # A part takes whole rounds, so that the bots rotate in it too.
        cycle = self._turns * len(self._parts)
        for first, number in enumerate(games.numbers[:cycle]):
            self._parts[number % cycle // self._turns].add(games[first::cycle])

    def _add_stops(self, games: PlayedGames) -> None:
        for number, verdict in zip(games.numbers, games.verdicts, strict=True):
            if verdict < 0:
                seats = rotated(self.seats, number % self._turns)
                stop = Stop(games.faults.get(number), 0, games.seed_of(number), seats)
                first = self._stops.get(stop.place, stop)
                self._stops[stop.place] = evolve(first, count=first.count + 1)

    def _add_finished(self, games: PlayedGames) -> None:
        """The bots must have had the same seats in all these games."""
        turn, verdicts = games.numbers[0] % self._turns, games.verdicts
        finished = [verdict >= 0 for verdict in verdicts]
        if not (lengths := Counter(compress(games.decisions, finished))):
            return
        for (first, verdict), count in Counter(zip(games.firsts, verdicts, strict=True)).items():
            if verdict >= 0:
                seat = first if self._has_first else None
                self._outcomes[turn, seat, games.winners[verdict]] += count
        self._least = min(self._least, *lengths) if self.finished else min(lengths)
        self._most = max(self._most, *lengths)
        self.finished += lengths.total()
        for length, count in lengths.items():
            self._lengths[length if length < _EXACT_LENGTHS else _rounded(length)] += count
        for bot, sums in self._bot_scores.items():
            own = (games.scores[seat] for seat in self._seated(self.bots[bot], turn))
            sums.add(list(compress(map(sum, zip(*own, strict=True)), finished)))

    def headline(self) -> HeadlineFigures:
        finished, seats = self.finished, range(len(self.seats))
        return HeadlineFigures(
            games=self.games,
            finished=finished,
            seats=tuple(self._seat_wins(seat) for seat in seats if finished),
            teams=tuple(self._team_wins()) if finished else (),
            bots=tuple(self._bot_wins(bot) for bot in self.bots if finished),
            bot_wins=tuple(sum(n for won, n in self._wins_of((place,)) if won) for place in seats),
            first_player=self._first_player(),
            draws=self._count(registry.DRAWS),
            no_winner=self._count(registry.NO_WINNER),
            draw_share=self._figure(registry.DRAWS) if finished else None,
            no_winner_share=self._figure(registry.NO_WINNER) if finished else None,
            stopped_share=self._figure(registry.UNFINISHED) if self.games else None,
            length=self._length() if finished else None,
            measures=tuple(self._measures()),
            stops=tuple(self._stops.values()),
            parts=tuple(part.headline() for part in self._parts if part.games),
        )

    def outright(self, winners: tuple[int, ...]) -> tuple[int, ...]:
        """The winners, or nobody in a draw."""
        return () if is_draw(winners, self.sides, self._shares_wins) else winners

    def _fair(self, outcomes: Mapping[Outcome, int]) -> tuple[int, float]:
        """The games that were decided, and a side's fair share of those."""
        decided = sides = 0
        for (*_, winners), count in outcomes.items():
            if won := self.outright(winners):
                decided += count
                sides += count * len({self.sides[seat] for seat in won})
        return decided, (sides / decided if decided else 1) / len(set(self.sides))

    def _wins_of(self, places: Sequence[int]) -> Iterator[tuple[float, int]]:
        """For each way that games ended: the share of these places that won, and how many games."""
        for (turn, _, winners), count in self._outcomes.items():
            won = set(self.outright(winners)).intersection(self._seated(places, turn))
            yield len(won) / len(places), count

    def edge(self, places: Sequence[int], risk: float = RISK) -> Figure:
        """How much each of these places wins above an even share. Some game must have finished."""
        team = len(self.sides) / len(set(self.sides))
        decided, fair = self._fair(self._outcomes)
        # The share of the winning sides that these places hold, or with shared wins, their mean.
        held = 1 if self._shares_wins else len(places) / team
        won = sum(part * count for part, count in self._wins_of(places)) * held
        scale = decided / held / self.finished
        return _edge(min(won, decided), decided, fair * held, scale, self.finished, risk)

    def _count(self, kind: MetricKind, seat: int | None = None) -> int:
        return int(self._sums[MetricKey(kind, seat)].total(0))

    def _figure(self, kind: MetricKind, seat: int | None = None, measure: str = "") -> Figure:
        sums = self._sums[key := MetricKey(kind, seat, measure)]
        return share(sums.total(0), sums.games) if key in self._rates else sums.mean(1)

    def _seated(self, places: Sequence[int], turn: int) -> list[int]:
        return [(place + turn) % len(self.seats) for place in places]

    def _seat_wins(self, seat: int) -> Wins:
        name, count = side_name(seat), self._count(registry.SEAT, seat)
        wins, score = self._figure(registry.SEAT, seat), self._figure(registry.SCORE, seat)
        return Wins(name, (seat,), count, wins, score)

    def _team_wins(self) -> Iterator[Wins]:
        """The wins of each team, which are those of its first seat."""
        if len(set(self.sides)) < len(self.sides):
            for team in sorted(set(self.sides)):
                seats = tuple(seat for seat, side in enumerate(self.sides) if side == team)
                name = side_name(team, is_team=True)
                yield evolve(self._seat_wins(seats[0]), name=name, seats=seats, team=team)

    def _bot_wins(self, bot: str) -> Wins:
        places, games = self.bots[bot], self.finished
        wins = list(self._wins_of(places))
        # Each game gives from 0 to the most of the bot's seats that can win together.
        most = min(len(places), max(Counter(self.sides).values())) / len(places)
        most = 1 if self._shares_wins else most
        scaled = share(min(games, sum(won * count for won, count in wins) / most), games)
        rate = scaled.mapped(lambda each: each * most)
        count = sum(count for won, count in wins if won)
        if bot in self._bot_scores:
            return Wins(bot, places, count, rate, self._bot_scores[bot].mean(1 / len(places)))
        score = sum(self._figure(registry.SCORE, seat).value for seat in places) / len(places)
        return Wins(bot, places, count, rate, Figure(score, None, None, games))

    def _first_player(self) -> FirstPlayer | None:
        known = {key: count for key, count in self._outcomes.items() if key[1] is not None}
        if not (games := sum(known.values())):
            return None
        won = sum(n for (_, first, winners), n in known.items() if first in self.outright(winners))
        decided, fair = self._fair(known)
        edge = _edge(won, decided, fair, decided / games, games, RISK)
        firsts = {first for _, first, _ in known}
        seat = firsts.pop() if len(firsts) == 1 else None
        return FirstPlayer(share(won, games), fair * decided / games, edge, seat, decided)

    def _length(self) -> Length:
        lengths = sorted(self._lengths)
        reached = list(accumulate(self._lengths[length] for length in lengths))

        def quantile(part: float) -> int:
            at = next(n for n, count in enumerate(reached) if count >= part * reached[-1])
            return min(max(lengths[at], self._least), self._most)

        width = _bin_width(lengths[0], lengths[-1])
        games = Counter[int]()
        for length, count in self._lengths.items():
            games[length // width] += count
        bins = tuple(
            Bin(n * width, (n + 1) * width - 1, games[n]) for n in range(min(games), max(games) + 1)
        )
        short, median, long = map(quantile, (0.1, 0.5, 0.9))
        mean = within(self._figure(registry.LENGTH), 0)
        return Length(mean, self._least, short, median, long, self._most, bins)

    def _measures(self) -> Iterator[Measure]:
        """The rulebook's measures, and the metrics that have no section of their own."""
        for key, sums in self._sums.items():
            if sums.games and (key.kind is registry.MEASURE or key.kind.from_headline is None):
                name, is_rate = key.measure or key.kind.label(), key in self._rates
                yield Measure(name, key.seat, is_rate, self._figure(*key), key.kind.name)


def _edge(won: float, decided: int, fair: float, scale: float, games: int, risk: float) -> Figure:
    """The wins above a fair share. Draws favour nobody, so only decided games give the interval."""
    if decided < MIN_DECIDED:
        return Figure((won - fair * decided) * scale / (decided or 1), None, None, games)
    return evolve(share(won, decided, risk).mapped(lambda each: (each - fair) * scale), games=games)


def _rounded(length: int) -> int:
    """A length rounded down to three digits, which bounds the number of lengths to count."""
    step: int = 10 ** (len(str(length)) - 3)
    return length - length % step


def _bin_width(least: int, most: int) -> int:
    """The least of 1, 2, 5, 10, 20… that needs no more than MAX_BINS, and splits no rounding."""
    scale: int = 10 ** max(0, len(str(most)) - 3)
    while True:
        for width in (scale, 2 * scale, 5 * scale):
            if most // width - least // width < MAX_BINS:
                return width
        scale *= 10
