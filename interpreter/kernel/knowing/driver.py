"""Runs a game that keeps knowledge and no trace, as one between bots does, and its samples."""

from collections.abc import Sequence
from typing import Any

from interpreter.kernel.driver import Driver, Entry, Routines
from interpreter.kernel.faults import Fault
from interpreter.kernel.knowing.doubts import Doubts
from interpreter.kernel.knowing.knowledge import Knowledge
from interpreter.kernel.knowing.witness import Witness
from interpreter.kernel.outcome import Scorer
from interpreter.kernel.picker import Picker
from interpreter.kernel.plans import Tables
from interpreter.kernel.state import Formula, State, Values


class KnowingDriver(Driver):
    def __init__(
        self,
        parts: tuple[Routines, Tables, Picker, Scorer, bool],
        witness: Witness,
        doubts: Doubts,
    ) -> None:
        super().__init__(*parts)
        self._witness, self._doubts = witness, doubts

    def enter(self, state: State, entry: Entry) -> None:
        Driver.enter(self, state, entry)
        if state.knowledge is not None:
            self._witness.pause(state)

    def answer(self, state: State, branch: int, index: int | None) -> None:
        Driver.answer(self, state, branch, index)
        if state.knowledge is not None:
            self._witness.pause(state)

    def _must_copy(self, state: State) -> bool:
        return state.knowledge is not None or self._copies_for_branches

    def _copy(self, state: State) -> State:
        twin = state.clone()
        known: Knowledge | None = state.knowledge
        if known is not None:
            twin.knowledge = known.clone()
        return twin

    def _effects(self, state: State) -> Values:
        if state.knowledge is not None:
            self._witness.join(state)
            self._doubts.land_doubts(state)
        return Driver._effects(self, state)


class Attempts:
    def __init__(self, formulas: Sequence[Formula]) -> None:
        self._formulas = formulas

    def attempt(self, state: State, formula: int, captured: Values) -> Any:
        """Reads what plain play does not, so it must leave the game as it finds it."""
        steps, list_cost = state.steps, state.list_cost
        try:
            return self._formulas[formula](state, captured)
        except Fault:
            return None
        finally:
            state.steps, state.list_cost = steps, list_cost
