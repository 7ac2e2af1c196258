"""Writes control flow as Python's syntax trees, with the rulebook's place for each statement."""

import ast
from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial
from itertools import count, islice
from typing import Any, NamedTuple

from dsl.text.span import Span
from interpreter.compiler import flow
from interpreter.compiler.liveness import live_holders
from interpreter.compiler.looks import with_looks
from interpreter.compiler.splitting import Jump, Run, Splitter, Suspend, pausing_functions, read_by
from interpreter.compiler.trees import (
    CALLER,
    POSITION,
    UNUSED,
    Code,
    Expr,
    Name,
    S,
    TreeMaker,
    Variable,
    as_target,
    decrease,
    fn,
    increase,
    is_atom,
    is_not_none,
    plain,
    signature,
    store,
    throw,
)

MAX_INLINED = 24
MAX_INLINING_DEPTH = 2
MAX_STATEMENTS_INLINED = 50_000
"""Past this, a module is written plainly: it would take longer to compile it than to play."""

_PURE = (
    *("value", "base", "column", "modifier", "score", "formula", "filter"),
    *("key", "excepted", "beats", "unbeaten"),
)
"""How the names of the generated functions that only work out a value begin."""
_IN_EVERY_CIRCLE = ("value", "column", "key", "score", "formula")
"""Every circle of values passes through one of these."""

_LEAVING = (flow.Return, flow.Break, flow.Escape, Jump, Suspend)
_FRAME, _AT, _FAULT = Name("f"), Name("at"), Name("fault")


class Build(Enum):
    FAST = "fast"
    TRANSLATED = "translated"
    """FAST for WebAssembly. A fault gathers no lines there, since it is replayed in Python."""
    INFORMED = "informed"
    """For games between bots. It keeps knowledge in a state that has any, and writes no log."""
    TRACED = "traced"
    """Also keeps knowledge, the log and the rules that fired. It shares frames with FAST."""


_WITH_PLACES = (Build.FAST, Build.TRACED)


class Place(NamedTuple):
    """A statement of a generated function, at which a fault can arise."""

    spans: tuple[Span, ...]
    """Its own, then those of the calls that were written out to reach it."""
    function: str
    is_pure: bool


class Module:
    """One build's functions. A game or a view runs few of them, so each is written on demand."""

    def __init__(self, functions: Sequence[flow.Function], build: Build, optimise: bool) -> None:
        self.build = build
        self.definitions: dict[str, Callable[[], ast.FunctionDef]] = {}
        self.pausing = pausing_functions(functions)
        """The functions that take the caller's frame first, and give the next one to run."""
        self.runs: list[Run] = []
        """`runs[n]` is the function `b{n}`, which resumes a frame."""
        self.live: list[tuple[int, ...]] = []
        """In the informed build: for each run, the holders that its frame keeps."""
        self.places: dict[int, Place] = {}
        self.place_numbers = count()
        self.statements = 0
        may_inline = functions if optimise and build is not Build.TRACED else ()
        self.small = {f.name: f for f in may_inline if f.name not in self.pausing and _is_small(f)}
        splitter = Splitter(self.pausing)
        for function in functions:
            is_informing = function.informs and build is Build.INFORMED
            if function.traced_only and build is not Build.TRACED and not is_informing:
                continue
            if function.name in self.pausing:
                self._add_runs(function, *splitter.split(function))
            else:
                body = function.body
                self._add(function.name, function.parameters, body, counted=function.counted)

    def source(self) -> str:
        """For people to read."""
        return "\n".join(ast.unparse(define()) for define in self.definitions.values())

    def _add_runs(self, function: flow.Function, entry: Run, runs: Sequence[Run]) -> None:
        span, parameters = function.span, function.parameters
        # Set on some paths only, but carried in a frame on all.
        unset = [flow.Line(span, None, (n,)) for n in entry.needs if n not in parameters]
        self._add(function.name, (CALLER, *parameters), [*unset, *entry.nodes], in_frames=True)
        for run in runs:
            restore = flow.Line(run.span, _FRAME, (UNUSED, CALLER, *run.needs), unpack=True)
            self._add(f"b{run.number}", (_FRAME,), [restore, *run.nodes], in_frames=True)
        self.runs += runs
        if self.build is Build.INFORMED:
            self.live += live_holders(function, entry, runs)

    def _add(
        self,
        name: str,
        parameters: tuple[Name, ...],
        body: Sequence[flow.Node],
        in_frames: bool = False,
        counted: bool = False,
    ) -> None:
        self.definitions[name] = partial(_define, self, name, parameters, body, in_frames, counted)


def _is_small(function: flow.Function) -> bool:
    """Whether it is short, has no loop, and gives its result only at its end."""
    lines = (n for n in flow.flatten(function.body) if not flow.is_only_informed(n))
    nodes = list(islice(lines, MAX_INLINED + 1))
    leaves = (flow.Return, flow.For, flow.Loop, flow.Escapable)
    ends = bool(nodes) and isinstance(function.body[-1], flow.Return)
    if any(isinstance(n, flow.Line) and n.interpreted for n in nodes):
        return False
    return ends and len(nodes) <= MAX_INLINED and not any(isinstance(n, leaves) for n in nodes[:-1])


def _define(
    module: Module,
    name: str,
    parameters: tuple[Name, ...],
    nodes: Sequence[flow.Node],
    in_frames: bool,
    counted: bool,
) -> ast.FunctionDef:
    writer = _Writer(module, name, in_frames)
    tree = writer.maker.tree
    body = writer.block([flow.depth_test(nodes[0].span), *nodes] if counted else nodes)
    handlers = []
    if writer.has_places:
        compared = [parameters] if name.startswith(_IN_EVERY_CIRCLE) else []
        leaving = tree(throw(fn.leaving(_FAULT, _AT, *compared)))
        handlers.append(ast.ExceptHandler(tree(fn.Fault), _FAULT.id, [leaving], **POSITION))
    if counted:  # A fault in a value may be passed over, so the depth is put back in any case.
        put_back = [tree(decrease(S.depth, 1))]
        body = [tree(increase(S.depth, 1)), ast.Try(body, handlers, [], put_back, **POSITION)]
    elif handlers:
        body = [ast.Try(body, handlers, [], [], **POSITION)]
    arguments = signature(each.id for each in (S, *parameters))
    arguments.args[0].annotation = tree(fn.State)
    defined = ast.FunctionDef(name, arguments, body, [], **POSITION)
    return with_looks(defined) if module.build is Build.INFORMED else defined


class _Writer:
    """Writes the statements of one function."""

    def __init__(self, module: Module, function: str, in_frames: bool) -> None:
        self._module, self._function, self._in_frames = module, function, in_frames
        self._traced = module.build is Build.TRACED
        self.maker = TreeMaker(self._traced)
        self.has_places = False
        self._out: list[ast.stmt] = []
        self._at: tuple[Span, ...] | None = None
        """The place that the variable `at` is sure to hold here."""
        self._inlining: list[Run] = []
        self._callers: tuple[Span, ...] = ()
        self._expansions = count()

    def block(self, nodes: Sequence[flow.Node]) -> list[ast.stmt]:
        outer, self._out = self._out, []
        self._write(nodes)
        written, self._out, self._at = self._out, outer, None
        self._module.statements += len(written)
        return written or [ast.Pass(**POSITION)]

    def _write(self, nodes: Sequence[flow.Node]) -> None:
        for node in nodes:
            self._node(node)
            if isinstance(node, _LEAVING) or (isinstance(node, flow.Line) and node.final):
                break

    def _tree(self, code: Code, span: Span) -> Any:
        """For the next statement. If it can raise a fault, its place is noted first."""
        calls, module = self.maker.calls, self._module
        tree, spans = self.maker.tree(code), (span, *self._callers)
        if self.maker.calls > calls and spans != self._at and module.build in _WITH_PLACES:
            self._at, self.has_places, number = spans, True, next(module.place_numbers)
            module.places[number] = Place(spans, self._function, self._function.startswith(_PURE))
            self._out.append(self.maker.tree(store(_AT, number)))
        return tree

    def _line(self, code: Code, span: Span) -> None:
        tree = self._tree(code, span)
        self._out.append(tree if isinstance(tree, ast.stmt) else ast.Expr(tree, **POSITION))

    def _return(self, code: Code, span: Span) -> None:
        self._line(Expr(ast.Return, code), span)

    def _node(self, node: flow.Node) -> None:
        span = node.span
        match node:
            case flow.Line(traced_only=True) if not self._traced:
                if node.informed is not None and self._module.build is Build.INFORMED:
                    line = flow.Line(span, node.informed)
                    self._node(flow.If(span, is_not_none(S.knowledge), [line]))
            case flow.Line(code=None, targets=()):
                pass
            case flow.Line() if node.untraced and self._module.build is Build.INFORMED:
                plainly: list[flow.Node] = [flow.Line(span, node.code)]
                self._node(flow.If(span, is_not_none(S.knowledge), plainly, [*node.untraced]))
            case flow.Line() if node.untraced and not self._traced:
                self._write(node.untraced)
            case flow.Line() if node.interpreted and self._module.build in _WITH_PLACES:
                self._write(node.interpreted)
            case flow.Line(targets=()):
                self._line(node.code, span)
            case flow.Line():
                self._line(store(node.targets if node.unpack else node.targets[0], node.code), span)
            case flow.If():
                test, at = self._tree(node.condition, span), self._at
                then, self._at = self.block(node.then), at
                otherwise = self.block(node.otherwise) if node.otherwise else []
                self._out.append(ast.If(test, then, otherwise, **POSITION))
                self._at = None
            case flow.For():
                item, items = as_target(self.maker.tree(node.item)), self._tree(node.items, span)
                self._out.append(ast.For(item, items, self._loop(node.body), [], **POSITION))
            case flow.Loop():
                forever = self.maker.tree(True)
                self._out.append(ast.While(forever, self._loop(node.body), [], **POSITION))
            case flow.Break():
                self._out.append(ast.Break(**POSITION))
            case flow.Escapable() if any(isinstance(n, flow.Escape) for n in flow.flatten([node])):
                body, escaped = self.block(node.body), self.maker.tree(fn.Escaped)
                handler = ast.ExceptHandler(escaped, None, self.block(()), **POSITION)
                self._out.append(ast.Try(body, [handler], [], [], **POSITION))
            case flow.Escapable():
                self._write(node.body)
            case flow.Escape():
                self._line(throw(fn.Escaped()), span)
            case flow.Return():
                code = (node.traced_code if self._traced else None) or node.code
                if self._in_frames:
                    self._line(store(S.value, code), span)
                self._return(CALLER if self._in_frames else code, span)
            case flow.Call() if self._can_expand(node):
                self._expand(node)
            case flow.Call():
                call = Name(node.function)(S, *node.arguments)
                self._line(store(node.result, call) if node.result else call, span)
            case Jump() if self._can_inline(node.to):
                self._inlining.append(node.to)
                self._write(node.to.nodes)
                self._inlining.pop()
            case Jump():
                self._return(_frame(node.to), span)
            case _:
                assert isinstance(node, Suspend)
                self._suspend(node.cause, _frame(node.to), span)

    def _loop(self, body: Sequence[flow.Node]) -> list[ast.stmt]:
        self._at = None
        return self.block(body)

    def _suspend(self, cause: flow.Call | flow.Ask | flow.Fork, frame: Code, span: Span) -> None:
        if isinstance(cause, flow.Call):
            self._return(Name(cause.function)(S, frame, *cause.arguments), span)
            return
        if isinstance(cause, flow.Fork):
            fork = cause.number, cause.players, cause.captured, cause.rehearses, cause.draws
            self._line(store(S.fork, fork), span)
        else:
            ask = cause.site, cause.player, cause.options, (), cause.captured
            self._line(store(S.ask, ask), span)
        self._line(store(S.frame, frame), span)
        self._return(None, span)

    def _can_expand(self, call: flow.Call) -> bool:
        has_room = self._module.statements < MAX_STATEMENTS_INLINED
        is_shallow = len(self._callers) < MAX_INLINING_DEPTH
        return call.function in self._module.small and has_room and is_shallow

    def _expand(self, call: flow.Call) -> None:
        """Writes a small function's body in place of a call, under names of its own."""
        function, maker = self._module.small[call.function], self.maker
        prefix = f"x{next(self._expansions)}_"
        *body, last = function.body
        assert isinstance(last, flow.Return)
        nodes = list(flow.flatten(function.body))
        assigned = {n for line in nodes if isinstance(line, flow.Line) for n in line.targets}
        read = {name for node in nodes for name in read_by(node)}
        names = {}
        for parameter, argument in zip(function.parameters, call.arguments, strict=True):
            if isinstance(given := plain(argument), Variable) and parameter not in assigned:
                names[parameter] = maker.name(given)
            elif parameter in read:
                self._line(store(Name(prefix + parameter.id), argument), call.span)
        result = Name(maker.name(call.result or UNUSED))
        outer = maker.rename, self._callers
        maker.rename = lambda name: names.get(name, prefix + name.id)
        self._callers = (call.span, *self._callers)
        self._write(body)
        if call.result or not is_atom(last.code):
            self._line(store(result, last.code), last.span)
        maker.rename, self._callers = outer

    def _can_inline(self, run: Run) -> bool:
        """A short run with no loop of its own is written again, to save a frame and a call."""
        if self._traced:
            return False
        if len(self._inlining) == MAX_INLINING_DEPTH or any(run is n for n in self._inlining):
            return False
        nodes = list(islice(flow.flatten(run.nodes), MAX_INLINED + 1))
        loops = any(isinstance(node, flow.For | flow.Loop) for node in nodes)
        return len(nodes) <= MAX_INLINED and not loops


def _frame(run: Run) -> Code:
    return run.number, CALLER, *run.needs
