"""Tests a rulebook's `always` lines, which must hold at every decision and at the end."""

from dsl.limits import MAX_STEPS
from interpreter.engine.runtime import Runtime
from interpreter.model.faults import PLAY_ERRORS
from interpreter.model.state import State


def invariant_holds(runtime: Runtime, state: State, number: int) -> bool:
    """Raises Fault if that `always` cannot be read. It leaves the game's own steps unspent."""
    condition, _ = runtime.compiled.tables.invariants[number]
    steps, state.steps = state.steps, MAX_STEPS
    try:
        return bool(runtime.formulas[condition](state, ()))
    except PLAY_ERRORS as error:
        raise runtime.fault(error) from None
    finally:
        state.steps = steps
