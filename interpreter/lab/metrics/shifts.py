"""Games played in pairs in, how each figure shifted from the first to the second out."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice
from typing import NamedTuple

from attrs import field, frozen

from interpreter.catalogue import changes as words
from interpreter.catalogue.figures import OF_SEAT
from interpreter.lab.budget import Deadline, WorkBudget
from interpreter.lab.diff.paired_games import PairPlayer, are_unlike
from interpreter.lab.matches import GameOutcome, Match
from interpreter.lab.metrics.paired_statistics import Pairs, Verdict
from interpreter.support.json_output import NOT_IN_JSON
from interpreter.support.workers import Workers

MAX_SEEDS = 50

_REPORTED_IF_SEEN = ("no_winner", "unfinished")


class Quantity(NamedTuple):
    """What a figure is of.

    `kind` is `wins`, `draws`, `no_winner`, `length`, `score`, `measure` or `unfinished`.
    """

    kind: str
    seat: int | None = None
    measure: str = ""

    @property
    def name(self) -> str:
        """`length`, `wins.p1`, `measure.Cards left.p2`"""
        seat = "" if self.seat is None else f"p{self.seat + 1}"
        return ".".join(filter(None, (self.kind, self.measure, seat)))

    @property
    def label(self) -> str:
        label = self.measure or words.FIGURES[self.kind]
        return label if self.seat is None else OF_SEAT.format(name=label, number=self.seat + 1)


@frozen
class MetricShift:
    """How one metric moved from the old version to the new. `interval` is for `new - old`."""

    name: str
    label: str
    is_rate: bool
    old: float
    new: float
    interval: tuple[float, float] | None
    significant: bool
    verdict: Verdict
    games: int
    least_effect: float = field(default=0.0, metadata=NOT_IN_JSON)
    """The smallest shift that the interval allows, in standard deviations of one game."""


def _shift(figure: Quantity, pairs: Pairs, tests: int) -> MetricShift:
    found = pairs.estimate(tests)
    return MetricShift(
        name=figure.name,
        label=figure.label,
        is_rate=pairs.is_rate,
        old=found.old,
        new=found.new,
        interval=found.interval,
        significant=found.significant,
        verdict=found.verdict,
        games=found.pairs,
        least_effect=found.least_effect,
    )


class Shifts:
    """Every figure but `unfinished` is of the pairs in which both games finished.

    `renamed` gives the new names of measures.
    """

    def __init__(self, old: Match, new: Match, renamed: Mapping[str, str] | None = None) -> None:
        self.old, self.new = old, new
        self.games = self.unlike = 0
        """How many pairs were played, and how many had another length, winner or score."""
        self.unlike_games: list[tuple[int, Sequence[int]]] = []
        """The seeds of the first such pairs, with the moves of `Pair`."""
        self.longest = 0
        self._renamed = renamed or {}
        self._unfinished = Pairs(is_rate=True)
        self._pairs: dict[Quantity, Pairs] = {}

    def play(
        self, seed: int, workers: Workers, allowance: WorkBudget, latest: Deadline | None = None
    ) -> Iterator[float]:
        """Plays both on the same seeds. Gives the share done after each pair.

        A game is dropped when the time runs out, but the first of all may go on until `latest`.
        """
        numbers = islice(count(self.games), allowance.count)
        tasks = ((number, allowance.deadline if number else latest) for number in numbers)
        player = PairPlayer(self.old, self.new, seed)
        for pair in workers.map(player, tasks, latest.left if latest else None):
            if pair is None:
                return
            self.add(*pair)
            allowance.spend()
            yield (used := allowance.used)
            if used == 1:
                return

    def add(self, old: GameOutcome, new: GameOutcome, moves: Sequence[int] = ()) -> None:
        self.games += 1
        self.longest = max(self.longest, old.decisions)
        if are_unlike(old, new):
            self.unlike += 1
            if len(self.unlike_games) < MAX_SEEDS:
                self.unlike_games.append((old.seed, moves))
        self._unfinished.add(old.winners is None, new.winners is None)
        before = dict(_figures(old, self.old.sides, self._renamed))
        for figure, value in _figures(new, self.new.sides, {}):
            if figure in before:
                if figure not in self._pairs:
                    self._pairs[figure] = Pairs(is_rate=isinstance(value, bool))
                self._pairs[figure].add(before[figure], value)

    def metrics(self, reports: int = 1) -> tuple[MetricShift, ...]:
        """`reports` is how many like this one are read together."""
        every = {**self._pairs, Quantity("unfinished"): self._unfinished} if self.games else {}
        shifts = {each: _shift(each, pairs, len(every) * reports) for each, pairs in every.items()}
        return tuple(
            shift
            for figure, shift in shifts.items()
            if figure.kind not in _REPORTED_IF_SEEN or shift.old or shift.new
        )


def _figures(
    playout: GameOutcome, sides: tuple[int, ...], renamed: Mapping[str, str]
) -> Iterator[tuple[Quantity, int]]:
    """A rate's figure is a truth."""
    if (winners := playout.winners) is None:
        return
    is_draw = len({sides[seat] for seat in winners}) > 1
    for seat in range(len(sides)):
        yield Quantity("wins", seat), seat in winners and not is_draw
    yield Quantity("draws"), is_draw
    yield Quantity("no_winner"), not winners
    yield Quantity("length"), playout.decisions
    for seat, score in enumerate(playout.scores):
        yield Quantity("score", seat), int(score)
    for name, holder, value in playout.measures:
        yield Quantity("measure", holder, renamed.get(name, name)), value
