"""One build of a compiled rulebook, loaded into Python with all that its code calls by name."""

from collections.abc import Callable, Iterator, Sequence
from types import FrameType, FunctionType
from typing import Any

from dsl.text.span import Span
from interpreter.compiler import Build, Compiled
from interpreter.engine.branches import Branches
from interpreter.engine.linking import Linked, namespace
from interpreter.engine.narrator import Narrator
from interpreter.engine.provenance import Provenance
from interpreter.engine.reach import Reach
from interpreter.engine.secrets import Secrets
from interpreter.engine.witness import Witness
from interpreter.kernel.faults import PLAY_ERRORS, Cause, Fault
from interpreter.kernel.outcome import GameOver
from interpreter.kernel.state import State, Values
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

_PURE = (
    *("value", "base", "column", "modifier", "score", "formula", "filter"),
    *("key", "excepted", "beats", "unbeaten"),
)
"""How the names of the generated functions that only work out a value begin."""
_IN_EVERY_CIRCLE = ("value", "column", "key", "score", "formula")
"""Every circle of values passes through one of these."""


class Runtime(Linked):
    def __init__(self, compiled: Compiled, build: Build) -> None:
        module, names, tables = compiled.module(build), namespace(), compiled.tables
        self.traced = build is Build.TRACED
        self._offsets: dict[str, int] = {}
        for offset, source in _batches(module.lines, 1 if self.traced else LINES_IN_A_BATCH):
            self._offsets[file := f"<rules {offset}>"] = offset
            if self.traced:  # An example or a view runs few of the functions of a large rulebook.
                _define_lazily(source, file, names)
            else:
                exec(compile(source, file, "exec"), names)
        if self.traced:
            self.moves_class, self.durations_class = TracedMoves, TracedDurations
        super().__init__(compiled, module, names)

        self.reach = Reach(tables.marks)
        names |= {"reach": self.reach.reach, "reading": self.reach.reading}
        names |= {"attempt": self.attempt, "bare": bare, "readers_of": readers_of}
        self.narrator = (Witness if tables.weighings else Narrator)(compiled, self.attempt)
        self.secrets = Secrets(compiled.layout)
        self.provenance = Provenance(compiled, self.attempt, self.run, GameOver)
        self.provide(self.narrator, self.provenance, Branches(compiled, self.provenance))
        self.provide(Texts(compiled.program, tables.comparings))

    def blank_state(self) -> State:
        blank = super().blank_state()
        blank.trace = Trace(self.compiled.program.players) if self.traced else None
        return blank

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
