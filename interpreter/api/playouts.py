"""A sample in, a game that a bot can play thousands of times a second out.

A playout has no labels, log or history, and no way back from a fault: it just ends there.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from weakref import WeakKeyDictionary

from interpreter.api.game import Game
from interpreter.engine.driver import MAIN, seen_from
from interpreter.engine.machine import Machine
from interpreter.engine.options import OptionKeys
from interpreter.engine.standings import Standings
from interpreter.model.faults import Fault
from interpreter.model.sight import trace_of
from interpreter.model.state import Ask, State

_readers: WeakKeyDictionary[Machine, tuple[OptionKeys, Standings]] = WeakKeyDictionary()


class Playout:
    """`ask` is the question to answer next, or None once the game has ended or met a fault.

    In a `together`, the questions of the seat whose sample it is come first.
    """

    __slots__ = ("_branch", "_driver", "_face_down", "_keys", "_seat", "ask", "standings", "state")

    def __init__(self, sample: Game, seat: int) -> None:
        session = sample._session
        machine = session.machine
        if machine not in _readers:
            _readers[machine] = OptionKeys(machine.compiled), Standings(machine.fast.runtime)
        self._keys, self.standings = _readers[machine]
        self._driver = machine.fast
        self._face_down = trace_of(session.traced()).face_down
        self._seat = seat
        self.state: State = session.state.clone()
        self.ask: Ask | None = None
        self._branch = MAIN
        self._find_question()

    def copy(self) -> Playout:
        twin = object.__new__(Playout)
        twin._keys, twin.standings, twin._driver = self._keys, self.standings, self._driver
        twin._face_down, twin._seat = self._face_down, self._seat
        twin.state, twin.ask, twin._branch = self.state.clone(), self.ask, self._branch
        return twin

    def keys(self) -> Sequence[Hashable]:
        assert self.ask is not None
        return self._keys.keys(seen_from(self.state, self._branch), self.ask, self._face_down)

    def answer(self, index: int) -> None:
        state = self.state
        try:
            self._driver.answer(state, self._branch, index)
        except Fault:
            self.ask = None
            return
        if state.branches:
            self._find_question()
        else:
            self._branch, self.ask = MAIN, state.ask

    def leads(self) -> Sequence[float] | None:
        return self.standings.leads(self.state)

    def _find_question(self) -> None:
        self._branch, self.ask = MAIN, None if self.state.branches else self.state.ask
        if self.state.result is None:
            for number, branch in enumerate(self.state.branches):
                if branch.ask is not None and (self.ask is None or branch.player == self._seat):
                    self._branch, self.ask = number, branch.ask
