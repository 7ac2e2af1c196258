"""The ways to pick several items of a pool, where no pattern limits them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from attrs import define

from dsl.typed.operations import without
from interpreter.kernel.matching.shapes import NO_SUBSET, Shape, lowest
from interpreter.kernel.state import State, Values

FEW_ITEMS = 4
"""So many are quicker to search than to make a set of."""

Accept = Callable[[Any], bool]
"""Is shown what a search finds, and says whether the search is over."""


class Bounds(NamedTuple):
    """A pick of several items, or of cards that match a pattern."""

    pool: Values
    least: int
    most: int
    patterns: tuple[int, ...] | None
    fixed: Values
    """The cards of the group to join, then those counted in."""
    joined: int
    repeats: bool
    """Whether the pool holds equal items."""
    in_order: bool
    """Whether the order of the picks is a part of the answer."""


@define(eq=False)
class Listing:
    """What a pick of several has to offer. It holds for all its steps, since they change nothing.

    The pick is told by the formula of its pool. Without `shapes`, its subsets must be searched.
    """

    formula: int
    known: Values
    bounds: Bounds
    shapes: Sequence[Shape] | None
    values: Values = ()
    """The picks before it, with which `known` ends."""
    items: Values = ()
    picked: int = 0
    """The bits of `items`, which are those picked as of the latest step."""
    earlier: Listing | None = None


def bit_of(pool: Values, item: Any) -> int:
    """NO_SUBSET if it is not there, as may be in a sample."""
    for index, each in enumerate(pool):
        if each == item:
            return 1 << index
    return NO_SUBSET


def items_at(pool: Values, bits: int) -> Values:
    if bits.bit_count() == 1:
        return (pool[lowest(bits)],)
    items: list[Any] = []
    while bits:
        items.append(pool[lowest(bits)])
        bits &= bits - 1
    return tuple(items)


def in_pool_order(bounds: Bounds, items: Values) -> Values:
    """So that the order of the steps cannot change whether a choice is legal."""
    if len(items) < 2 or bounds.in_order:
        return items
    if len(items) <= FEW_ITEMS:
        ordered = tuple([item for item in bounds.pool if item in items])
    else:
        picked = set(items)
        ordered = tuple([item for item in bounds.pool if item in picked])
    if not bounds.repeats or len(ordered) == len(items):
        return ordered
    # Of equal items, the first are the ones picked.
    return without(ordered[::-1], without(ordered, items))[::-1]


def rest_of(bounds: Bounds, items: Values) -> Values:
    return without(bounds.pool, items) if items else bounds.pool


def still_to_pick(pool: Values, items: Values) -> Values:
    """One of each item that is left. Repeats come last, so that the others keep their keys."""
    left, picked = tuple(dict.fromkeys(without(pool, items))), set(items)
    return (*[n for n in left if n not in picked], *[n for n in left if n in picked])


def find_selection(
    state: State, bounds: Bounds, items: Values, rest: Values, least: int, most: int, accept: Accept
) -> bool:
    """Tries `items` with `least` to `most` more of `rest`, fewest first, until one is accepted.

    Equal items are not told apart, so that no selection comes twice.
    """
    ordered, after = _grouped(rest) if bounds.repeats else (rest, list(range(1, len(rest) + 1)))
    for size in range(least, min(most, len(ordered)) + 1):
        places = list(range(size))
        while True:
            state.spend(1 + size // 2)
            more = tuple([ordered[place] for place in places])
            if accept(in_pool_order(bounds, (*items, *more)) if items or bounds.repeats else more):
                return True
            at = size - 1
            while at >= 0 and after[places[at]] + size - at > len(ordered):
                at -= 1
            if at < 0:
                break
            start = after[places[at]] - at
            for index in range(at, size):
                places[index] = start + index
    return False


def find_sequence(
    state: State, items: Values, rest: Values, least: int, most: int, accept: Accept
) -> bool:
    """Like `find_selection`, where each order of the same items is another answer."""
    for size in range(least, min(most, len(rest)) + 1):
        picked, left, tried = list(items), [rest], [0]
        while tried:
            state.spend(1 + len(rest) // 2)
            pool, place = left[-1], tried[-1]
            if len(tried) > size and accept(tuple(picked)):
                return True
            if len(tried) > size or place == len(pool):
                left.pop()
                tried.pop()
                if tried:
                    picked.pop()
                continue
            tried[len(tried) - 1] = place + 1
            if pool.index(pool[place]) == place:
                picked.append(pool[place])
                left.append((*pool[:place], *pool[place + 1 :]))
                tried.append(0)
    return False


def _grouped(items: Values) -> tuple[Values, list[int]]:
    """The items with equal ones side by side, and for each, where the next that differs lies."""
    counts: dict[Any, int] = {}
    for item in items:
        counts[item] = counts.get(item, 0) + 1
    ordered: list[Any] = []
    after: list[int] = []
    for item, count in counts.items():
        ordered.extend([item] * count)
        after.extend([len(ordered)] * count)
    return tuple(ordered), after
