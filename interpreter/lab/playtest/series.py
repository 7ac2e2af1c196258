"""Plays the game of a given number in a playtest, with its own seed and rotation of the bots."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from dsl import Settings
from interpreter.api.game import Rulebook
from interpreter.engine.session import Session
from interpreter.lab.matches import GameOutcome, Match
from interpreter.lab.playtest.first_player import FirstPlayerFinder
from interpreter.lab.playtest.leads import LeaderFinder
from interpreter.lab.playtest.subjects import Subjects
from interpreter.lab.playtest.watching import WatchedFacts, Watcher
from interpreter.model.chance import SERIES, derive

MAX_FIRST_PLAYER_GAMES = 10_000
"""Finding the first player starts a game again. So many games give the figure within a point."""


class SeriesGame(NamedTuple):
    """A game's outcome, the seat that moved `first`, and what was `seen` if it was watched."""

    outcome: GameOutcome
    first: int | None = None
    seen: WatchedFacts | None = None


class Series:
    """The numbered games of a playtest. It can be pickled, and a worker rebuilds the rest."""

    def __init__(
        self,
        rulebook: Rulebook,
        settings: Settings,
        seats: Sequence[str],
        seed: int,
        most_decisions: int,
    ) -> None:
        match = Match(rulebook, settings, seats, most_decisions)
        self.rulebook, self.settings, self.seed = rulebook, settings, seed
        self.seats, self.sides, self.is_random = match.seats, match.sides, match.is_random
        self.most_decisions = most_decisions
        self._matches = match.rotations()

    def __reduce__(self) -> tuple[type["Series"], tuple[Any, ...]]:
        return Series, (self.rulebook, self.settings, self.seats, self.seed, self.most_decisions)

    @cached_property
    def subjects(self) -> Subjects:
        return Subjects(self.rulebook.machine(self.settings).program)

    def bare(self, number: int) -> GameOutcome:
        """Plays a game for its outcome alone."""
        match = self._matches[number % len(self._matches)]
        return match.play(derive(self.seed, SERIES, number))

    def judged(self, number: int) -> GameOutcome:
        """Plays a game. If the cap stops it, the side ahead by scoring or hint wins."""
        match, moves = self._matches[number % len(self._matches)], list[int]()
        outcome = match.play_move_by_move(derive(self.seed, SERIES, number), moves.append)
        if outcome.winners is not None or outcome.fault:
            return outcome
        machine = self.rulebook.machine(self.settings)
        session, leader_finder = (
            Session.start(machine, outcome.seed),
            LeaderFinder(machine.fast.runtime),
        )
        for index in moves:
            session.answer(session.asks()[0][0], index)
        leaders = (leader_finder.leader(session.state, by) for by in leader_finder.ways)
        leader = next((side for side in leaders if side is not None), None)
        winners = tuple(seat for seat, side in enumerate(self.sides) if side == leader)
        return outcome._replace(winners=winners, scores=(0,) * len(self.sides))

    def play(self, watched: int, number: int) -> SeriesGame:
        """Plays a game, and watches it if its number is below `watched`."""
        match = self._matches[number % len(self._matches)]
        seed, moves = derive(self.seed, SERIES, number), None if self.is_random else list[int]()
        outcome = match.play(seed) if moves is None else match.play_move_by_move(seed, moves.append)
        if outcome.winners is None:
            return SeriesGame(outcome)
        first = seen = None
        if (number < MAX_FIRST_PLAYER_GAMES or moves is not None) and self._first_player_finder:
            first = self._first_player_finder.first(seed, moves)
        if number < watched:
            seen = self._watcher.watch(outcome, match.seats, moves)
        return SeriesGame(outcome, first, seen)

    @cached_property
    def _first_player_finder(self) -> FirstPlayerFinder | None:
        if len(set(self.sides)) == 1:
            return None
        finder = FirstPlayerFinder(self.rulebook.machine(self.settings), self.subjects)
        return finder if finder.take_turns() else None

    @cached_property
    def _watcher(self) -> Watcher:
        return Watcher(self.rulebook.machine(self.settings), self.subjects)
