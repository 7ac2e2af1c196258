"""Emits the lines that hide which way a secret test, menu or hook went.

A sample cannot run a region again if it moves cards or asks. So the traced build records the
region's *outline* as a step, and at the region's end makes a secret of all that it could set.
"""

import ast
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from dsl import typed
from dsl.text.span import NOWHERE
from dsl.typed import Moment
from interpreter.compiler import flow
from interpreter.compiler.lowering.concealing import readers_of, step_function, traced_value
from interpreter.compiler.lowering.doubting import doubt
from interpreter.compiler.lowering.effects import traced_effect
from interpreter.compiler.lowering.expressions import kept
from interpreter.compiler.lowering.outlines import Emit, Hooking, Outline, declare, names_set
from interpreter.compiler.lowering.unit import Mode, Scope, names_of
from interpreter.compiler.passes.branching import End
from interpreter.compiler.passes.walks import leaves_early
from interpreter.compiler.trees import (
    CALLER,
    Code,
    Expr,
    Name,
    S,
    compare,
    fn,
    listed,
    literal,
    unwrapped,
)

_EXITS = (flow.Return, flow.Break, flow.Escape)


def _is_hiding(scope: Scope) -> bool:
    return not scope.in_step and scope.mode is not Mode.BARE


def _traced(value: Code, scope: Scope) -> Name:
    name = scope.unit.temporary()
    scope.out.add(flow.Line(scope.out.span, value, (name,), traced_only=True))
    return name


def checkpoint(key: int | None, scope: Scope) -> None:
    """It is a call that can pause, so that the rest of the game is there as a frame."""

    def write(inner: Scope) -> None:
        inner.out.resumable = True
        inner.out.traced(fn.note_checkpoint(S, inner.out.parameters[0], CALLER))

    if key is not None and scope.mode is Mode.PLAY and not scope.in_step:
        name = scope.unit.function("checkpoint", [scope.unit.temporary()], NOWHERE, write)
        scope.out.call(name, [key])


@contextmanager
def secret_if(node: typed.If, scope: Scope, emit: Emit) -> Iterator[None]:
    """Goes round the code of an `if`."""
    unit, out = scope.unit, scope.out
    if not _is_hiding(scope) or not unit.secrecy.may_be_secret(node.condition):
        yield
        return
    region = unit.branching.regions.get(id(node))
    if region:
        for_itself = region.needs_outline or not region.is_telling or region.checkpoint is not None
        test = _traced(traced_value(node.condition, scope, for_itself), scope)
        Outline(scope, emit, region).of_test(node, test)
        doubt(scope, [node.condition], kept(node.condition, scope), region)
    elif id(node) in unit.branching.shown and unit.secrecy.reads_held_secret(node.condition):
        out.traced(fn.make_known(S, traced_value(node.condition, scope), -1))
    faces = () if leaves_early(node) else unit.unseen.alternatives.get(node.id, ())
    with _creating(scope, faces, lambda: readers_of(node.condition, scope)):
        yield


def secret_exit(node: typed.Statement, scope: Scope) -> AbstractContextManager[None] | None:
    """For an `if` that may leave in secret: what goes round it and the rest of its block."""
    faces = scope.unit.unseen.alternatives.get(node.id)
    if not faces or scope.in_step or not leaves_early(node):
        return None
    assert isinstance(node, typed.If)
    return _creating(scope, faces, lambda: readers_of(node.condition, scope))


def secret_hook(hook: typed.Hook, scope: Scope) -> AbstractContextManager[None]:
    """Goes round the body of a hook, whose condition may have read a secret."""

    def readers() -> Code:
        tested = readers_of(hook.condition, scope) if hook.condition else literal(-1)
        return Expr(ast.BinOp, fn.knowers(S, scope.bearer), ast.BitAnd(), tested)

    return _creating(scope, scope.unit.unseen.alternatives.get(hook.id, ()), readers)


@contextmanager
def secret_hooks(hooking: Hooking, scope: Scope, emit: Emit) -> Iterator[None]:
    """Goes round the hooks of one moment. Their test is which of them apply."""
    unit, out, arguments = scope.unit, scope.out, hooking.arguments
    region = unit.branching.regions.get((hooking.routine, hooking.moment))
    if region is None:
        yield
        return
    checkpoint(region.checkpoint, scope)
    turn = Name("j")
    is_hidden = compare(turn[0], ast.In, region.lines)
    verdicts = listed(fn.applies(S, turn, arguments), (turn, hooking.turns()), only_if=[is_hidden])
    function = step_function([flow.Return(out.span, (False, verdicts))], [arguments], scope)
    test = _traced(fn.secret_of(S, *function, looks=True), scope)
    Outline(scope, emit, region).of_hooks(hooking, test)
    doubt(
        scope,
        [n for line in region.lines if (n := unit.program.hooks[line].condition)],
        verdicts,
        region,
    )
    parameters = tuple(names_of(unit.program.routines[hooking.routine].parameters))
    is_changed = hooking.moment is Moment.BEFORE and region.end.locals
    with ending_regions(region.end, scope):
        yield
        if is_changed:
            out.add(flow.Line(out.span, arguments, parameters, unpack=True, traced_only=True))
    if is_changed:
        out.add(flow.Line(out.span, parameters, (arguments,), traced_only=True))


@contextmanager
def secret_menu(
    node: typed.Choose, scope: Scope, emit: Emit, site: int, captured: Expr, answer: Expr
) -> Iterator[None]:
    """Goes round the code that acts on the answer to a menu."""
    region = scope.unit.branching.regions.get(id(node))
    if region and (node.secret or scope.mode is Mode.BRANCH):
        secret = _traced(fn.answered(S, site, captured, answer, True, region.lines), scope)
        Outline(scope, emit, region).of_menu(node, captured, unwrapped(secret), secret)
        doubt(scope, [], answer, region)
    faces = scope.unit.unseen.alternatives.get(node.id, ())
    with _creating(scope, faces, lambda: literal(1) << captured[0]):
        yield


@contextmanager
def ending_regions(end: End | None, scope: Scope) -> Iterator[None]:
    """Goes round the code after which, by any way out, those regions have ended."""
    unit, out = scope.unit, scope.out
    if end is None or not _is_hiding(scope):
        yield
        return
    names = names_set(end, scope)
    declare(names, scope)
    landing = traced_effect(unit, fn.hide_tracks, 1) if scope.mode is Mode.BRANCH else None
    with out.aside() as nodes:
        yield
    if end.gives:
        for node in flow.flatten(nodes := [*nodes, flow.Return(out.span, scope.fallback)]):
            if isinstance(node, flow.Return):
                given = (node.traced_code or node.code,)
                node.traced_code = fn.end_regions(S, end.key, given, landing)[0]
    else:
        ended = fn.end_regions(S, end.key, tuple(names), landing)
        line = flow.Line(out.span, ended, tuple(names), unpack=bool(names), traced_only=True)
        doubted = fn.end_region_doubts(S, end.key)
        for each in line, flow.Line(out.span, None, traced_only=True, informed=doubted):
            nodes = [*flow.before_exits(nodes, each, _EXITS), each]
    for node in nodes:
        out.add(node)


@contextmanager
def _creating(scope: Scope, faces: tuple[int, ...], readers: Callable[[], Code]) -> Iterator[None]:
    """Goes round a secret branch in which, or in place of which, those faces may be created."""
    out = scope.out
    if not faces or scope.mode is not Mode.PLAY:
        yield
        return
    key = scope.unit.number()
    out.traced(fn.may_create(S, key, faces, readers()))
    end = flow.Line(out.span, fn.end_creating(S, key), traced_only=True)
    with out.aside() as nodes:
        yield
    for each in (*flow.before_exits(nodes, end, _EXITS), end):
        out.add(each)
