"""Plays two matches on the same seeds, and keeps the totals of their metrics."""

import time
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress
from operator import ne
from typing import NamedTuple

from interpreter.lab.budget import Deadline, WorkBudget
from interpreter.lab.matches import Match
from interpreter.lab.metrics.paired_statistics import MetricShift, PairedSums
from interpreter.lab.metrics.registry import MetricKey, columns
from interpreter.lab.series import PlayedGames, Series, batch_size
from interpreter.support.workers import Workers

MAX_SEEDS = 50
SHORT_GAME = 1000
"""Decisions that random players may make in a game without a look at the clock."""
MAX_GROWTH = 30
"""Of the decisions allowed, from one try at a long game to the next."""


class GamePairs(NamedTuple):
    """The same games under both versions.

    If some bot is not random it is one game, and `moves` has the index of each choice in the old.
    """

    old: PlayedGames
    new: PlayedGames
    moves: tuple[int, ...] = ()


class _OutOfTime(Exception):
    pass


class PairPlayer:
    """Plays the pairs of games of given numbers, with the seeds and seats that `simulate` uses."""

    def __init__(self, old: Match, new: Match, seed: int) -> None:
        self._old, self._new = Series(old, seed), Series(new, seed)

    def __call__(self, task: tuple[range, Deadline | None]) -> GamePairs | None:
        try:
            (before, moves), (after, _) = _play(self._old, *task), _play(self._new, *task)
        except _OutOfTime:
            return None
        return GamePairs(before, after, tuple(moves))


def _play(
    series: Series, numbers: range, deadline: Deadline | None
) -> tuple[PlayedGames, list[int]]:
    """Raises _OutOfTime if the games cannot end by the deadline, which changes none that can."""
    moves: list[int] = []

    def on_choice(index: int) -> None:
        if deadline is not None and not deadline.left:
            raise _OutOfTime
        moves.append(index)

    if deadline is None or not series.match.is_random:
        return series.play(numbers, on_choice), moves
    # The kernel has no clock, so long games are tried again with as many decisions as time allows.
    cap = SHORT_GAME
    while True:
        started = time.monotonic()
        games = Series(series.match.varied(cap=cap), series.seed).play(numbers)
        if max(games.decisions) < cap or cap >= series.match.max_decisions:
            return games, moves
        growth = min(deadline.left / max(time.monotonic() - started, 1e-6), MAX_GROWTH)
        if growth < 2:
            raise _OutOfTime
        cap = int(cap * growth)


def _results(games: PlayedGames) -> Iterator[tuple[object, ...]]:
    winners = [games.winners[verdict] if verdict >= 0 else None for verdict in games.verdicts]
    return zip(games.decisions, winners, *games.scores, strict=True)


class PairedGames:
    """The pairs of games played so far. `renamed` maps the old names of measures to the new."""

    def __init__(
        self, old: Match, new: Match, seed: int, renamed: Mapping[str, str] | None = None
    ) -> None:
        self.old, self.new, self.seed, self._renamed = old, new, seed, renamed
        self.games = self.unlike = 0
        """How many pairs were played, and how many had another length, winner or score."""
        self.unlike_games: list[tuple[int, Sequence[int]]] = []
        """The seeds of the first such pairs, with the moves of `GamePairs`."""
        self.longest = self._decisions = 0
        self._sums: dict[MetricKey, PairedSums] = {}

    @property
    def frees_gil(self) -> bool:
        return self.old.frees_gil and self.new.frees_gil

    def play(
        self, workers: Workers, budget: WorkBudget, latest: Deadline | None = None
    ) -> Iterator[float]:
        """Plays more pairs until the budget is spent, and yields the share done after each batch.

        Games are dropped when the time runs out, but the first of all may go on until `latest`.
        """
        player = PairPlayer(self.old, self.new, self.seed)
        tasks = ((n, budget.deadline if n.start else latest) for n in self._batches(budget.count))
        for pairs in workers.map(player, tasks, latest.left if latest else None, self.frees_gil):
            if pairs is None:
                return
            self.add(*pairs)
            budget.spend(len(pairs.old))
            yield (used := budget.used)
            if used == 1:
                return

    def _batches(self, games: int | None) -> Iterator[range]:
        """Their sizes depend on the games added so far. The totals are whole, so they do not."""
        start, stop = self.games, None if games is None else self.games + games
        while start != stop:
            end = start + batch_size(self.old, self.games, self._decisions / (self.games or 1))
            yield (numbers := range(start, end if stop is None else min(end, stop)))
            start = numbers.stop

    def add(self, old: PlayedGames, new: PlayedGames, moves: Sequence[int] = ()) -> None:
        self.games += len(old)
        self.longest = max(self.longest, *old.decisions)
        self._decisions += sum(old.decisions) + sum(new.decisions)
        unlike = list(compress(old.numbers, map(ne, _results(old), _results(new))))
        self.unlike += len(unlike)
        for number in unlike[: MAX_SEEDS - len(self.unlike_games)]:
            self.unlike_games.append((old.seed_of(number), moves))
        olds = {column.key: column for column in columns(old, self._renamed)}
        for key, is_rate, after, is_full in columns(new):
            if key not in olds:
                continue
            before = olds[key].values
            if not (is_full and olds[key].is_full):  # A pair counts only if both have a value.
                known = [None not in pair for pair in zip(before, after, strict=True)]
                before, after = list(compress(before, known)), list(compress(after, known))
            if key not in self._sums:
                self._sums[key] = PairedSums(key.name, key.label, is_rate)
            self._sums[key].add(before, after)

    def metrics(self, reports: int = 1) -> tuple[MetricShift, ...]:
        """The shift of each metric. `reports` is how many such lists are read together."""
        keys = [key for key, sums in self._sums.items() if sums.count]
        keys.sort(key=lambda key: key.kind.position)
        shifts = ((key.kind, self._sums[key].estimate(len(keys) * reports)) for key in keys)
        return tuple(n for kind, n in shifts if n.old or n.new or not kind.hidden_if_zero)
