"""Checks `let`, `=`, `+=` and `-=`, which change locals and tracks."""

from collections.abc import Callable

from attrs import evolve

from dsl import syntax, typed
from dsl.checker.conversions import common_type, convert
from dsl.checker.dispatch import block, infer, lower
from dsl.checker.expressions.operators import without
from dsl.checker.scope import CheckScope
from dsl.checker.statements.routines import outcome
from dsl.checker.types import is_open, is_unknown, unify, unify_items
from dsl.diagnostics.catalogue import nouns
from dsl.typed import NUMBER, Change, Expression, Op, Statement, Type


class _TypeFoundError(Exception):
    """Ends a trial check, once an assignment to a watched local shows its type."""

    def __init__(self, local: typed.Local, type_: Type) -> None:
        self.local = local
        self.type = type_


def for_each_track(
    subject: Expression, change: Callable[[typed.ReadTrack], Statement], scope: CheckScope
) -> Statement | None:
    """Applies `change` to the track that `subject` reads, or to each, as in `players.bid`."""
    if isinstance(subject, typed.ReadTrack):
        return change(subject)
    if isinstance(subject, typed.Query) and subject.over in (typed.Over.EACH, typed.Over.JOINED):
        inner = for_each_track(subject.body, change, scope)
        return inner and typed.ForEach(
            subject.item, subject.items, (inner,), at_once=True, **scope.at(inner)
        )
    return None


@lower.register
def _let(node: syntax.Let, scope: CheckScope) -> list[Statement]:
    before, value = outcome(node.value, scope)
    type_ = common_type([value], scope)
    if is_open(type_) or type_ == typed.ZONE:
        type_ = _type_from_later_lines(node, type_, scope)
        if is_unknown(type_):
            scope.context.untyped_names.append((node.name, "missing-sort.let"))
    local = scope.names[node.name.text] = scope.context.local(node.name.text, type_)
    scope.changeable |= {local}
    return [*before, typed.Let(local, convert(value, type_, scope), **scope.at(node))]


def _type_from_later_lines(node: syntax.Let, type_: Type, scope: CheckScope) -> Type:
    """Infers the type of `let best = none` or `let pool = hand` from its first assignment."""
    known = scope.context.let_types
    if node.span in known:
        return known[node.span]
    changes = (line for line in syntax.walk(*scope.following) if isinstance(line, syntax.Assign))
    if any(change.target == node.name for change in changes):
        local = scope.context.local(node.name.text, type_)
        trial = evolve(
            scope.seeing([local]),
            muted=True,
            returned=None,
            watched=scope.watched | {local},
            changeable=scope.changeable | {local},
        )
        try:
            block(scope.following, trial)
        except _TypeFoundError as found:
            if found.local != local:
                raise
            type_ = found.type
        else:
            type_ = typed.UNKNOWN if is_open(type_) else type_
    known[node.span] = type_
    return type_


@lower.register
def _assign(node: syntax.Assign, scope: CheckScope) -> list[Statement]:
    target = infer(node.target, scope)
    if isinstance(target, typed.Read) and isinstance(node.target, syntax.Name):
        return _assign_local(target.local, node, scope)
    if isinstance(target, typed.Operation) and target.op is Op.CLOCK:
        before, value = outcome(node.value, scope, NUMBER)
        return [*before, typed.SetClock(_updated(target, node, value, scope), **scope.at(node))]

    track = target
    while isinstance(track, typed.Query):
        track = track.body
    before, value = outcome(node.value, scope, track.type)
    change = for_each_track(target, lambda track: _change(track, node, value, scope), scope)
    if change is None and not is_unknown(target.type):
        what = {typed.ReadColumn: ".column", typed.CallValue: ".value", typed.ZoneOf: ".zone"}
        key = "read-only" + what.get(type(track), "")
        scope.fault(node.target, key, what=scope.context.quote(node.target))
    return [*before, change] if change else []


def _assign_local(local: typed.Local, node: syntax.Assign, scope: CheckScope) -> list[Statement]:
    if local in (scope.sealed or ()):
        scope.fault(node.target, "not-in-together.change", name=local.name)
    elif local not in scope.changeable:
        scope.fault(node.target, "read-only.name", what=scope.context.quote(node.target))
    target = scope.read(node.target, local)
    if node.operator == "-=" and local.type.item is not None and local not in scope.watched:
        return [typed.Let(local, without(node, target, node.value, scope), **scope.at(node))]
    before, value = outcome(node.value, scope, local.type)
    if local in scope.watched:
        _raise_if_type_found(local, node.operator, common_type([value], scope))
    return [*before, typed.Let(local, _updated(target, node, value, scope), **scope.at(node))]


def _raise_if_type_found(local: typed.Local, operator: str, given: Type) -> None:
    if is_open(given) or is_unknown(given):
        return
    if operator == "=":
        raise _TypeFoundError(local, unify(local.type, given) or local.type)
    if item := unify_items(local.type, given):
        raise _TypeFoundError(local, typed.list_of(item))


def _updated(
    target: Expression, node: syntax.Assign, value: Expression, scope: CheckScope
) -> Expression:
    """The new value of a local, or of the clock."""
    if node.operator != "=" and not _can_add_to(target, scope):
        return scope.unknown(node)
    value = convert(value, target.type, scope)
    if node.operator == "=":
        return value
    op = Op.JOIN if target.type.item else Op.ADD if node.operator == "+=" else Op.SUBTRACT
    return scope.op(node, op, target.type, target, value)


def _can_add_to(target: Expression, scope: CheckScope) -> bool:
    if target.type == NUMBER or target.type.item is not None:
        return True
    if not is_unknown(target.type):
        scope.mismatch(target, NUMBER, nouns.NOUNS["number-or-list"])
    return False


def _change(
    track: typed.ReadTrack, node: syntax.Assign, value: Expression, scope: CheckScope
) -> Statement:
    change = Change.SET
    if node.operator != "=" and not _can_add_to(track, scope):
        value = scope.unknown(node)
    value = convert(value, track.type, scope)
    if node.operator != "=" and track.type.item is not None:
        change = Change.EXTEND if node.operator == "+=" else Change.REMOVE
    elif node.operator != "=":
        change = Change.ADD
        value = value if node.operator == "+=" else scope.op(value, Op.NEGATE, NUMBER, value)
    return typed.ChangeTrack(track.track, track.holder, change, value, **scope.at(node))
