"""Whole games between bots, with no log or knowledge."""

from typing import NamedTuple

from interpreter.kernel.chance import BOT, GAME, Stream, derive
from interpreter.kernel.driver import Driver, ask_of, first_open
from interpreter.kernel.faults import Cause, Fault
from interpreter.kernel.layout import Layout
from interpreter.kernel.outcome import Scorer
from interpreter.kernel.state import OPTIONS, PLAYER, Outcome, new_state
from interpreter.wasm.intrinsics import arena_size, check_interrupt, compacted

MAX_GARBAGE = 1 << 22
"""In bytes. A game that has used more is compacted, so that a long one fits in a module."""


class Played(NamedTuple):
    """`outcome` is None for a game that was stopped at the most decisions allowed."""

    outcome: Outcome | None
    decisions: int
    measures: list[int | None]


class Matches:
    def __init__(self, layout: Layout, driver: Driver, scorer: Scorer) -> None:
        self._layout, self._driver, self._scorer = layout, driver, scorer
        self._has_invariants = bool(layout.program.invariants)

    def play(self, seed: int, most_decisions: int) -> Played:
        """Each seat draws as the `random` bot does."""
        state, decisions = new_state(self._layout, derive(seed, GAME)), 0
        dice = [Stream(derive(seed, BOT, seat)) for seat in self._layout.seats]
        self._driver.start(state)
        while True:
            if self._has_invariants and not self._scorer.invariants_hold(state):
                raise Fault(Cause.BROKEN_ALWAYS, ("",))
            if state.result is not None:
                return Played(state.result, decisions, self._scorer.measures(state))
            if decisions == most_decisions:
                return Played(None, decisions, [])
            branch = first_open(state)
            ask = ask_of(state, branch)
            self._driver.answer(state, branch, dice[ask[PLAYER]].below(len(ask[OPTIONS])))
            decisions += 1
            check_interrupt()
            if arena_size() > MAX_GARBAGE:
                state, dice = compacted((state, dice))
