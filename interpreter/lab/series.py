"""Plays the game of a given number in a playtest, with its own seed and rotation of the bots."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice

from dsl import typed
from interpreter.engine.machine import Machine
from interpreter.engine.session import Session
from interpreter.kernel.chance import GAME, SERIES, derive
from interpreter.kernel.driver import MAIN, open_asks
from interpreter.kernel.faults import Fault
from interpreter.kernel.state import OPTIONS, PLAYER, SITE, new_state
from interpreter.lab.matches import GameOutcome, Match, ReplayedMoves
from interpreter.lab.playtest.leads import LeaderFinder
from interpreter.lab.playtest.subjects import Subjects
from interpreter.lab.playtest.watching import WatchedFacts, Watcher

SeriesGame = tuple[GameOutcome, int | None, WatchedFacts | None]
"""A game's outcome, the seat that moved first, and what was seen if it was watched."""

MAX_FIRST_PLAYER_GAMES = 10_000
"""Finding the first player starts a game again. So many games give the figure within a point."""

_TRIAL_GAMES, _TRIAL_DECISIONS = 3, 200


class FirstPlayerFinder:
    """Finds the first player: the first who is asked alone, once the set-up is over.

    Naming a player, such as who starts, is not yet a move.
    """

    def __init__(self, machine: Machine, subjects: Subjects) -> None:
        self._machine = machine
        self._preliminary = [
            site.span in subjects.setup_questions
            or [pick.node.local.type for form in site.forms for pick in form.picks]
            == [typed.PLAYER]
            for site in machine.compiled.tables.sites
        ]

    def take_turns(self) -> bool:
        """Whether players mostly decide one at a time.

        If they mostly decide at once, a lone decision falls to a chosen player, such as the winner
        of a trick, whose wins would say nothing about the order of play.
        """
        alone = together = 0
        for seed in range(_TRIAL_GAMES):
            for branch, _ in islice(self._questions(seed, None), _TRIAL_DECISIONS):
                alone, together = alone + (branch == MAIN), together + (branch != MAIN)
        return alone > together

    def first(self, seed: int, recorded: Sequence[int] | None) -> int | None:
        """The first player of a game, which must be one that finished."""
        lone = (seat for branch, seat in self._questions(seed, recorded) if branch == MAIN)
        return next(lone, None)

    def _questions(self, seed: int, recorded: Sequence[int] | None) -> Iterator[tuple[int, int]]:
        """Yields the branch and seat of each decision. It gives up on a set-up that never ends."""
        driver, moves = self._machine.fast, ReplayedMoves(seed, recorded)
        state, passed_over = new_state(self._machine.layout, derive(seed, GAME)), 0
        with suppress(Fault):
            driver.launch(state, "game")
            while (asks := open_asks(state)) and passed_over < 10 * _TRIAL_DECISIONS:
                branch, ask = asks[0]
                if self._preliminary[ask[SITE]]:
                    passed_over += 1
                else:
                    yield branch, ask[PLAYER]
                driver.answer(state, branch, moves.answer(ask[PLAYER], len(ask[OPTIONS])))


class Series:
    """The numbered games of a playtest. It can be pickled, and a worker rebuilds the rest."""

    def __init__(self, match: Match, seed: int) -> None:
        self.match, self.seed = match, seed
        self._matches = match.rotations()

    def __reduce__(self) -> tuple[type["Series"], tuple[Match, int]]:
        return Series, (self.match, self.seed)

    @cached_property
    def subjects(self) -> Subjects:
        return Subjects(self.match.machine.program)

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
        session = Session.start(match.machine, outcome.seed)
        leader_finder = LeaderFinder(match.machine.fast.runtime)
        for index in moves:
            session.answer(session.asks()[0][0], index)
        leaders = (leader_finder.leader(session.state, by) for by in leader_finder.ways)
        leader = next((side for side in leaders if side is not None), None)
        winners = tuple(seat for seat, side in enumerate(self.match.sides) if side == leader)
        return outcome._replace(winners=winners, scores=(0,) * len(self.match.sides))

    def play(self, watched: int, number: int) -> SeriesGame:
        """Plays a game, and watches it if its number is below `watched`."""
        match = self._matches[number % len(self._matches)]
        seed, moves = derive(self.seed, SERIES, number), None if match.is_random else list[int]()
        outcome = match.play(seed) if moves is None else match.play_move_by_move(seed, moves.append)
        if outcome.winners is None:
            return outcome, None, None
        first = seen = None
        if (number < MAX_FIRST_PLAYER_GAMES or moves is not None) and self._first_player_finder:
            first = self._first_player_finder.first(seed, moves)
        if number < watched:
            seen = self._watcher.watch(outcome, match.seats, moves)
        return outcome, first, seen

    @cached_property
    def _first_player_finder(self) -> FirstPlayerFinder | None:
        if len(set(self.match.sides)) == 1:
            return None
        finder = FirstPlayerFinder(self.match.machine, self.subjects)
        return finder if finder.take_turns() else None

    @cached_property
    def _watcher(self) -> Watcher:
        return Watcher(self.match.machine, self.subjects)
