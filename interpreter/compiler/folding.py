"""A typed form in, the same rules out, less all that its settings rule out."""

import operator
from collections.abc import Callable
from typing import Any, TypeVar

from attrs import evolve, fields

from dsl import typed
from dsl.typed import Op

AnyNode = TypeVar("AnyNode", bound=typed.Node)

_ON_CONSTANTS: dict[Op, Callable[..., Any]] = {
    Op.EQUAL: operator.eq,
    Op.NOT_EQUAL: operator.ne,
    Op.LESS: operator.lt,
    Op.AT_MOST: operator.le,
    Op.GREATER: operator.gt,
    Op.AT_LEAST: operator.ge,
    Op.NOT: operator.not_,
    Op.CONTAINS: operator.contains,
    Op.LIST: lambda *items: items,
}
_NEVER_NONE = frozenset({Op.LESS, Op.AT_MOST, Op.GREATER, Op.AT_LEAST, Op.CONTAINS})
_CONDITIONAL_RULES = (typed.Hook, typed.Modifier, typed.Ignore, typed.Ending, typed.Display)


def fold(program: typed.Program) -> typed.Program:
    changes = {
        field.name: _fold_all(getattr(program, field.name))
        for field in fields(typed.Program)
        if field.name not in ("faces", "columns", "tables", "texts", "words")
    }
    return evolve(program, **changes)


def _fold_all(held: Any) -> Any:
    if isinstance(held, typed.Node):
        return _fold(held)
    if not (isinstance(held, tuple) and held and isinstance(held[0], typed.Node)):
        return held
    kept: list[typed.Node] = []
    for node in held:
        if isinstance(node, typed.If) and isinstance(test := _fold(node.condition), typed.Constant):
            kept += _fold_all(node.then if test.value else node.otherwise)
        elif not _is_dead(folded := _fold(node)):
            kept.append(folded)
    unchanged = len(kept) == len(held) and all(map(operator.is_, kept, held))
    return held if unchanged else tuple(kept)


def _is_dead(node: typed.Node) -> bool:
    if isinstance(node, typed.Requirement):
        return isinstance(node.condition, typed.Constant) and bool(node.condition.value)
    if isinstance(node, _CONDITIONAL_RULES):
        return isinstance(node.condition, typed.Constant) and not node.condition.value
    return False


def _fold(node: AnyNode) -> Any:
    if isinstance(node, typed.Constant | typed.Read):
        return node
    changes = {}
    for field in fields(type(node)):
        held = getattr(node, field.name)
        if (folded := _fold_all(held)) is not held:
            changes[field.name] = folded
    rebuilt = evolve(node, **changes) if changes else node
    return _operation(rebuilt) if isinstance(rebuilt, typed.Operation) else rebuilt


def _operation(node: typed.Operation) -> typed.Expression:
    def constant(value: typed.Value) -> typed.Constant:
        return typed.Constant(value, type=node.type, id=node.id, span=node.span)

    operands = node.operands
    known = [operand.value for operand in operands if isinstance(operand, typed.Constant)]
    if node.op in _ON_CONSTANTS and len(known) == len(operands):
        faulty = node.op in _NEVER_NONE and None in known
        return node if faulty else constant(_ON_CONSTANTS[node.op](*known))
    if node.op is Op.IF and isinstance(operands[0], typed.Constant):
        return operands[1] if operands[0].value else operands[2]
    if node.op in (Op.AND, Op.OR) and known:
        decisive = node.op is Op.OR
        if any(bool(value) == decisive for value in known):
            return constant(decisive)
        rest = tuple(operand for operand in operands if not isinstance(operand, typed.Constant))
        if len(rest) > 1:
            return evolve(node, operands=rest)
        return rest[0] if rest else constant(not decisive)
    return node
