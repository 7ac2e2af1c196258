"""A fast copy of a sampled game, for bots to play thousands of times a second.

A playout has no labels, log or history, and no way back from a fault: it just ends there.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from dsl.limits import MAX_STEPS
from interpreter.api.game import Game
from interpreter.engine.machine import Machine
from interpreter.engine.options import OptionKeys
from interpreter.engine.standings import Standings
from interpreter.kernel.driver import MAIN, Driver, seen_from
from interpreter.kernel.faults import Fault
from interpreter.kernel.state import PATH, SITE, Ask, State
from interpreter.model.sight import trace_of


class _EngineParts(NamedTuple):
    driver: Driver
    keys: OptionKeys
    standings: Standings


_PARTS_BY_MACHINE: WeakKeyDictionary[Machine, _EngineParts] = WeakKeyDictionary()


def _engine_parts(machine: Machine) -> _EngineParts:
    if machine not in _PARTS_BY_MACHINE:
        _PARTS_BY_MACHINE[machine] = _EngineParts(
            machine.fast, OptionKeys(machine.compiled), Standings(machine)
        )
    return _PARTS_BY_MACHINE[machine]


class Playout:
    """One simulated game. `ask` is the next question, or None after the end or a fault.

    In a `together`, the questions of the seat whose sample it is come first.
    """

    __slots__ = ("_branch", "_face_down", "_parts", "_seat", "_state", "ask")

    def __init__(self, sample: Game, seat: int) -> None:
        session = sample._session
        self._parts = _engine_parts(session.machine)
        self._face_down = trace_of(session.traced()).face_down
        self._seat = seat
        self._state: State = session.state.clone()
        self._state.budget = MAX_STEPS // 10  # A bot may meet one endless rule a hundred times.
        self.ask: Ask | None = None
        self._branch = MAIN
        self._find_question()

    def copy(self) -> Playout:
        clone = object.__new__(Playout)
        clone._parts, clone._face_down, clone._seat = self._parts, self._face_down, self._seat
        clone._state, clone.ask, clone._branch = self._state.clone(), self.ask, self._branch
        return clone

    @property
    def standings(self) -> Standings:
        return self._parts.standings

    @property
    def winners(self) -> tuple[int, ...] | None:
        """None unless the game has ended."""
        result = self._state.result
        return None if result is None else result.winners

    @property
    def is_follow_up(self) -> bool:
        """Whether the question belongs to a move that has begun, and not yet had all its effect."""
        ask = self.ask
        return ask is not None and (
            bool(ask[PATH]) or self._branch != MAIN or self._parts.keys.follow_ups[ask[SITE]]
        )

    def keys(self) -> Sequence[Hashable]:
        """A key for each option of the question. A key means the same in every sample."""
        assert self.ask is not None
        state = seen_from(self._state, self._branch)
        return self._parts.keys.keys(state, self.ask, self._face_down)

    def answer(self, index: int) -> None:
        state = self._state
        try:
            self._parts.driver.answer(state, self._branch, index)
        except Fault:
            self.ask = None
            return
        if state.branches:
            self._find_question()
        else:
            self._branch, self.ask = MAIN, state.ask

    def answer_openly(self, index: int) -> bool:
        """Answers, and says whether the other seats would know that answer."""
        ask, is_simultaneous = self.ask, self._branch != MAIN
        assert ask is not None
        self.answer(index)
        return not is_simultaneous and self._parts.keys.is_open(self._state, ask, index)

    def leads(self) -> Sequence[float] | None:
        """How far each seat is ahead. None after a fault, which leaves a move half made."""
        if self.ask is None and self._state.result is None:
            return None
        return self._parts.standings.leads(self._state)

    def fate(self, seat: int) -> float:
        return self._parts.standings.fate(self._state, seat)

    def _find_question(self) -> None:
        state = self._state
        self._branch, self.ask = MAIN, None if state.branches else state.ask
        if state.result is None:
            for number, branch in enumerate(state.branches):
                if branch.ask is not None and (self.ask is None or branch.player == self._seat):
                    self._branch, self.ask = number, branch.ask
