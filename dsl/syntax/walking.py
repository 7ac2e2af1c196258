"""Walks a tree of attrs nodes, for both the syntax tree and the typed form."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, TypeVar

from attrs import AttrsInstance, evolve, fields

AnyNode = TypeVar("AnyNode", bound=AttrsInstance)


@cache
def _field_names(kind: Any) -> tuple[str, ...]:
    """The fields that may hold nodes: all but `id` and `span`."""
    return tuple(each.name for each in fields(kind) if each.name not in ("id", "span"))


def held_by(node: AnyNode, base: type[AnyNode]) -> list[AnyNode]:
    """The instances of `base` that `node` holds directly, in the order of its fields."""
    found: list[AnyNode] = []
    kind: Any = type(node)
    for name in _field_names(kind):
        held = getattr(node, name)
        if isinstance(held, base):
            found.append(held)
        elif isinstance(held, tuple) and held:
            found += [item for item in held if isinstance(item, base)]
    return found


def parents_first(roots: Iterable[AnyNode | None], base: type[AnyNode]) -> Iterator[AnyNode]:
    waiting = [root for root in roots if root is not None][::-1]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += held_by(node, base)[::-1]


def with_each(node: AnyNode, base: type[Any], change: Callable[[Any], Any]) -> AnyNode:
    """`node` with `change` made to each instance of `base` that it holds directly.

    In a tuple, an item may change into a list of any number of items.
    """
    changes: dict[str, Any] = {}
    kind: Any = type(node)
    for name in _field_names(kind):
        held = getattr(node, name)
        if isinstance(held, base):
            changes[name] = change(held)
        elif isinstance(held, tuple) and held and isinstance(held[0], base):
            changed = map(change, held)
            changes[name] = tuple(x for n in changed for x in (n if type(n) is list else [n]))
    whole: Any = node
    return evolve(whole, **changes) if changes else node
