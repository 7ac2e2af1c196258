"""Walks over the typed form that several lints share."""

from collections.abc import Callable, Iterable, Iterator

from dsl import typed

Branches = Callable[[typed.If], list[typed.Block]]


def statements(block: Iterable[typed.Node], taken: Branches | None = None) -> Iterator[typed.Node]:
    """Statements, offers and picks at any depth, in order. `taken` picks the branches of an If."""
    for node in block:
        yield node
        if taken and isinstance(node, typed.If):
            parts: Iterable[typed.Node] = (line for branch in taken(node) for line in branch)
        else:
            parts = (x for x in typed.children(node) if not isinstance(x, typed.Expression))
        yield from statements(parts, taken)


def locals_read(*nodes: typed.Node | None) -> set[typed.Local]:
    return {node.local for node in typed.walk(*nodes) if isinstance(node, typed.Read)}


def conjuncts(test: typed.Expression | None) -> list[typed.Expression]:
    """The parts of a condition that `and` joins."""
    if isinstance(test, typed.Operation) and test.op is typed.Op.AND:
        return [part for operand in test.operands for part in conjuncts(operand)]
    return [] if test is None else [test]
