"""Plays two matches on the same seeds, and keeps the totals of their metrics."""

import sys
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress
from operator import ne
from typing import NamedTuple

from attrs import evolve

from interpreter.lab.budget import Deadline
from interpreter.lab.diff.edited_figures import EditedFigures
from interpreter.lab.matches import Match
from interpreter.lab.metrics import registry
from interpreter.lab.metrics.estimates import PARTS
from interpreter.lab.metrics.paired_statistics import MetricShift, PairedSums, ShiftVerdict
from interpreter.lab.metrics.registry import Column, MetricKey, columns
from interpreter.lab.metrics.significance import MAIN_RISK
from interpreter.lab.plans import MIN_GAMES, Plan, looks, work_of
from interpreter.lab.series import PlayedGames, Series, batches
from interpreter.support.workers import Workers

MAX_SEEDS = 50
OVERRUN = 1.5
SHORT_GAME = 1000
"""Decisions that a game may take without a look at the clock."""
MAX_GROWTH = 30
"""Of the decisions allowed, from one try at a long game to the next."""


class PairTask(NamedTuple):
    """The games of those numbers. `plays_old` is False if the old version's are known."""

    numbers: range
    deadline: Deadline | None = None
    plays_old: bool = True


class GamePairs(NamedTuple):
    """The same games under both versions."""

    old: PlayedGames | None
    new: PlayedGames


class PairPlayer:
    """Plays the pairs of games of given numbers, with the seeds and seats that `simulate` uses."""

    def __init__(
        self, old: Match, new: Match, seed: int, watches: bool = False, tried: Sequence[str] = ()
    ) -> None:
        self._old, self._new, self._seed = old, new, seed
        self._counting = (sys.maxsize, PARTS, tried) if watches else (0, 0, tried)

    def __call__(self, task: PairTask) -> GamePairs | None:
        """None if the games cannot end by the deadline, which changes none that can."""
        old = self._play(self._old, task) if task.plays_old else None
        new = self._play(self._new, task) if old or not task.plays_old else None
        return GamePairs(old, new) if new else None

    def _play(self, match: Match, task: PairTask) -> PlayedGames | None:
        # The kernel has no clock, so long games are tried again with as many decisions as fit.
        cap = SHORT_GAME if task.deadline else match.max_decisions
        while True:
            started = time.monotonic()
            games = Series(match.varied(cap=cap), self._seed, *self._counting).play(task.numbers)
            if not task.deadline or max(games.decisions) < cap or cap >= match.max_decisions:
                return games
            growth = min(task.deadline.left / max(time.monotonic() - started, 1e-6), MAX_GROWTH)
            if growth < 2:
                return None
            cap = int(cap * growth)


def is_in_doubt(shifts: Iterable[MetricShift]) -> bool:
    """Whether more games are needed. A card's use is not paired, and would ask for far more."""
    return any(n.verdict is ShiftVerdict.TOO_FEW and n.family != "used" for n in shifts)


def _results(games: PlayedGames) -> Iterator[tuple[object, ...]]:
    winners = [games.winners[verdict] if verdict >= 0 else None for verdict in games.verdicts]
    return zip(games.decisions, winners, *games.scores, strict=True)


class PairedGames:
    """The pairs of games played so far.

    `renamed` maps the old names of measures to the new. `known` holds the old version's games, for
    comparisons that share them. `risk` is that of a false alarm in any of the metrics.
    """

    def __init__(
        self,
        old: Match,
        new: Match,
        seed: int,
        renamed: Mapping[str, str] | None = None,
        edited: EditedFigures | None = None,
        known: dict[range, PlayedGames] | None = None,
        risk: float = MAIN_RISK,
    ) -> None:
        self.old, self.new, self.seed, self._renamed = old, new, seed, renamed
        self._edited, self._known, self._risk = edited or EditedFigures(), known, risk
        self.games = self.unlike = 0
        """How many pairs were played, and how many had another length, winner or score."""
        self.longest, self.tried = 0, self._edited.tried
        self.unlike_games: list[tuple[int, Sequence[int]]] = []
        """The seeds of the first such pairs, with the old version's moves if any bot thinks."""
        self._length, self._work = 1, 0
        self._sums: dict[MetricKey, PairedSums] = {}

    @property
    def frees_gil(self) -> bool:
        """Reading it compiles the modules."""
        return self.old.frees_gil and self.new.frees_gil

    @cached_property
    def _has_first(self) -> bool:
        return Series(self.new, self.seed).takes_turns()

    def play(
        self,
        workers: Workers,
        games: int | None,
        deadline: Deadline | None = None,
        latest: Deadline | None = None,
    ) -> Iterator[None]:
        """Plays until there are so many pairs, and yields after each batch.

        Games are dropped at the `deadline`, but the first of all may go on until `latest`.
        """
        player = PairPlayer(self.old, self.new, self.seed, self._edited.watches, self.tried)
        frees_gil = self.frees_gil
        # The length of the first game decides the batches, so they do not depend on the workers.
        for stop, until in ((1, latest), (games or sys.maxsize, deadline)):
            cut = batches(self.old, self.games, stop, self._length)
            tasks = (PairTask(n, until, n not in (self._known or ())) for n in cut)
            for pairs in workers.map(player, tasks, until.left if until else None, frees_gil):
                if pairs is None:
                    return
                self._keep(*pairs)
                yield
                if deadline and not deadline.left:
                    return
            if not self.games:
                return

    def play_until_clear(self, workers: Workers, planned: Plan) -> Iterator[None]:
        """As `play`, but it stops once no verdict is in doubt, or the work is far past the plan."""
        games, risks = planned.games, [*looks(planned.games, self._risk)]
        self._risk = risks[-1].risk
        for look in risks:
            for _ in self.play(workers, look.games):
                yield
                if self.games >= MIN_GAMES and self._work > OVERRUN * games * planned.work:
                    return
            if look.games == games or not is_in_doubt(self._shifts(look.risk)):
                self._risk = look.risk
                return

    def _keep(self, old: PlayedGames | None, new: PlayedGames) -> None:
        known = {} if self._known is None else self._known
        old = known[new.numbers] = old or known[new.numbers]
        if not self.games:
            self._length = max(old.decisions[0], 0 if known is self._known else new.decisions[0])
        self._work += max(work_of(old, self.old), work_of(new, self.new))
        self.add(old, new)

    def add(self, old: PlayedGames, new: PlayedGames) -> None:
        self.games += len(old)
        self.longest = max(self.longest, *old.decisions)
        unlike = list(compress(range(len(old)), map(ne, _results(old), _results(new))))
        self.unlike += len(unlike)
        for row in unlike[: MAX_SEEDS - len(self.unlike_games)]:
            moves = old.moves[row] if old.moves else ()
            self.unlike_games.append((old.seed_of(old.numbers[row]), moves))
        self._edited.add(old, new)
        olds = {column.key: column for column in self._columns(old, self._renamed)}
        for key, is_rate, after, is_full in self._columns(new):
            if key not in olds:
                continue
            before = olds[key].values
            if not (is_full and olds[key].is_full):  # A pair counts only if both have a value.
                known = [None not in pair for pair in zip(before, after, strict=True)]
                before, after = list(compress(before, known)), list(compress(after, known))
            if key not in self._sums:
                label = key.label(self.new.rulebook.document.translation)
                self._sums[key] = PairedSums(key.name, label, is_rate)
            self._sums[key].add(before, after)

    def _columns(
        self, games: PlayedGames, renamed: Mapping[str, str] | None = None
    ) -> Iterator[Column]:
        yield from registry.win_columns(games, self._has_first)
        yield from columns(games, renamed)

    def metrics(self) -> tuple[MetricShift, ...]:
        """The shift of each metric: those of what was edited, and then those of the whole game."""
        return tuple(self._shifts(self._risk))

    def _shifts(self, risk: float) -> Iterator[MetricShift]:
        """The designer is asking about what was edited, so that gets half of the risk."""
        counted = {n: self._edited.lines.get(n.measure) for n, s in self._sums.items() if s.count}
        lines = {key: line for key, line in counted.items() if line}
        keys = [key for key in counted if key not in lines]
        asked = len(lines) + self._edited.usage_figures
        if asked and self.games:
            risk /= 2
            yield from self._edited.usage_shifts(risk / asked)
        for key, line in lines.items():
            shift = self._sums[key].estimate(risk / asked)
            yield evolve(
                shift, name=line.name, label=line.label, edited=line.edited, subject=line.quoted
            )
        for key in sorted(keys, key=lambda key: key.kind.position):
            shift = self._sums[key].estimate(risk / len(keys))
            if shift.old or shift.new or not key.kind.hidden_if_zero:
                yield shift
