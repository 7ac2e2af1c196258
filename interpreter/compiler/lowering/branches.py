"""Emits the lines that hide which branch of a secret `if` or menu ran, when it moves cards or asks.

A sample cannot run such a branch again. So the traced build records its *outline* as a step: the
same statements, less those that move cards or ask, and those that depend on them.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

from attrs import evolve

from dsl import typed
from interpreter.compiler import flow
from interpreter.compiler.lowering.concealing import readers_of, step_function
from interpreter.compiler.lowering.expressions import condition, kept
from interpreter.compiler.lowering.unit import Mode, Scope, name_of, names_of, variable_of
from interpreter.compiler.passes.secrecy import MOVING, expressions_of, leaves_early, statements
from interpreter.compiler.splitting import scan
from interpreter.compiler.trees import (
    Code,
    Expr,
    Name,
    S,
    Variable,
    equal,
    fn,
    literal,
    store,
    unwrapped,
    variables_in,
)

Emit = Callable[[typed.Statement, Scope], None]

MAX_CALLS = 30
"""An outline leaves out any further call, so that calls within calls do not multiply its size."""


@contextmanager
def secret_if(node: typed.If, scope: Scope, emit: Emit) -> Iterator[None]:
    """Goes round the code of an `if`."""
    secrecy = scope.unit.secrecy
    if scope.in_step or scope.mode is not Mode.PLAY or not secrecy.may_be_secret(node.condition):
        yield
        return
    outline = None
    if secrecy.has_outline(node):
        outline = _Outline(scope, emit, [node])
        outline.block([node])
    faces = () if leaves_early(node) else scope.unit.unseen.alternatives.get(node.id, ())
    with _recorded(scope, faces, outline, lambda: readers_of(node.condition, scope)):
        yield


def secret_exit(node: typed.Statement, scope: Scope) -> AbstractContextManager[None] | None:
    """For an `if` that may leave in secret: what goes round it and the rest of its block."""
    faces = scope.unit.unseen.alternatives.get(node.id)
    if not faces or scope.in_step or scope.mode is not Mode.PLAY or not leaves_early(node):
        return None
    assert isinstance(node, typed.If)
    return _recorded(scope, faces, None, lambda: readers_of(node.condition, scope))


def secret_hook(hook: typed.Hook, scope: Scope) -> AbstractContextManager[None]:
    """Goes round the body of a hook, whose condition may have read a secret."""
    faces, test = scope.unit.unseen.alternatives.get(hook.id, ()), hook.condition
    return _recorded(scope, faces, None, lambda: readers_of(test, scope) if test else -1)


@contextmanager
def secret_menu(
    node: typed.Choose, scope: Scope, emit: Emit, site: int, captured: Expr, answer: Expr
) -> Iterator[None]:
    """Goes round the code that acts on the answer to a menu."""
    if not node.secret or len(node.offers) < 2 or scope.mode is not Mode.PLAY:
        yield
        return
    outline = None
    if lines := scope.unit.secrecy.outlined_lines(node):
        secret = scope.unit.temporary()
        noted = fn.answered(S, site, captured, answer, True, lines)
        scope.out.add(flow.Line(node.span, noted, (secret,), traced_only=True))
        outline = _Outline(scope, emit, [node.offers[n] for n in lines])
        outline.menu(node, lines, captured, unwrapped(secret))
    faces = scope.unit.unseen.alternatives.get(node.id, ())
    with _recorded(scope, faces, outline, lambda: literal(1) << captured[0]):
        yield


@contextmanager
def _recorded(
    scope: Scope, faces: tuple[int, ...], outline: "_Outline | None", readers: Callable[[], Code]
) -> Iterator[None]:
    out = scope.out
    if not faces and outline is None:
        yield
        return
    key = scope.unit.number()
    if faces:
        out.traced(fn.may_create(S, key, faces, readers()))
    names = [] if outline is None else outline.begin(key)
    written = fn.end_branches(S, key, tuple(names))
    end = flow.Line(out.span, written, tuple(names), unpack=bool(names), traced_only=True)
    with out.aside() as nodes:
        yield
    for each in (*flow.before_exits(nodes, end, (flow.Return, flow.Break, flow.Escape)), end):
        out.add(each)


class _Outline:
    """Writes the function of the step. A routine that cannot be run again is written in place."""

    def __init__(self, scope: Scope, emit: Emit, roots: Sequence[typed.Node]) -> None:
        self._outer, self._emit, self._roots = scope, emit, roots
        self._secrecy, self._routines = scope.unit.secrecy, scope.unit.program.routines
        self._out = flow.Function("", (), scope.out.span)
        self._scope = evolve(scope, out=self._out, in_step=True, in_phase=False, fallback=None)
        self._lost: set[Hashable] = set()
        """The locals and tracks that are set by a statement that was left out."""
        self._has_moved = False
        self._calls: list[tuple[int, typed.Local | None]] = []
        self._calls_left = MAX_CALLS

    def begin(self, key: int) -> list[Variable]:
        """Emits the call that tries the step, and gives the variables that the step sets."""
        secrecy, out = self._secrecy, self._outer.out
        names = [variable_of(n) for n in sorted(secrecy.set_for_later(*self._roots) - self._lost)]
        for name in names:
            if name not in (*out.parameters, *variables_in(self._outer.fallback)):
                out.body.insert(0, flow.Line(out.span, store(name, None), traced_only=True))
        self._out.emit_return((False, *names))
        read: set[Name] = set()
        scan(self._out.body, set(), read, [])
        tracks, tells = secrecy.sets_and_tells(*self._roots)
        may_set = tuple(n for n in tracks if ("track", n) not in self._lost)
        function = step_function(self._out.body, sorted(read), self._outer)
        out.traced(fn.begin_branches(S, key, *function, may_set, tells))
        return names

    def menu(self, node: typed.Choose, lines: Sequence[int], captured: Expr, answer: Expr) -> None:
        for index in lines:
            offer, self._has_moved = node.offers[index], False
            with self._out.when(equal(answer[0], index)):
                picks = names_of(pick.local for pick in self._secrecy.picks_of(offer))
                self._out.unpack(picks, answer[1])
                if isinstance(offer, typed.ActionOffer):
                    self._call(offer.routine, [captured[0], None, None, *picks], None)
                else:
                    self.block(offer.body)

    def block(self, block: Sequence[typed.Statement]) -> None:
        for node in block:
            self._statement(node)

    def _statement(self, node: typed.Statement) -> None:
        out, scope, secrecy = self._out, self._scope, self._secrecy
        leaves = any(isinstance(n, typed.Return | typed.Stop) for n in statements(node))
        if secrecy.is_repeatable(node) and not leaves and self._is_sound(*secrecy.reached(node)):
            self._emit(node, scope)
            return
        match node if self._is_sound(node) else None:
            case typed.If() as test:
                had_moved = self._has_moved
                with out.when(condition(test.condition, scope)):
                    self.block(test.then)
                has_moved, self._has_moved = self._has_moved, had_moved
                with out.otherwise():
                    self.block(test.otherwise)
                self._has_moved |= has_moved
            case typed.Acting() as acting:
                out.assign(name_of(acting.me), kept(acting.player, scope))
                self.block(acting.body)
            case typed.ForEach() as loop if not leaves:
                with out.each(name_of(loop.item), kept(loop.items, scope)):
                    out.charge()
                    self.block(loop.body)
            case typed.Call() as call:
                self._call(call.routine, [kept(n, scope) for n in call.arguments], call.result)
            case typed.Return(value=value) if self._calls:
                if value is not None and (result := self._calls[-1][1]) is not None:
                    out.assign(name_of(result), kept(value, scope))
                out.add(flow.Escape(node.span))
            case _:
                self._leave_out(*secrecy.reached(node))

    def _call(self, number: int, arguments: Sequence[Code], result: typed.Local | None) -> None:
        routine, facts = self._routines[number], self._scope.unit.facts
        self._lost.update([] if result is None or routine.result else [result.number])
        if self._calls_left == 0 or any(number == running for running, _ in self._calls):
            self._lost.update([] if result is None else [result.number])
            self._leave_out(*self._secrecy.reached(routine))
            return
        if result is not None:
            self._out.assign(name_of(result), None)
        self._out.unpack(names_of(routine.parameters), tuple(arguments))
        self._calls_left -= 1
        self._calls.append((number, result))
        with self._out.block(flow.Escapable(routine.span)):
            self.block(routine.body)
        self._calls.pop()
        if hooks := [self._scope.unit.program.hooks[n] for n in facts.hooks(number)]:
            self._leave_out(*self._secrecy.reached(*hooks))

    def _is_sound(self, *nodes: typed.Node) -> bool:
        """Whether they read nothing that a statement that was left out may have changed."""
        read = [each for node in nodes for each in expressions_of(node)]
        reads_zone = self._has_moved and any(isinstance(n, typed.ZoneOf) for n in typed.walk(*read))
        return not reads_zone and self._lost.isdisjoint(self._secrecy.reads(read))

    def _leave_out(self, *nodes: typed.Node) -> None:
        self._lost.update(self._secrecy.targets(nodes, None))
        for node in nodes:
            match node:
                case typed.Pick(local=local) | typed.Create(made=typed.Local() as local):
                    self._lost.add(local.number)
                case typed.ChangeTrack():
                    self._lost.add(("track", node.track))
                case typed.Return() if self._calls and (result := self._calls[-1][1]):
                    self._lost.add(result.number)
            self._has_moved |= isinstance(node, MOVING)
