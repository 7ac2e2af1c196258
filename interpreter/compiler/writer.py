"""Writes control flow as Python source, with the rulebook's place for each line."""

import re
from collections.abc import Callable, Sequence
from enum import Enum
from itertools import islice
from typing import NamedTuple

from attrs import Factory, define

from dsl.text.span import Span
from interpreter.compiler import flow
from interpreter.compiler.depths import TEST_DEPTH
from interpreter.compiler.flow import as_tuple
from interpreter.compiler.splitting import Jump, Run, Splitter, Suspend, code_of, pausing_functions

MAX_INLINED = 24
MAX_INLINING_DEPTH = 2
MAX_LINES_INLINED = 50_000
"""Past this, a module is written plainly: Python would take longer to compile it than to play."""

_PURE = (
    *("value", "base", "column", "modifier", "score", "formula", "filter"),
    *("key", "excepted", "beats", "unbeaten"),
)
"""How the names of the generated functions that only work out a value begin."""
_IN_EVERY_CIRCLE = ("value", "column", "key", "score", "formula")
"""Every circle of values passes through one of these."""

_LEAVING = (flow.Return, flow.Break, flow.Escape, Jump, Suspend)


class Build(Enum):
    FAST = "fast"
    TRANSLATED = "translated"
    """FAST for WebAssembly. A fault gathers no lines there, since it is replayed in Python."""
    TRACED = "traced"
    """Also keeps knowledge, the log and the rules that fired. It shares frames with FAST."""


class Place(NamedTuple):
    """A line of a generated function, at which a fault can arise."""

    spans: tuple[Span, ...]
    """Its own, then those of the calls that were written out to reach it."""
    function: str
    is_pure: bool


@define
class Module:
    """`runs[n]` is the function `b{n}`, which resumes a frame."""

    lines: list[str] = Factory(list)
    places: list[Place] = Factory(list)
    runs: list[Run] = Factory(list)
    pausing: set[str] = Factory(set)
    """The functions that take the caller's frame first, and give the next one to run."""


def write(functions: Sequence[flow.Function], build: Build, optimise: bool) -> Module:
    writer = _Writer(build, pausing_functions(functions))
    if optimise and build is not Build.TRACED:
        writer.small = {
            f.name: f for f in functions if f.name not in writer.pausing and _is_small(f)
        }
    splitter = Splitter(writer.pausing)
    for function in functions:
        if function.traced_only and build is not Build.TRACED:
            continue
        if len(writer.module.lines) > MAX_LINES_INLINED:
            writer.small = {}
        if function.name in writer.pausing:
            writer.split_function(function, *splitter.split(function))
        elif function.counted:
            writer.define_counted(function)
        else:
            writer.define(function.name, function.parameters, function.body, function.span)
    return writer.module


def _is_small(function: flow.Function) -> bool:
    """Whether it is short, has no loop, and gives its result only at its end."""
    nodes = list(islice(flow.flatten(function.body), MAX_INLINED + 1))
    leaves = (flow.Return, flow.For, flow.Loop, flow.Escapable)
    ends = bool(nodes) and isinstance(function.body[-1], flow.Return)
    return ends and len(nodes) <= MAX_INLINED and not any(isinstance(n, leaves) for n in nodes[:-1])


class _Writer:
    def __init__(self, build: Build, pausing: set[str]) -> None:
        self.module = Module(pausing=pausing)
        self.pausing = pausing
        self._build = build
        self._in_frames = False
        self._function = ""
        self._at: tuple[Span, ...] | None = None
        """The place that the variable `at` is sure to hold here."""
        self._inlining: list[Run] = []
        self.small: dict[str, flow.Function] = {}
        self._callers: tuple[Span, ...] = ()
        self._rename: Callable[[str], str] | None = None

    def define(
        self,
        name: str,
        parameters: Sequence[str],
        body: Sequence[flow.Node],
        span: Span,
        counted: bool = False,
    ) -> None:
        lines, places = self.module.lines, self.module.places
        lines.append(f"def {name}({', '.join(('s: State', *parameters))}):")
        start, first, self._function, self._at = len(lines), len(places), name, None
        self._block(body, 2, span)
        ends = [" finally: s.depth -= 1"] * counted
        if len(places) > first:
            arguments = (as_tuple(parameters),) if name.startswith(_IN_EVERY_CIRCLE) else ()
            left = ", ".join(("fault", "at", *arguments))
            ends.insert(0, f" except Fault as fault: raise leaving({left})")
        if ends:
            lines[start:start] = [*[" s.depth += 1"] * counted, " try:"]
            lines += ends

    def define_counted(self, function: flow.Function) -> None:
        """A fault in a value may be passed over, so the depth is put back whatever happens."""
        body = [flow.Line(function.span, TEST_DEPTH), *function.body]
        self.define(function.name, function.parameters, body, function.span, counted=True)

    def split_function(self, function: flow.Function, entry: Run, runs: Sequence[Run]) -> None:
        span = function.span
        self._in_frames = True
        # Set on some paths only, but carried in a frame on all.
        unset = [flow.Line(span, "None", (n,)) for n in entry.needs if n not in function.parameters]
        self.define(function.name, ("k", *function.parameters), [*unset, *entry.nodes], span)
        for run in runs:
            restore = flow.Line(run.span, "f", ("_", "k", *run.needs), unpack=True)
            self.define(f"b{run.number}", ("f",), [restore, *run.nodes], run.span)
        self.module.runs += runs
        self._in_frames = False

    def _put(self, depth: int, code: str, span: Span) -> None:
        code = code if self._build is Build.TRACED else flow.untraced(code)
        spans = (span, *reversed(self._callers))
        can_fault = re.search(r"\w\(", code) and not code.startswith((" ", "else"))
        if can_fault and spans != self._at and self._build is not Build.TRANSLATED:
            self._at, places = spans, self.module.places
            self.module.lines.append(" " * depth + f"at = {len(places)}")
            places.append(Place(spans, self._function, self._function.startswith(_PURE)))
        self.module.lines.append(" " * depth + self._renamed(code))

    def _renamed(self, code: str) -> str:
        return code if self._rename is None else flow.renamed(code, self._rename)

    def _expand(self, call: flow.Call, depth: int) -> None:
        """Writes a small function's body in place of a call, under names of its own."""
        function, prefix = (
            self.small[call.function],
            f"x{len(self.module.lines)}_{len(self._callers)}",
        )
        *body, last = function.body
        assert isinstance(last, flow.Return)
        assigned = {
            n for line in flow.flatten(body) if isinstance(line, flow.Line) for n in line.targets
        }
        names = {}
        for parameter, argument in zip(
            function.parameters, map(flow.untraced, call.arguments), strict=True
        ):
            if flow.variables_in(argument) == [argument] and parameter not in assigned:
                names[parameter] = self._renamed(argument)
            elif any(
                parameter in flow.variables_in(code_of(n)) for n in flow.flatten(function.body)
            ):
                self._put(depth, f"{prefix}{parameter} = {argument}", call.span)
        result = self._renamed(call.result or "")
        outer = self._rename, self._callers
        self._rename = lambda name: names.get(name, prefix + name)
        self._callers += (call.span,)
        self._block(body, depth, call.span)
        value = self._renamed(last.code)
        self._rename = None
        if result or not last.code.isalnum():
            self._put(depth, f"{result or '_'} = {value}", last.span)
        self._rename, self._callers = outer

    def _block(self, nodes: Sequence[flow.Node], depth: int, span: Span) -> None:
        written = len(self.module.lines)
        for node in nodes:
            self._node(node, depth)
            if isinstance(node, _LEAVING) or (isinstance(node, flow.Line) and node.final):
                break
        if len(self.module.lines) == written:
            self._put(depth, "pass", span)

    def _node(self, node: flow.Node, depth: int) -> None:
        def compound(header: str, body: Sequence[flow.Node]) -> None:
            self._put(depth, header, node.span)
            if not isinstance(node, flow.If) or header == "else:":
                self._at = None
            self._block(body, depth + 1, node.span)
            self._at = None

        match node:
            case flow.If():
                compound(f"if {node.condition}:", node.then)
                if node.otherwise:
                    compound("else:", node.otherwise)
            case flow.For():
                compound(f"for {node.item} in {node.items}:", node.body)
            case flow.Loop():
                compound("while True:", node.body)
            case flow.Escapable() if any(isinstance(n, flow.Escape) for n in flow.flatten([node])):
                compound("try:", node.body)
                compound("except Escaped:", ())
            case flow.Call() if (
                node.function in self.small and len(self._callers) < MAX_INLINING_DEPTH
            ):
                self._expand(node, depth)
            case Jump() if self._can_inline(node.to):
                self._inlining.append(node.to)
                self._block(node.to.nodes, depth, node.span)
                self._inlining.pop()
            case flow.Escapable():
                for inner in node.body:
                    self._node(inner, depth)
            case _:
                for code in self._simple(node):
                    self._put(depth, code, node.span)

    def _can_inline(self, run: Run) -> bool:
        """A short run with no loop of its own is written again, to save a frame and a call."""
        if self._build is Build.TRACED:
            return False
        if len(self._inlining) == MAX_INLINING_DEPTH or any(run is n for n in self._inlining):
            return False
        nodes = list(islice(flow.flatten(run.nodes), MAX_INLINED + 1))
        loops = any(isinstance(node, flow.For | flow.Loop) for node in nodes)
        return len(nodes) <= MAX_INLINED and not loops

    def _simple(self, node: flow.Node) -> list[str]:
        traced = self._build is Build.TRACED
        match node:
            case flow.Line(traced_only=True) if not traced:
                return []
            case flow.Line() if node.untraced and not traced:
                return list(node.untraced)
            case flow.Line(targets=()):
                return [node.code]
            case flow.Line():
                return [
                    f"{as_tuple(node.targets) if node.unpack else node.targets[0]} = {node.code}"
                ]
            case flow.Break():
                return ["break"]
            case flow.Escape():
                return ["raise Escaped()"]
            case flow.Return():
                code = (traced and node.traced_code) or node.code
                return [f"s.value = {code}", "return k"] if self._in_frames else [f"return {code}"]
            case flow.Call():
                call = f"{node.function}({', '.join(('s', *node.arguments))})"
                return [f"{node.result} = {call}" if node.result else call]
            case Jump():
                return [f"return {_frame(node.to)}"]
        assert isinstance(node, Suspend)
        cause, frame = node.cause, _frame(node.to)
        if isinstance(cause, flow.Call):
            return [f"return {cause.function}({', '.join(('s', frame, *cause.arguments))})"]
        if isinstance(cause, flow.Fork):
            fork = cause.number, cause.players, cause.captured, cause.rehearses, cause.draws
            return [f"s.fork = {as_tuple([*map(str, fork)])}", f"s.frame = {frame}", "return None"]
        ask = f"({cause.site}, {cause.player}, {cause.options}, (), {cause.captured})"
        return [f"s.ask = {ask}", f"s.frame = {frame}", "return None"]


def _frame(run: Run) -> str:
    return as_tuple((str(run.number), "k", *run.needs))
