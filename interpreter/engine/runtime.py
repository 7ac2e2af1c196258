"""One build of a compiled rulebook, loaded into Python with all that its code calls by name."""

from collections.abc import Callable, Iterator, Sequence
from types import FrameType, FunctionType
from typing import Any

from dsl.text.span import Span
from dsl.typed.operations import last_few, position, without
from interpreter.compiler import Build, Compiled
from interpreter.engine.branches import Branches
from interpreter.engine.narrator import Narrator
from interpreter.engine.provenance import Provenance
from interpreter.engine.reach import Reach
from interpreter.engine.secrets import Secrets
from interpreter.engine.witness import Witness
from interpreter.kernel import lists
from interpreter.kernel.bearers import Bearers
from interpreter.kernel.depth import go_deep, one_deeper
from interpreter.kernel.driver import Routines
from interpreter.kernel.durations import Durations, close_phase
from interpreter.kernel.faults import PLAY_ERRORS, Cause, Fault
from interpreter.kernel.groups import Groups
from interpreter.kernel.hooks import Hooks
from interpreter.kernel.matchers import Matchers
from interpreter.kernel.moves import Moves
from interpreter.kernel.outcome import GameOver, Scorer
from interpreter.kernel.picking import Picker
from interpreter.kernel.seating import Seating
from interpreter.kernel.state import Formula, Frame, State, Values, new_state
from interpreter.model.disclosure import readers_of
from interpreter.model.secrets import bare
from interpreter.model.sight import trace_of
from interpreter.model.texts import Texts
from interpreter.model.trace import Trace
from interpreter.model.traced import TracedDurations, TracedMoves

LINES_IN_A_BATCH = 5_000
"""Python takes far more memory to compile code than to hold it."""

MAX_SPANS = 8
MAX_COMPARED = 200
"""Calls, in looking for a value that is being worked out inside itself."""

_BUILT_INS = (abs, dict, len, max, min, sorted, sum, tuple)
_PURE = (
    *("value", "base", "column", "modifier", "score", "formula", "filter"),
    *("key", "excepted", "beats", "unbeaten"),
)
"""How the names of the generated functions that only work out a value begin."""
_IN_EVERY_CIRCLE = ("value", "column", "key", "score", "formula")
"""Every circle of values passes through one of these."""


class Escaped(Exception):
    """Leaves a block, in a build that has no frames to jump between."""


class Runtime:
    def __init__(self, compiled: Compiled, build: Build) -> None:
        self.compiled = compiled
        self.traced = build is Build.TRACED
        self.module = compiled.module(build)
        program, layout, tables = compiled.program, compiled.layout, compiled.tables

        self.names: dict[str, Any] = {"__builtins__": {f.__name__: f for f in _BUILT_INS}}
        self.names["State"] = State
        self._offsets: dict[str, int] = {}
        for offset, source in _batches(self.module.lines, 1 if self.traced else LINES_IN_A_BATCH):
            self._offsets[file := f"<rules {offset}>"] = offset
            if self.traced:  # An example or a view runs few of the functions of a large rulebook.
                _define_lazily(source, file, self.names)
            else:
                exec(compile(source, file, "exec"), self.names)
        self.formulas: list[Formula] = [self.names.get(name, _unbuilt) for name in tables.formulas]
        self.runs: list[Callable[[State, Frame], Frame | None]] = [
            self.names[f"b{run.number}"] for run in self.module.runs
        ]
        self.names |= {f"COLUMN{n}": column.cells for n, column in enumerate(program.columns)}
        self.names |= {
            f"TABLE{table}": frozenset(n for n, x in enumerate(program.faces) if x.table == table)
            for table in range(len(program.tables))
        }
        self.names |= {kind.__name__: kind for kind in (Cause, Escaped, Fault, GameOver)}
        self.names |= {f.__name__: f for f in (bare, close_phase, last_few, position, without)}
        self.names |= {f.__name__: f for f in (go_deep, one_deeper, readers_of)}
        branches = [self.names[name] for name in tables.branches]
        self.routines = Routines(self.names["game"], self.runs, branches)
        self.names["attempt"] = self.attempt
        self.reach = Reach(tables.marks)
        self.names |= {"reach": self.reach.reach, "reading": self.reach.reading}

        blank = new_state(layout, 0)
        blank.trace = Trace(program.players) if self.traced else None
        matchers = Matchers(layout, tables, self.formulas, blank)
        self.bearers, groups = Bearers(layout), Groups(layout, matchers)
        moves, durations = (TracedMoves, TracedDurations) if self.traced else (Moves, Durations)
        self.hooks = Hooks(layout, tables, self.bearers, self.formulas)
        self.narrator = (Witness if tables.weighings else Narrator)(compiled, self.attempt)
        self.secrets = Secrets(layout)
        self.provenance = Provenance(compiled, self.attempt, self.run, GameOver)
        self.provide(lists, Seating(layout), self.bearers, groups, self.hooks)
        self.provide(moves(layout, self.bearers, groups), self.narrator, self.provenance)
        self.provide(durations(layout, self.bearers, self.formulas, tables.track_conditions))
        self.provide(Branches(compiled, self.provenance))
        self.picker = Picker(layout, tables, self.formulas, matchers)
        self.scorer = Scorer(layout, tables, self.formulas, self.names["sheet"])
        self.provide(matchers, self.picker, Texts(program, tables.comparings))

    def provide(self, *parts: object) -> None:
        """Lets generated code call the public functions of each part."""
        for part in parts:
            for name in dir(part):
                if name[0].islower() and callable(member := getattr(part, name)):
                    self.names[name] = member

    def run(self, function: str, state: State, *arguments: object) -> Any:
        """Calls a generated function, which must ask nothing of these arguments."""
        if function not in self.module.pausing:
            return self.names[function](state, *arguments)
        frame = self.names[function](state, None, *arguments)
        while frame is not None:
            frame = self.runs[frame[0]](state, frame)
        return state.value

    def attempt(self, state: State, formula: int, captured: Values) -> Any:
        """Reads what only the traced build reads, so it must leave play as it finds it."""
        trace = trace_of(state)
        steps, toll, state.steps = state.steps, state.toll, trace.steps
        try:
            return self.formulas[formula](state, captured)
        except PLAY_ERRORS as error:
            trace.slips = trace.slips.plus(self.fault(error))
            return None
        finally:
            trace.steps, state.steps, state.toll = max(0, state.steps), steps, toll

    def invariant_holds(self, state: State, number: int) -> bool:
        """Raises Fault if that `always` cannot be read. It leaves the game's own steps unspent."""
        try:
            return self.scorer.invariant_holds(state, number)
        except PLAY_ERRORS as error:
            raise self.fault(error) from None

    def fault(self, error: BaseException) -> Fault:
        """The error as a fault with the rulebook's lines. One of the engine's own goes on up."""
        names, spans, innermost_is_rule = list[str](), list[Span](), False
        frames, step = list[FrameType](), error.__traceback__
        while step is not None:
            code = step.tb_frame.f_code
            innermost_is_rule = code.co_filename in self._offsets
            if innermost_is_rule:
                names.append(code.co_qualname)
                frames.append(step.tb_frame)
                spans += self.module.spans[self._offsets[code.co_filename] + step.tb_lineno - 1]
            step = step.tb_next
        fault = error if isinstance(error, Fault) else _as_fault(error, names, innermost_is_rule)
        is_pure = all(name.startswith(_PURE) for name in names[-MAX_SPANS:])
        if fault.cause is Cause.ENDLESS and (
            (fault.is_too_deep() and is_pure) or _goes_in_a_circle(frames)
        ):
            fault = Fault(Cause.CIRCULAR)
        by_line: dict[tuple[str, int], Span] = {}
        for span in (*fault.spans, *reversed(spans)):
            if span.is_written:
                by_line.setdefault((span.file, span.line), span)
        fault.spans = tuple(by_line.values())[:MAX_SPANS]
        return fault.with_traceback(None)

    def excuse(self, error: BaseException) -> None:
        """Passes over a fault of the rulebook. An error of the engine's own goes on up."""
        self.fault(error)


def _define_lazily(source: str, file: str, names: dict[str, Any]) -> None:
    """Defines the one function of `source`, which takes on its real code when first called."""

    def load() -> FunctionType:
        defined: dict[str, Any] = {}
        exec(compile(source, file, "exec"), names, defined)
        function.__code__ = defined[name].__code__
        return function

    name = source[len("def ") : source.index("(")]
    names[name] = function = FunctionType(_first_call.__code__, names, name)
    function.__kwdefaults__ = {"load": load}


def _first_call(*arguments: Any, load: Callable[[], FunctionType]) -> Any:
    return load()(*arguments)


def _batches(lines: Sequence[str], size: int) -> Iterator[tuple[int, str]]:
    """Whole functions, each batch after the number of lines that come before it."""
    start = 0
    for number, line in enumerate(lines):
        if number - start >= size and line.startswith("def "):
            yield start, "\n".join(lines[start:number])
            start = number
    yield start, "\n".join(lines[start:])


def _goes_in_a_circle(frames: Sequence[FrameType]) -> bool:
    """Whether a value is being worked out inside itself, with the same arguments.

    Values change nothing, so that would never end. `frames` are those of generated code.
    """
    calls: list[object] = []
    for frame in frames:
        code = frame.f_code
        if code.co_name.startswith(_IN_EVERY_CIRCLE) and len(calls) < MAX_COMPARED:
            arguments = map(frame.f_locals.get, code.co_varnames[1 : code.co_argcount])
            if (call := (code.co_name, *arguments)) in calls:
                return True
            calls.append(call)
    return False


def _as_fault(error: BaseException, names: Sequence[str], in_rule: bool) -> Fault:
    if isinstance(error, RecursionError):
        return Fault(Cause.ENDLESS, (True,))
    if __import__("os").environ.get("STRICT"):
        raise AssertionError("unchecked") from error
    if isinstance(error, TypeError) and "NoneType" in str(error):
        return Fault(Cause.NONE)
    if isinstance(error, IndexError) and in_rule:
        return Fault(Cause.EMPTY)
    if isinstance(error, ZeroDivisionError) and in_rule:
        return Fault(Cause.DIVISION)
    raise error


def _unbuilt(state: State, captured: Values) -> Any:
    raise AssertionError("only the traced build has this formula")
