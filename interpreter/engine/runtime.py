"""One build of a compiled rulebook, loaded into Python with all that its code calls by name."""

import ast
from collections.abc import Callable
from functools import partial
from types import FunctionType
from typing import Any

from interpreter.compiler import Build, Compiled, Module
from interpreter.engine.branches import Branches
from interpreter.engine.linking import Linked, namespace
from interpreter.engine.narrator import Narrator
from interpreter.engine.provenance import Provenance
from interpreter.engine.reach import Reach
from interpreter.engine.secrets import Secrets
from interpreter.engine.tracer import Tracer
from interpreter.engine.tracing.disclosure import readers_of
from interpreter.engine.tracing.references import found_in_secret
from interpreter.engine.tracing.secrets import bare
from interpreter.engine.tracing.sight import TracedVisibility, trace_of
from interpreter.engine.tracing.texts import Texts
from interpreter.engine.tracing.trace import with_new_trace
from interpreter.engine.tracing.traced import TracedDurations, TracedMoves
from interpreter.engine.unwinding import leaving
from interpreter.kernel.depth import extend_stack
from interpreter.kernel.durations import Durations
from interpreter.kernel.faults import Fault
from interpreter.kernel.groups import Groups
from interpreter.kernel.knowing.durations import knowers
from interpreter.kernel.moves import Moves
from interpreter.kernel.outcome import GameOver
from interpreter.kernel.state import State, Values


class Runtime(Linked):
    def __init__(self, compiled: Compiled, build: Build) -> None:
        module, tables = compiled.module(build), compiled.tables
        self.traced, names = build is Build.TRACED, loaded(compiled, module)
        super().__init__(compiled, module, names)

        self.reach = Reach(tables.marks)
        names |= {"reach": self.reach.reach, "reading": self.reach.reading}
        names |= {
            "attempt": self.attempt,
            "bare": bare,
            "found_in_secret": found_in_secret,
            "knowers": knowers,
            "readers_of": readers_of,
        }
        self.narrator = (Tracer if tables.probes else Narrator)(compiled, self.attempt)
        self.secrets = Secrets(compiled.layout)
        self.provenance = Provenance(compiled, self.attempt, self.run, GameOver)
        self.branches = Branches(compiled, self.provenance)
        self.provide(self.narrator, self.provenance, self.branches)
        self.provide(Texts(compiled.program, tables.comparings))

    def changing_parts(self, groups: Groups) -> tuple[Moves, Durations]:
        if not self.traced:
            return super().changing_parts(groups)
        visibility = TracedVisibility(self.compiled.layout)
        conditions = self.compiled.tables.track_conditions
        durations = TracedDurations(visibility, self.bearers, self.formulas, conditions)
        return TracedMoves(visibility, self.bearers, groups), durations

    def blank_state(self) -> State:
        blank = super().blank_state()
        return with_new_trace(blank, self.compiled.program.players) if self.traced else blank

    def run(self, function: str, state: State, *arguments: object) -> Any:
        """Calls a generated function, which must ask nothing of these arguments."""
        if function not in self.module.pausing:
            return self.names[function](state, *arguments)
        frame = self.names[function](state, None, *arguments)
        while frame is not None:
            frame = self.routines.runs[frame[0]](state, frame)
        return state.value

    def attempt(self, state: State, formula: int, captured: Values) -> Any:
        """Reads what only the traced build reads, so it must leave play as it finds it."""
        trace = trace_of(state)
        steps, list_cost, state.steps = state.steps, state.list_cost, trace.steps
        try:
            return self.formulas[formula](state, captured)
        except Fault as fault:
            trace.text_faults = trace.text_faults.plus(fault.with_traceback(None))
            return None
        finally:
            trace.steps, state.steps, state.list_cost = max(0, state.steps), steps, list_cost


def loaded(compiled: Compiled, module: Module) -> dict[str, Any]:
    """A namespace in which Python can call the functions of that build."""
    names = namespace()
    names["leaving"] = partial(leaving, module.places)
    if compiled.depths.has_long_chain:
        extend_stack()
    for name, define in module.definitions.items():
        _define_lazily(name, define, names)
    return names


def _define_lazily(name: str, define: Callable[[], ast.FunctionDef], names: dict[str, Any]) -> None:
    """Defines a function that takes on its real code when it is first called."""

    def load() -> Callable[..., Any]:
        defined: dict[str, Any] = {}
        exec(compile(ast.Module([define()], []), "<rules>", "exec"), names, defined)
        function.__code__ = defined[name].__code__
        return function

    function: FunctionType = FunctionType(_first_call.__code__, names, name)
    names[name] = function
    function.__kwdefaults__ = {"load": load}


def _first_call(*arguments: Any, load: Callable[[], Callable[..., Any]]) -> Any:
    return load()(*arguments)
