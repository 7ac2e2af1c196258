"""The one table of the built-in operations: where `none` may stand, their cost and their value.

The checker and the compiler both fold constants by it, and play calls the named functions.
"""

import operator
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, TypeVar

from attrs import frozen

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


@frozen
class Declaration:
    value: Callable[..., Any] | None = None
    """Works it out before play, unless it reads the game or skips an operand."""
    has_value: Callable[..., bool] | None = None
    """Whether its operands give it one, if some do not."""
    refuses_none: tuple[int, ...] = ()
    """The places of the operands for which `none`, or a list that holds it, is a fault."""
    gives_none: bool = False
    passes_on: bool = False
    """Whether it gives `none`, or a list that holds it, only if an operand does."""
    reads_one_item: bool = False
    """Whether it costs the same for a list of any length."""
    gives_few: bool = False
    """Whether its list is too short for a walk through it to be charged."""


def _has_divisor(number: int, divisor: int) -> bool:
    return divisor != 0


_D = Declaration
_FIRST, _SECOND, _BOTH = (0,), (1,), (0, 1)

OPERATIONS = {
    Op.ADD: _D(operator.add),
    Op.SUBTRACT: _D(operator.sub),
    Op.MULTIPLY: _D(operator.mul),
    Op.DIVIDE: _D(operator.floordiv, _has_divisor),
    Op.MODULO: _D(operator.mod, _has_divisor),
    Op.MIN: _D(min, refuses_none=_BOTH),
    Op.MAX: _D(max, refuses_none=_BOTH),
    Op.NEGATE: _D(operator.neg),
    Op.ABS: _D(abs),
    Op.EQUAL: _D(operator.eq),
    Op.NOT_EQUAL: _D(operator.ne),
    Op.LESS: _D(operator.lt, refuses_none=_BOTH),
    Op.AT_MOST: _D(operator.le, refuses_none=_BOTH),
    Op.GREATER: _D(operator.gt, refuses_none=_BOTH),
    Op.AT_LEAST: _D(operator.ge, refuses_none=_BOTH),
    Op.AND: _D(),
    Op.OR: _D(),
    Op.NOT: _D(operator.not_),
    Op.IF: _D(passes_on=True),
    Op.LIST: _D(lambda *items: items, passes_on=True, gives_few=True),
    Op.RANGE: _D(lambda first, last: tuple(range(first, last + 1))),
    Op.JOIN: _D(lambda *lists: tuple(chain(*lists)), passes_on=True),
    Op.WITHOUT: _D(without, passes_on=True),
    Op.CONTAINS: _D(operator.contains),
    Op.COUNT: _D(len, reads_one_item=True),
    Op.ANY: _D(bool, reads_one_item=True),
    Op.FIRST: _D(lambda items: items[0], bool, passes_on=True, reads_one_item=True),
    Op.LAST: _D(lambda items: items[-1], bool, passes_on=True, reads_one_item=True),
    Op.DISTINCT: _D(lambda items: tuple(dict.fromkeys(items)), passes_on=True),
    Op.REVERSED: _D(lambda items: items[::-1], passes_on=True),
    Op.SUM: _D(sum),
    Op.LOWEST: _D(lambda items: min(items, default=0), refuses_none=_FIRST),
    Op.HIGHEST: _D(lambda items: max(items, default=0), refuses_none=_FIRST),
    Op.LAST_FEW: _D(last_few, passes_on=True),
    Op.ITEM: _D(
        lambda items, place: items[place - 1],
        lambda items, place: 1 <= place <= len(items),
        passes_on=True,
        reads_one_item=True,
    ),
    Op.POSITION: _D(position),
    Op.RANDOM: _D(passes_on=True, reads_one_item=True),
    Op.PLAYERS: _D(gives_few=True),
    Op.PLAYERS_FROM: _D(refuses_none=_FIRST, gives_few=True),
    Op.ROTATED: _D(refuses_none=_SECOND),
    Op.RIVALS: _D(refuses_none=_FIRST, gives_few=True),
    Op.RIVAL: _D(refuses_none=_FIRST),
    Op.NEXT: _D(refuses_none=_FIRST),
    Op.PREVIOUS: _D(refuses_none=_FIRST),
    Op.ELIMINATED: _D(refuses_none=_FIRST),
    Op.TEAM: _D(refuses_none=_FIRST),
    Op.MEMBERS: _D(gives_few=True),
    Op.SCORE: _D(),
    Op.WINNERS: _D(gives_few=True),
    Op.GAME_OVER: _D(),
    Op.CLOCK: _D(),
    Op.CARDS: _D(refuses_none=_FIRST),
    Op.ZONE_OWNER: _D(refuses_none=_FIRST, gives_none=True),
    Op.ZONE_PATTERN: _D(gives_none=True),
    Op.OWNER: _D(refuses_none=_FIRST, gives_none=True),
    Op.PLACE: _D(refuses_none=_FIRST),
    Op.FACE: _D(passes_on=True),
    Op.FIND_CARD: _D(refuses_none=_FIRST),
    Op.FORMS: _D(refuses_none=_BOTH),
    Op.CATEGORY: _D(refuses_none=_FIRST),
    Op.TRAITS: _D(refuses_none=_FIRST, gives_few=True),
    Op.TRAIT_ARGUMENT: _D(refuses_none=_FIRST, gives_none=True),
}

VALUES = {op: declared.value for op, declared in OPERATIONS.items() if declared.value}
"""Of the operations that can be worked out before play."""


def has_value(op: Op, operands: Sequence[Any]) -> bool:
    """Whether `VALUES[op]` can be given these operands."""
    declared = OPERATIONS[op]
    for place in declared.refuses_none:
        operand = operands[place]
        if operand is None or (isinstance(operand, tuple) and None in operand):
            return False
    return declared.has_value is None or declared.has_value(*operands)
