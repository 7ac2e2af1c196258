"""Rebuilds pieces of the typed form, for the passes that simplify it."""

import operator
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

from attrs import evolve, fields

from dsl import typed

AnyNode = TypeVar("AnyNode", bound=typed.Node)


@cache
def _field_names(kind: Any) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind) if field.name not in ("id", "span", "type"))


def rebuilt(node: AnyNode, replace: Callable[[Any], Any]) -> AnyNode:
    """`node` with `replace` applied to each field that holds a node, or a tuple of them."""
    changes = {}
    kind: Any = type(node)
    for name in _field_names(kind):
        held = getattr(node, name)
        if isinstance(held, tuple) and held and isinstance(held[0], typed.Node):
            new = replace(held)
            if len(new) != len(held) or not all(map(operator.is_, new, held)):
                changes[name] = new
        elif isinstance(held, typed.Node) and (new := replace(held)) is not held:
            changes[name] = new
    return evolve(node, **changes) if changes else node


def with_children(node: AnyNode, replace: Callable[[Any], typed.Node]) -> AnyNode:
    return rebuilt(
        node, lambda held: tuple(map(replace, held)) if isinstance(held, tuple) else replace(held)
    )


def _parts_of(program: typed.Program) -> Iterator[tuple[str, Any]]:
    """The fields that hold rules, and not only data."""
    for field in fields(typed.Program):
        held = getattr(program, field.name)
        first = held[0] if isinstance(held, tuple) and held else held
        if isinstance(first, typed.Node) and field.name not in ("faces", "columns", "tables"):
            yield field.name, held


def roots_of(program: typed.Program) -> Iterator[typed.Node]:
    for _, held in _parts_of(program):
        yield from held if isinstance(held, tuple) else (held,)


def rewritten(
    program: typed.Program, rewrite: Callable[[typed.Node, typed.Node], typed.Node]
) -> typed.Program:
    """`rewrite` is given each node, and the same node with its parts already rewritten."""

    def visit(held: Any) -> Any:
        if isinstance(held, tuple):
            return tuple(map(visit, held))
        if isinstance(held, typed.Constant | typed.Read):
            return held
        return rewrite(held, rebuilt(held, visit))

    return evolve(program, **{name: visit(held) for name, held in _parts_of(program)})


def substituted(node: typed.Expression, values: Mapping[int, typed.Expression]) -> typed.Expression:
    """`node` with those expressions in place of the locals of those numbers."""
    if isinstance(node, typed.Read):
        return values.get(node.local.number, node)
    return with_children(node, lambda child: substituted(child, values))


def place_like(node: typed.Node) -> dict[str, Any]:
    """The keyword arguments that give a new node the id and the span of this one."""
    return {"id": node.id, "span": node.span}


def read_of(local: typed.Local, like: typed.Node) -> typed.Read:
    return typed.Read(local, type=local.type, id=like.id, span=like.span)


def operation(op: typed.Op, *operands: typed.Expression, like: typed.Expression) -> typed.Operation:
    return typed.Operation(op, operands, type=like.type, id=like.id, span=like.span)


def size_of(node: typed.Node) -> int:
    return sum(1 for _ in typed.walk(node))
