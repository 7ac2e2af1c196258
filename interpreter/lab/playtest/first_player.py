"""Finds the seat that really moved first in a game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from dsl import typed
from interpreter.engine.driver import MAIN, open_asks
from interpreter.engine.machine import Machine
from interpreter.lab.playtest.subjects import Subjects
from interpreter.model.chance import BOT, GAME, Stream, derive
from interpreter.model.faults import Fault
from interpreter.model.state import OPTIONS, PLAYER, SITE, Ask, State

_TRIAL_GAMES, _TRIAL_DECISIONS = 3, 200


class ReplayedMoves:
    """The answers of a game that has been played: `recorded`, or else those of random bots."""

    def __init__(self, seed: int, recorded: Sequence[int] | None) -> None:
        self._seed = seed
        self._recorded = None if recorded is None else iter(recorded)
        self._streams: dict[int, Stream] = {}

    def answer(self, ask: Ask) -> int:
        if self._recorded is not None:
            return next(self._recorded)
        seat = ask[PLAYER]
        if seat not in self._streams:
            self._streams[seat] = Stream(derive(self._seed, BOT, seat))
        return self._streams[seat].below(len(ask[OPTIONS]))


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
        state, passed_over = State(self._machine.layout, derive(seed, GAME)), 0
        with suppress(Fault):
            driver.launch(state, "game")
            while (asks := open_asks(state)) and passed_over < 10 * _TRIAL_DECISIONS:
                branch, ask = asks[0]
                if self._preliminary[ask[SITE]]:
                    passed_over += 1
                else:
                    yield branch, ask[PLAYER]
                driver.answer(state, branch, moves.answer(ask))
