"""A tree of attrs nodes in, its nodes out. The syntax tree and the typed form both walk so."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, TypeVar

from attrs import AttrsInstance, fields

AnyNode = TypeVar("AnyNode", bound=AttrsInstance)


@cache
def _field_names(kind: Any) -> tuple[str, ...]:
    return tuple(attribute.name for attribute in fields(kind))


def held_by(node: AnyNode, base: type[AnyNode]) -> Iterator[AnyNode]:
    """The instances of `base` that `node` holds directly, in the order of its fields."""
    for name in _field_names(type(node)):
        held = getattr(node, name)
        if isinstance(held, base):
            yield held
        elif isinstance(held, tuple):
            yield from (item for item in held if isinstance(item, base))


def parents_first(roots: Iterable[AnyNode | None], base: type[AnyNode]) -> Iterator[AnyNode]:
    waiting = [root for root in roots if root is not None][::-1]
    while waiting:
        node = waiting.pop()
        yield node
        waiting.extend(reversed(list(held_by(node, base))))
