"""Plays two matches on the same seeds, and keeps the totals of their metrics."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice
from typing import NamedTuple

from interpreter.kernel.chance import SERIES, derive
from interpreter.lab.budget import Deadline, WorkBudget
from interpreter.lab.matches import GameOutcome, Match
from interpreter.lab.metrics.paired_statistics import MetricShift, PairedSums
from interpreter.lab.metrics.registry import MetricKey, PlayedGame, game_values
from interpreter.support.workers import Workers

MAX_SEEDS = 50
SHORT_GAME = 1000
"""Decisions that random players may make without a look at the clock, which would slow them."""


class GamePair(NamedTuple):
    """The same game under both versions.

    `moves` has the index of each choice in the old game, if the two differ and some bot is not
    random.
    """

    old: GameOutcome
    new: GameOutcome
    moves: tuple[int, ...] = ()


class _OutOfTime(Exception):
    pass


def are_unlike(old: GameOutcome, new: GameOutcome) -> bool:
    return (old.decisions, old.winners, old.scores) != (new.decisions, new.winners, new.scores)


class PairPlayer:
    """Plays the pair of games of a given number, with the seed and seats that `simulate` uses."""

    def __init__(self, old: Match, new: Match, seed: int) -> None:
        self._seed = seed
        turns = zip(old.rotations(), new.rotations(), strict=True)
        self._turns = [(_Side(before), _Side(after)) for before, after in turns]

    def __call__(self, task: tuple[int, Deadline | None]) -> GamePair | None:
        number, deadline = task
        seed = derive(self._seed, SERIES, number)
        old, new = self._turns[number % len(self._turns)]
        try:
            (before, moves), (after, _) = old.play(seed, deadline), new.play(seed, deadline)
        except _OutOfTime:
            return None
        return GamePair(before, after, tuple(moves) if are_unlike(before, after) else ())


class _Side:
    def __init__(self, match: Match) -> None:
        cap = min(match.max_decisions, SHORT_GAME)
        self._whole, self._short = match, Match(match.rulebook, match.settings, match.seats, cap)
        self._was_short = True

    def play(self, seed: int, deadline: Deadline | None) -> tuple[GameOutcome, list[int]]:
        """Plays a game in the fastest way that meets the deadline. Each gives the same game."""
        moves: list[int] = []
        if self._whole.is_random and deadline is None:
            return self._whole.play(seed), moves
        is_worth_a_try = self._whole.is_random and self._was_short
        if is_worth_a_try and (outcome := self._short.play(seed)).decisions < SHORT_GAME:
            return outcome, moves

        def on_choice(index: int) -> None:
            if deadline is not None and not deadline.left:
                raise _OutOfTime
            if not self._whole.is_random:
                moves.append(index)

        outcome = self._whole.play_move_by_move(seed, on_choice)
        self._was_short = outcome.decisions < SHORT_GAME
        return outcome, moves


class PairedGames:
    """The pairs of games played so far. `renamed` maps the old names of measures to the new."""

    def __init__(
        self, old: Match, new: Match, seed: int, renamed: Mapping[str, str] | None = None
    ) -> None:
        self.old, self.new, self.seed, self._renamed = old, new, seed, renamed
        self.games = self.unlike = 0
        """How many pairs were played, and how many had another length, winner or score."""
        self.unlike_games: list[tuple[int, Sequence[int]]] = []
        """The seeds of the first such pairs, with the moves of `GamePair`."""
        self.longest = 0
        self._sums: dict[MetricKey, PairedSums] = {}

    def play(
        self, workers: Workers, budget: WorkBudget, latest: Deadline | None = None
    ) -> Iterator[float]:
        """Plays more pairs until the budget is spent, and yields the share done after each.

        A game is dropped when the time runs out, but the first of all may go on until `latest`.
        """
        numbers = islice(count(self.games), budget.count)
        tasks = ((number, budget.deadline if number else latest) for number in numbers)
        player = PairPlayer(self.old, self.new, self.seed)
        for pair in workers.map(player, tasks, latest.left if latest else None):
            if pair is None:
                return
            self.add(*pair)
            budget.spend()
            yield (used := budget.used)
            if used == 1:
                return

    def add(self, old: GameOutcome, new: GameOutcome, moves: Sequence[int] = ()) -> None:
        self.games += 1
        self.longest = max(self.longest, old.decisions)
        if are_unlike(old, new):
            self.unlike += 1
            if len(self.unlike_games) < MAX_SEEDS:
                self.unlike_games.append((old.seed, moves))
        before = dict(game_values(PlayedGame.of(old, self.old.sides), self._renamed))
        for key, value in game_values(PlayedGame.of(new, self.new.sides)):
            if key in before:  # A pair counts only if both games have a value.
                if key not in self._sums:
                    self._sums[key] = PairedSums(key.name, key.label, key.is_rate(value))
                self._sums[key].add(before[key], value)

    def metrics(self, reports: int = 1) -> tuple[MetricShift, ...]:
        """The shift of each metric. `reports` is how many such lists are read together."""
        keys = sorted(self._sums, key=lambda key: key.kind.position)
        shifts = ((key.kind, self._sums[key].estimate(len(keys) * reports)) for key in keys)
        return tuple(n for kind, n in shifts if n.old or n.new or not kind.hidden_if_zero)
