"""The kernel's driver for the builds that run in Python."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from dsl.limits import MAX_STEPS
from interpreter.engine.runtime import Runtime
from interpreter.engine.tracing.secrets import Landing
from interpreter.engine.tracing.sight import trace_of
from interpreter.kernel.driver import Driver, Entry
from interpreter.kernel.faults import Fault
from interpreter.kernel.outcome import GameOver
from interpreter.kernel.state import Branch, State, Values


class FastDriver(Driver):
    """A fault leaves the state half changed: `Session` goes back to the last decision."""

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        # A traced branch always has its own copy, since even its questions leave a trace.
        copies = runtime.traced or runtime.compiled.depths.routines
        tables = runtime.compiled.tables
        super().__init__(runtime.routines, tables, runtime.picker, runtime.scorer, copies)

    def launch(self, state: State, function: str) -> None:
        """Starts a generated function, in place of whatever was waiting."""
        state.ask = state.frame = state.fork = None
        state.branches = state.phases = state.running = state.deferred = ()
        state.busy = state.depth = 0
        self.enter(state, self.runtime.names[function])


class TracedDriver(FastDriver):
    """Also tells the narrator of each pause, join and ending."""

    max_steps: int = MAX_STEPS

    def launch(self, state: State, function: str) -> None:
        trace_of(state).step_depth = 0
        super().launch(state, function)

    def enter(self, state: State, entry: Entry) -> None:
        self._run(Driver.enter, state, entry)

    def answer(self, state: State, branch: int, index: int | None) -> None:
        self._run(Driver.answer, state, branch, index)

    def redo_branch(
        self, state: State, number: int, seed: int, randrange: Callable[[int], int] | None
    ) -> None:
        self._run(Driver.redo_branch, state, number, seed, randrange)

    def _run(self, play: Callable[..., None], state: State, *arguments: Any) -> None:
        state.budget = self.max_steps
        play(self, state, *arguments)
        if state.result is None:
            self.runtime.narrator.pause(state)
            self.runtime.branches.questions_put(state)
            self.runtime.provenance.prune_secrets(state)

    def _finish(self, state: State, over: GameOver) -> None:
        super()._finish(state, over)
        self.runtime.narrator.game_ends(state, over.reason)

    def _continue(
        self, state: State, branch: Branch, scratch: State | None, index: int | None
    ) -> Branch:
        assert scratch is not None
        is_last = [each is branch for each in state.branches if each.ask is not None] == [True]
        spare = None if scratch.rehearsing or is_last else scratch.clone()
        trace, own = trace_of(state), trace_of(scratch)
        own.chances = trace.chances
        played = super()._continue(state, branch, scratch, index)
        trace.chances = own.chances
        if spare is None or played.ask is not None or not played.effects:
            return played
        # Play had no need of these last changes before they land, but the waiting seat sees them.
        # They are made on copies, so their steps, draws and faults are no part of the game.
        spare.rehearsing, aside = True, state.clone()
        aside.steps = aside.budget
        with suppress(Fault):
            return super()._continue(aside, branch, spare, index)
        return played

    def _effects(self, state: State) -> Values:
        self.runtime.narrator.join(state)
        state.value = effects = super()._effects(state)
        landing = Landing(effects)
        landing.before = state.clone()
        return landing
