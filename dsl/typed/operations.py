"""The one table of the built-in operations: their types, cost and value, and where `none` stands.

The checker types the built-ins by it, both it and the compiler fold constants by it, and play calls
the named functions.
"""

import operator
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, TypeVar

from attrs import frozen

from dsl.limits import MAX_LIST_LENGTH
from dsl.typed.base import (
    CARD,
    FACE,
    NUMBER,
    PATTERN,
    PLAYER,
    TEAM,
    TRAIT,
    TRUTH,
    ZONE,
    Sort,
    Type,
    list_of,
)
from dsl.typed.expressions import Op

Item = TypeVar("Item")

PILE = Type(Sort.ZONE)
"""A zone that stays a zone in a list, as a group does, where `players.hand` turns into cards.

Only the checker tells it from ZONE, with `is`.
"""

CARDS, PLAYERS, NUMBERS, TRAITS = map(list_of, (CARD, PLAYER, NUMBER, TRAIT))

# Placeholders, told apart with `is`. These stand for several types...
ANY = Type(Sort.UNKNOWN)
LIST = Type(Sort.LIST)
ORDERED = Type(Sort.UNKNOWN)  # a number or a hand
BEARER = Type(Sort.UNKNOWN)  # a card or a player
# ...and these follow from the type of the first operand.
SAME = Type(Sort.UNKNOWN)
ITEM = Type(Sort.UNKNOWN)
SEVERAL = Type(Sort.UNKNOWN)  # a list of such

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
    return tuple(items[-count:]) if count > 0 else ()


def position(items: Sequence[Item], item: Item) -> int:
    return items.index(item) + 1 if item in items else 0


def subset_counts(length: int, least: int, most: int) -> tuple[int, int]:
    """How many subsets have `least` to `most` items, and how many items those hold in all.

    It stops counting once they are too many for a list.
    """
    count = held = 0
    for size in range(max(least, 0), min(most, length) + 1):
        ways = len(_PLACES[length][size]) if length < len(_PLACES) else _ways(length, size)
        count, held = count + ways, held + ways * size
        if count > MAX_LIST_LENGTH:
            break
    return count, held


def _ways(length: int, size: int) -> int:
    ways = 1
    for taken in range(min(size, length - size)):
        ways = ways * (length - taken) // (taken + 1)
        if ways > MAX_LIST_LENGTH:
            break
    return ways


def subsets_between(items: Sequence[Item], least: int, most: int) -> tuple[tuple[Item, ...], ...]:
    """Those of `least` to `most` items, smallest first. Each keeps the order of the list."""
    found: list[tuple[Item, ...]] = []
    length = len(items)
    for size in range(max(least, 0), min(most, length) + 1):
        for places in _PLACES[length][size] if length < len(_PLACES) else _places(length, size):
            found.append(tuple([items[place] for place in places]))
    return tuple(found)


def _places(length: int, size: int) -> list[tuple[int, ...]]:
    """As `itertools.combinations(range(length), size)`, which a module does not have."""
    found: list[tuple[int, ...]] = []
    places = list(range(size))
    while True:
        found.append(tuple(places))
        at = size - 1
        while at >= 0 and places[at] + size - at == length:
            at -= 1
        if at < 0:
            return found
        start = places[at] + 1 - at
        for later in range(at, size):
            places[later] = start + later


_PLACES = [[_places(length, size) for size in range(length + 1)] for length in range(8)]
"""For a short list, looking them up halves the time."""


def grouped(items: Sequence[Item], keys: Sequence[Any]) -> tuple[tuple[Item, ...], ...]:
    """The items of each key, in the order in which the keys are first met."""
    numbers: dict[Any, int] = {}
    groups: list[list[Item]] = []
    for item, key in zip(items, keys, strict=True):
        number = numbers.get(key, len(groups))
        if number == len(groups):
            numbers[key] = number
            groups.append([item])
        else:
            groups[number].append(item)
    return tuple([tuple(group) for group in groups])


@frozen
class Declaration:
    takes: tuple[Type, ...] = ()
    """AND, OR, LIST and JOIN may repeat their last."""
    gives: Type = ANY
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
    reads_faces: bool = False
    """Whether it looks at what its cards are. That may be a secret, and a face will do as well."""
    is_seated: bool = False
    """Whether it takes two more operands in a game with a direction or sides: whether play goes
    counterclockwise, and each seat's side."""

    def result(self, first: Type) -> Type:
        """The type that it gives, where its first operand has that type."""
        if self.gives is ITEM:
            return first.item or ANY
        if self.gives is SEVERAL:
            return list_of(first)
        return first if self.gives is SAME else self.gives


def _has_divisor(number: int, divisor: int) -> bool:
    return divisor != 0


_D = Declaration
_FIRST, _SECOND, _BOTH = (0,), (1,), (0, 1)

OPERATIONS = {
    Op.ADD: _D((NUMBER, NUMBER), NUMBER, operator.add),
    Op.SUBTRACT: _D((NUMBER, NUMBER), NUMBER, operator.sub),
    Op.MULTIPLY: _D((NUMBER, NUMBER), NUMBER, operator.mul),
    Op.DIVIDE: _D((NUMBER, NUMBER), NUMBER, operator.floordiv, _has_divisor),
    Op.MODULO: _D((NUMBER, NUMBER), NUMBER, operator.mod, _has_divisor),
    Op.MIN: _D((NUMBER, NUMBER), NUMBER, min, refuses_none=_BOTH),
    Op.MAX: _D((NUMBER, NUMBER), NUMBER, max, refuses_none=_BOTH),
    Op.NEGATE: _D((NUMBER,), NUMBER, operator.neg),
    Op.ABS: _D((NUMBER,), NUMBER, abs),
    Op.EQUAL: _D((ANY, SAME), TRUTH, operator.eq),
    Op.NOT_EQUAL: _D((ANY, SAME), TRUTH, operator.ne),
    Op.LESS: _D((ORDERED, SAME), TRUTH, operator.lt, refuses_none=_BOTH),
    Op.AT_MOST: _D((ORDERED, SAME), TRUTH, operator.le, refuses_none=_BOTH),
    Op.GREATER: _D((ORDERED, SAME), TRUTH, operator.gt, refuses_none=_BOTH),
    Op.AT_LEAST: _D((ORDERED, SAME), TRUTH, operator.ge, refuses_none=_BOTH),
    Op.AND: _D((TRUTH, TRUTH), TRUTH),
    Op.OR: _D((TRUTH, TRUTH), TRUTH),
    Op.NOT: _D((TRUTH,), TRUTH, operator.not_),
    Op.IF: _D((TRUTH, ANY, ANY), ANY, passes_on=True),
    Op.LIST: _D((ANY,), LIST, lambda *items: items, passes_on=True, gives_few=True),
    Op.RANGE: _D((NUMBER, NUMBER), NUMBERS, lambda first, last: tuple(range(first, last + 1))),
    Op.JOIN: _D((LIST, SAME), SAME, lambda *lists: tuple(chain(*lists)), passes_on=True),
    Op.WITHOUT: _D((LIST, SAME), SAME, without, passes_on=True),
    Op.CONTAINS: _D((LIST, ITEM), TRUTH, operator.contains),
    Op.COUNT: _D((LIST,), NUMBER, len, reads_one_item=True),
    Op.ANY: _D((LIST,), TRUTH, bool, reads_one_item=True),
    Op.FIRST: _D((LIST,), ITEM, lambda items: items[0], bool, passes_on=True, reads_one_item=True),
    Op.LAST: _D((LIST,), ITEM, lambda items: items[-1], bool, passes_on=True, reads_one_item=True),
    Op.DISTINCT: _D((LIST,), SAME, lambda items: tuple(dict.fromkeys(items)), passes_on=True),
    Op.REVERSED: _D((LIST,), SAME, lambda items: items[::-1], passes_on=True),
    Op.SUM: _D((NUMBERS,), NUMBER, sum),
    Op.LOWEST: _D((NUMBERS,), ITEM, lambda items: min(items, default=0), refuses_none=_FIRST),
    Op.HIGHEST: _D((NUMBERS,), ITEM, lambda items: max(items, default=0), refuses_none=_FIRST),
    Op.LAST_FEW: _D((LIST, NUMBER), SAME, last_few, passes_on=True),
    Op.ITEM: _D(
        (LIST, NUMBER),
        ITEM,
        lambda items, place: items[place - 1],
        lambda items, place: 1 <= place <= len(items),
        passes_on=True,
        reads_one_item=True,
    ),
    Op.POSITION: _D((LIST, ITEM), NUMBER, position),
    Op.SUBSETS: _D(
        (LIST,), SEVERAL, lambda items: subsets_between(items, 1, len(items)), passes_on=True
    ),
    Op.SUBSETS_OF: _D(
        (LIST, NUMBER),
        SEVERAL,
        lambda items, size: subsets_between(items, size, size),
        passes_on=True,
    ),
    Op.RANDOM: _D((LIST,), ITEM, passes_on=True, reads_one_item=True),
    Op.PLAYERS: _D((), PLAYERS, gives_few=True),
    Op.CONTENDERS: _D((), PLAYERS, gives_few=True),
    Op.PLAYERS_FROM: _D((PLAYER,), PLAYERS, refuses_none=_FIRST, gives_few=True, is_seated=True),
    Op.ROTATED: _D((PLAYERS, PLAYER), PLAYERS, refuses_none=_SECOND, is_seated=True),
    Op.RIVALS: _D((PLAYER,), PLAYERS, refuses_none=_FIRST, gives_few=True, is_seated=True),
    Op.RIVAL: _D((PLAYER,), PLAYER, refuses_none=_FIRST, is_seated=True),
    Op.NEXT: _D((PLAYER,), PLAYER, refuses_none=_FIRST, is_seated=True),
    Op.PREVIOUS: _D((PLAYER,), PLAYER, refuses_none=_FIRST, is_seated=True),
    Op.SIDE: _D((PLAYER,), PLAYERS, refuses_none=_FIRST, gives_few=True, is_seated=True),
    Op.SIDES: _D((list_of(PLAYERS),), NUMBERS, gives_few=True),
    Op.ELIMINATED: _D((PLAYER,), TRUTH, refuses_none=_FIRST),
    Op.TEAM: _D((PLAYER,), TEAM, refuses_none=_FIRST),
    Op.MEMBERS: _D((TEAM,), PLAYERS, gives_few=True),
    Op.SCORE: _D((PLAYER,), NUMBER),
    Op.WINNERS: _D((), PLAYERS, gives_few=True),
    Op.GAME_OVER: _D((), TRUTH),
    Op.CLOCK: _D((), NUMBER),
    Op.CARDS: _D((ZONE,), CARDS, refuses_none=_FIRST),
    Op.ZONE_OWNER: _D((ZONE,), PLAYER, refuses_none=_FIRST, gives_none=True),
    Op.ZONE_PATTERN: _D((ZONE,), PATTERN, gives_none=True),
    Op.ROW: _D((ZONE,), NUMBER, refuses_none=_FIRST),
    Op.COLUMN: _D((ZONE,), NUMBER, refuses_none=_FIRST),
    Op.NEIGHBOURS: _D((ZONE,), list_of(PILE), refuses_none=_FIRST, gives_few=True),
    Op.OWNER: _D((CARD,), PLAYER, refuses_none=_FIRST, gives_none=True),
    Op.PLACE: _D((CARD,), PILE, refuses_none=_FIRST),
    Op.FACE: _D((CARD,), FACE, passes_on=True, reads_faces=True),
    Op.LAID_DOWN: _D((CARD,), TRUTH, refuses_none=_FIRST),
    Op.FACE_DOWN: _D((CARD,), TRUTH, refuses_none=_FIRST),
    Op.FIND_CARD: _D((FACE,), CARD, refuses_none=_FIRST),
    Op.FORMS: _D((CARDS, PATTERN), TRUTH, refuses_none=_BOTH, reads_faces=True),
    Op.FORMED: _D(
        (CARDS, list_of(PATTERN)), PATTERN, refuses_none=_FIRST, gives_none=True, reads_faces=True
    ),
    Op.CATEGORY: _D((ORDERED,), SAME, refuses_none=_FIRST),
    Op.TRAITS: _D((BEARER,), TRAITS, refuses_none=_FIRST, gives_few=True, reads_faces=True),
    Op.TRAIT_ARGUMENT: _D((TRAIT, NUMBER), ANY, refuses_none=_FIRST, gives_none=True),
}

VALUES = {op: declared.value for op, declared in OPERATIONS.items() if declared.value}
"""Of the operations that can be worked out before play."""

READ_FACES = tuple(op for op, declared in OPERATIONS.items() if declared.reads_faces)


def has_value(op: Op, operands: Sequence[Any]) -> bool:
    """Whether `VALUES[op]` can be given these operands."""
    declared = OPERATIONS[op]
    for place in declared.refuses_none:
        operand = operands[place]
        if operand is None or (isinstance(operand, tuple) and None in operand):
            return False
    return declared.has_value is None or declared.has_value(*operands)
