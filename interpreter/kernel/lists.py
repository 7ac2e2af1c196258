"""The checks, and the operations on numbers and lists, that generated code calls by name."""

from collections.abc import Callable, Sequence
from typing import Any, NoReturn, TypeVar

from dsl.limits import MAX_LIST_LENGTH
from dsl.typed.base import has_too_many_pieces
from dsl.typed.operations import grouped, subset_counts, subsets_between
from interpreter.kernel.faults import Cause, Fault
from interpreter.kernel.layout import ITEMS_IN_A_STEP
from interpreter.kernel.state import State, Values
from interpreter.wasm.intrinsics import INTERPRETED

Item = TypeVar("Item")


def fit(number: int) -> int:
    # The limits are spelt out, since nearly every sum in play comes through here.
    if -2147483648 <= number <= 2147483647:
        return number
    raise Fault(Cause.OVERFLOW)


def divisor(number: int) -> int:
    if number == 0:
        raise Fault(Cause.DIVISION)
    return number


def no_item() -> NoReturn:
    raise Fault(Cause.EMPTY)


def no_value() -> NoReturn:
    raise Fault(Cause.NONE)


def present(value: Any) -> Any:
    if value is None:
        raise Fault(Cause.NONE)
    return value


def all_present(items: Sequence[Any]) -> Sequence[Any]:
    if None in items:
        raise Fault(Cause.NONE)
    return items


def lesser(one: int, other: int) -> int:
    """In CPython, three times as fast as `min`, which is ready for any number of arguments."""
    return one if one < other else other


def greater(one: int, other: int) -> int:
    return one if one > other else other


def counted(state: State, items: Sequence[Item]) -> Sequence[Item]:
    """Charges the budget for a list that is walked or made."""
    length = len(items)
    if length >= ITEMS_IN_A_STEP:
        state.note_length(length)
    state.steps -= length
    if state.steps < 0:
        raise Fault(Cause.ENDLESS)
    return items


def scanned(state: State, items: Sequence[Item], steps: int) -> Sequence[Item]:
    """Charges the budget for a list with much to work out for each item."""
    state.spend(len(items) * steps)
    return items


def pieced(text: Values) -> Values:
    if has_too_many_pieces(text):
        raise Fault(Cause.LONG_TEXT)
    return text


def cards_of(state: State, base: int, players: Sequence[int]) -> list[int]:
    """The cards in one zone of each player, given the id of the first such zone."""
    cards: list[int] = []
    for player in players:
        cards.extend(state.zones[base + player])
    state.spend(len(cards))
    return cards


def with_item(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    """A copy that has `item` at that index."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def unlinked(links: Values) -> Values:
    """The items of (earlier links, last item), in order. Adding to a flat tuple would copy it."""
    items: list[Any] = []
    while links:
        items.append(links[1])
        links = links[0]
    items.reverse()
    return tuple(items)


def number_range(state: State, first: int, last: int) -> tuple[int, ...]:
    if last - first >= ITEMS_IN_A_STEP:
        if last - first >= MAX_LIST_LENGTH:
            raise Fault(Cause.LONG_LIST, (first, last))
        state.note_length(last - first)
    state.spend(max(0, last - first))
    return tuple(range(first, last + 1))


def subsets(state: State, items: Sequence[Item]) -> Sequence[tuple[Item, ...]]:
    return _subsets(state, items, 1, len(items))


def subsets_of(state: State, items: Sequence[Item], size: int) -> Sequence[tuple[Item, ...]]:
    return _subsets(state, items, size, size)


def _subsets(
    state: State, items: Sequence[Item], least: int, most: int
) -> Sequence[tuple[Item, ...]]:
    charge_subsets(state, len(items), least, most)
    return subsets_between(items, least, most)


def subsets_adding_up(
    state: State, items: Sequence[Item], worth: Callable[[Item], int], total: int
) -> Sequence[tuple[Item, ...]]:
    """`subsets(items) where sum(it by worth) == total`."""
    charge_subsets(state, len(items), 1, len(items))
    sums = [0] * (1 << len(items))  # Of each subset, by its bits.
    found: list[list[int]] = []
    for place, item in enumerate(items):
        more, bit = worth(item), 1 << place
        for bits in range(bit, 2 * bit):
            sums[bits] = fit(sums[bits - bit] + more)
            if sums[bits] == total:
                found.append([each for each in range(place + 1) if bits >> each & 1])
    return in_subset_order(items, found)


def in_subset_order(items: Sequence[Item], found: list[list[int]]) -> list[tuple[Item, ...]]:
    """The subsets at those ascending indexes, in the order that `subsets` gives."""
    if len(found) > 1:
        found.sort(key=lambda indexes: (len(indexes), indexes))
    return [tuple([items[index] for index in indexes]) for indexes in found]


def charge_subsets(state: State, length: int, least: int, most: int) -> None:
    """They are paid for before any is made."""
    count, held = subset_counts(length, least, most)
    state.note_length(count)
    state.spend(count + held // 4)


def grouped_by(
    state: State, items: Sequence[Item], key: Callable[[Item], Any]
) -> Sequence[tuple[Item, ...]]:
    state.spend(len(items))
    return grouped(items, [key(item) for item in items])


def item_at(items: Sequence[Item], place: int) -> Item:
    if not 1 <= place <= len(items):
        raise Fault(Cause.EMPTY)
    return items[place - 1]


def pick_at_random(state: State, items: Sequence[Item]) -> Item:
    if not items:
        raise Fault(Cause.EMPTY)
    return items[state.draw((len(items),))[0]]


def extremes(items: Sequence[Item], key: Callable[[Item], Any], highest: bool) -> list[Item]:
    """The items whose key is the highest, or the lowest. A key is a number, or a comparison's."""
    found: list[Item] = []
    target: Any = None
    for item in items:
        value = key(item)
        if value == target:
            found.append(item)
        elif not found or highest == (
            value > target if INTERPRETED or isinstance(value, int) else outranks(value, target)
        ):
            found, target = [item], value
    return found


def outranks(keys: tuple[int, ...], others: tuple[int, ...]) -> bool:
    """Compares the keys of a `comparison`, most significant first."""
    return keys > others


def unbeaten(
    state: State, items: Sequence[Item], beats: Callable[[Item, Item], bool], worst: bool
) -> list[Item]:
    """The items that nothing beats, or with `worst`, those that beat nothing."""
    state.spend(len(items) * len(items))
    if worst:
        return [item for item in items if not any(beats(item, other) for other in items)]
    return [item for item in items if not any(beats(other, item) for other in items)]


def face_of(state: State, card: int | None) -> int | None:
    if card is None:
        return None
    return state.face[card] if card >= 0 else ~card


def acting_face(state: State, card: int) -> int:
    return state.acts[card] if card >= 0 else ~card


def as_card(face: int | None) -> int | None:
    """The id of a face that serves for a card."""
    return None if face is None else ~face


def card_or_face(state: State, face: int | None) -> int | None:
    return state.face.index(face) if face in state.face else as_card(face)


def pattern_of(state: State, group: int | None) -> int | None:
    return None if group is None else state.patterns[group]


def is_in_table(face: int | None, tables: Sequence[int], table: int) -> bool:
    return face is not None and tables[face] == table
