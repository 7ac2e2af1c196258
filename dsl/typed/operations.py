"""The operations that do not read the state of the game, as Python functions.

The checker and the compiler both fold constants by this table, and play calls the named functions.
"""

import operator
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, TypeVar

from dsl.typed.expressions import Op

Item = TypeVar("Item")

FEW_DROPPED = 128
"""Past this, it is quicker to count the dropped items than to search for each."""


def without(items: Sequence[Item], dropped: Sequence[Item]) -> tuple[Item, ...]:
    kept: list[Item] = []
    if len(dropped) <= FEW_DROPPED:
        kept.extend(items)
        for item in dropped:
            if item in kept:
                kept.remove(item)
        return tuple(kept)
    counts: dict[Item, int] = {}
    for item in dropped:
        counts[item] = counts.get(item, 0) + 1
    for item in items:
        if counts.get(item, 0):
            counts[item] -= 1
        else:
            kept.append(item)
    return tuple(kept)


def last_few(items: Sequence[Item], count: int) -> Sequence[Item]:
    return items[-count:] if count > 0 else ()


def position(items: Sequence[Item], item: Item) -> int:
    return items.index(item) + 1 if item in items else 0


OPERATIONS: dict[Op, Callable[..., Any]] = {
    Op.ADD: operator.add,
    Op.SUBTRACT: operator.sub,
    Op.MULTIPLY: operator.mul,
    Op.DIVIDE: operator.floordiv,
    Op.MODULO: operator.mod,
    Op.MIN: min,
    Op.MAX: max,
    Op.NEGATE: operator.neg,
    Op.ABS: abs,
    Op.EQUAL: operator.eq,
    Op.NOT_EQUAL: operator.ne,
    Op.LESS: operator.lt,
    Op.AT_MOST: operator.le,
    Op.GREATER: operator.gt,
    Op.AT_LEAST: operator.ge,
    Op.NOT: operator.not_,
    Op.LIST: lambda *items: items,
    Op.RANGE: lambda first, last: tuple(range(first, last + 1)),
    Op.JOIN: lambda *lists: tuple(chain(*lists)),
    Op.WITHOUT: without,
    Op.CONTAINS: operator.contains,
    Op.COUNT: len,
    Op.ANY: bool,
    Op.FIRST: lambda items: items[0],
    Op.LAST: lambda items: items[-1],
    Op.DISTINCT: lambda items: tuple(dict.fromkeys(items)),
    Op.REVERSED: lambda items: items[::-1],
    Op.SUM: sum,
    Op.LOWEST: lambda items: min(items, default=0),
    Op.HIGHEST: lambda items: max(items, default=0),
    Op.LAST_FEW: last_few,
    Op.ITEM: lambda items, place: items[place - 1 if place > 0 else len(items)],
    Op.POSITION: position,
}
"""Each may raise ZeroDivisionError, IndexError for a missing item, or TypeError for none."""
