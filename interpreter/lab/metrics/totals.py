"""The record of each game in; wins, length, measures and faults out, with their intervals."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from attrs import evolve

from interpreter.catalogue import playtests as words
from interpreter.lab.matches import GameOutcome, rotated
from interpreter.lab.metrics.estimates import Figure, Sums, share, within
from interpreter.lab.metrics.headline import (
    Bin,
    FirstPlayer,
    HeadlineFigures,
    Length,
    Measure,
    Stop,
    Wins,
)

MAX_BINS = 24
MIN_DECIDED = 8
"""Below this, even a clean sweep is too likely by luck to call anyone favoured."""
_EXACT_LENGTHS = 1000


class GameTotals:
    """A finished game is a win for one side, a draw between opponents, or won by nobody."""

    def __init__(self, seats: Sequence[str], sides: Sequence[int], parts: int = 0) -> None:
        """`sides` has the team of each seat. Games must be added in the order of their numbers."""
        self.seats, self.sides = tuple(seats), tuple(sides)
        self.games = 0
        self.bots = {bot: self._places(bot) for bot in self.seats}
        self._turns = len(seats) if len(self.bots) > 1 else 1
        self._outcomes = Counter[tuple[int, int | None, tuple[int, ...]]]()
        """By the turn of the bots, the first player and the winners."""
        self._lengths = Counter[int]()
        self._length = Sums()
        self._least = self._most = 0
        self._scores = [Sums() for _ in seats]
        self._bot_scores = {bot: Sums() for bot in self.bots if self._turns > 1}
        self._measures = defaultdict[tuple[str, int | None, bool], Sums](Sums)
        self._stops: dict[object, Stop] = {}
        self._parts = [GameTotals(seats, sides) for _ in range(parts)]

    @property
    def finished(self) -> int:
        return self._length.games

    def add(self, outcome: GameOutcome, first: int | None = None) -> None:
        rounds, turn = divmod(self.games, self._turns)
        if self._parts:  # A part takes whole rounds, so that the bots rotate in it too.
            self._parts[rounds % len(self._parts)].add(outcome, first)
        self.games += 1
        if outcome.winners is None:
            self._add_stop(outcome, turn)
            return
        self._outcomes[turn, first, outcome.winners] += 1
        length, scores = outcome.decisions, outcome.scores
        if length < self._least or not self._length.games:
            self._least = length
        if length > self._most:
            self._most = length
        self._length.add((length,))
        self._lengths[length if length < _EXACT_LENGTHS else _rounded(length)] += 1
        for sums, score in zip(self._scores, scores, strict=True):
            sums.add((score,))
        for bot, sums in self._bot_scores.items():
            sums.add((sum(scores[seat] for seat in self._seated(self.bots[bot], turn)),))
        for name, seat, value in outcome.measures:
            self._measures[name, seat, isinstance(value, bool)].add((value,))

    def headline(self, interrupted: bool) -> HeadlineFigures:
        finished, seats = self._length.games, range(len(self.seats))
        draws = sum(n for (*_, won), n in self._outcomes.items() if won and not self.outright(won))
        no_winner = sum(n for (*_, won), n in self._outcomes.items() if not won)
        bot_wins = tuple(
            sum(count for won, count in self.wins_of((place,)) if won) for place in seats
        )
        return HeadlineFigures(
            games=self.games,
            finished=finished,
            interrupted=interrupted,
            seats=tuple(self._seat_wins(seat) for seat in seats if finished),
            teams=tuple(self._team_wins()) if finished else (),
            bots=tuple(self._bot_wins(bot) for bot in self.bots if finished),
            bot_wins=bot_wins,
            first_player=self._first_player(),
            draws=draws,
            no_winner=no_winner,
            draw_share=share(draws, finished) if finished else None,
            no_winner_share=share(no_winner, finished) if finished else None,
            stopped_share=share(self.games - finished, self.games) if self.games else None,
            length=self._spread() if finished else None,
            measures=tuple(self._measured()),
            stops=tuple(self._stops.values()),
            parts=tuple(part.headline(interrupted) for part in self._parts if part.games),
        )

    def outright(self, winners: tuple[int, ...]) -> tuple[int, ...]:
        """The winners, or nobody in a draw."""
        return winners if len({self.sides[seat] for seat in winners}) == 1 else ()

    def wins_of(self, places: Sequence[int]) -> Iterator[tuple[float, int]]:
        """For each way that games ended: the share of these places that won, and how many games."""
        for (turn, _, winners), count in self._outcomes.items():
            won = set(self.outright(winners)).intersection(self._seated(places, turn))
            yield len(won) / len(places), count

    def edge(self, places: Sequence[int]) -> Figure:
        """What each of these places wins, above an even share. Some game must have finished."""
        team = len(self.sides) / len(set(self.sides))
        decided = sum(n for (*_, won), n in self._outcomes.items() if self.outright(won))
        won = sum(part * count for part, count in self.wins_of(places)) * len(places) / team
        scale = team * decided / len(places) / self.finished
        return _edge(
            min(won, decided), decided, len(places) / len(self.sides), scale, self.finished
        )

    def _places(self, bot: str) -> tuple[int, ...]:
        return tuple(place for place, name in enumerate(self.seats) if name == bot)

    def _seated(self, places: Sequence[int], turn: int) -> list[int]:
        return [(place + turn) % len(self.seats) for place in places]

    def _add_stop(self, outcome: GameOutcome, turn: int) -> None:
        fault = outcome.fault
        place = fault and (fault.code, fault.diagnostic.span)
        stop = self._stops.get(place) or Stop(fault, 0, outcome.seed, rotated(self.seats, turn))
        self._stops[place] = evolve(stop, count=stop.count + 1)

    def _seat_wins(self, seat: int) -> Wins:
        count = sum(n for (*_, won), n in self._outcomes.items() if seat in self.outright(won))
        name = words.SEAT.format(number=seat + 1)
        return Wins(
            name, (seat,), count, share(count, self._length.games), self._scores[seat].mean(1)
        )

    def _team_wins(self) -> Iterator[Wins]:
        """A team's figures are those of its first seat."""
        if len(set(self.sides)) < len(self.sides):
            for team in sorted(set(self.sides)):
                seats = tuple(seat for seat, side in enumerate(self.sides) if side == team)
                name = words.TEAM.format(number=team + 1)
                yield evolve(self._seat_wins(seats[0]), name=name, seats=seats)

    def _bot_wins(self, bot: str) -> Wins:
        places, games = self.bots[bot], self._length.games
        wins = list(self.wins_of(places))
        # Each game gives from 0 to the most of the bot's seats that can win together.
        most = min(len(places), max(Counter(self.sides).values())) / len(places)
        scaled = share(min(games, sum(won * count for won, count in wins) / most), games)
        assert scaled.low is not None
        assert scaled.high is not None
        rate = Figure(scaled.value * most, scaled.low * most, scaled.high * most, games)
        count = sum(count for won, count in wins if won)
        if bot in self._bot_scores:
            return Wins(bot, places, count, rate, self._bot_scores[bot].mean(1 / len(places)))
        score = sum(sums.mean(1).value for sums in self._scores) / len(places)
        return Wins(bot, places, count, rate, Figure(score, None, None, games))

    def _first_player(self) -> FirstPlayer | None:
        known = {key: count for key, count in self._outcomes.items() if key[1] is not None}
        if not (games := sum(known.values())):
            return None
        sides = len(set(self.sides))
        won = sum(n for (_, first, winners), n in known.items() if first in self.outright(winners))
        decided = sum(n for (*_, winners), n in known.items() if self.outright(winners))
        edge = _edge(won, decided, 1 / sides, decided / games, games)
        firsts = {first for _, first, _ in known}
        seat = firsts.pop() if len(firsts) == 1 else None
        return FirstPlayer(share(won, games), decided / games / sides, edge, seat)

    def _spread(self) -> Length:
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
        mean = within(self._length.mean(1), 0)
        return Length(mean, self._least, short, median, long, self._most, bins)

    def _measured(self) -> Iterator[Measure]:
        for (name, seat, is_rate), sums in self._measures.items():
            figure = share(sums.total(0), sums.games) if is_rate else sums.mean(1)
            yield Measure(name, seat, is_rate, figure)


def _edge(won: float, decided: int, fair: float, scale: float, games: int) -> Figure:
    """Draws favour nobody, so the interval comes from the games that somebody won."""
    if decided < MIN_DECIDED:
        return Figure((won - fair * decided) * scale / (decided or 1), None, None, games)
    among = share(won, decided)
    low, high = (((bound or 0) - fair) * scale for bound in (among.low, among.high))
    return Figure((among.value - fair) * scale, low, high, games)


def _rounded(length: int) -> int:
    """Down to three digits, so that there are only so many lengths to count."""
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
