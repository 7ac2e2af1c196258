"""The operations on numbers and lists that generated code calls by name."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn, TypeVar

from dsl.limits import MAX_LIST_LENGTH
from dsl.typed import has_too_many_pieces
from interpreter.model.faults import Cause, Fault
from interpreter.model.layout import ITEMS_IN_A_STEP
from interpreter.model.state import State, Values

Item = TypeVar("Item")


def fit(number: int) -> int:
    # The limits are spelt out, since nearly every sum in play comes through here.
    if -2147483648 <= number <= 2147483647:
        return number
    raise Fault(Cause.OVERFLOW)


def lesser(one: int, other: int) -> int:
    """Three times as fast as `min`, which is ready for any number of arguments."""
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


def cards_of(state: State, base: int, players: Iterable[int]) -> list[int]:
    """The cards in one zone of each player, given the id of the first such zone."""
    cards: list[int] = []
    for player in players:
        cards += state.zones[base + player]
    state.steps -= len(cards)
    if state.steps < 0:
        raise Fault(Cause.ENDLESS)
    return cards


def unlinked(links: Values) -> Values:
    """The items of (earlier links, last item), in order. Adding to a flat tuple would copy it."""
    items = []
    while links:
        links, item = links
        items.append(item)
    return tuple(reversed(items))


def no_item() -> NoReturn:
    raise Fault(Cause.EMPTY)


def number_range(state: State, first: int, last: int) -> tuple[int, ...]:
    if last - first >= ITEMS_IN_A_STEP:
        if last - first >= MAX_LIST_LENGTH:
            raise Fault(Cause.LONG_LIST, first, last)
        state.note_length(last - first)
    state.spend(max(0, last - first))
    return tuple(range(first, last + 1))


def item_at(items: Sequence[Item], place: int) -> Item:
    if not 1 <= place <= len(items):
        raise Fault(Cause.EMPTY)
    return items[place - 1]


def pick_at_random(state: State, items: Sequence[Item]) -> Item:
    if not items:
        raise Fault(Cause.EMPTY)
    return items[state.draw((len(items),))[0]]


def extremes(items: Sequence[Item], key: Callable[[Item], Any], highest: bool) -> Sequence[Item]:
    """The items whose key is the highest, or the lowest."""
    if len(items) == 2:  # the usual duel
        first, second = items
        one, other = key(first), key(second)
        return (first, second) if one == other else (first if (one > other) is highest else second,)
    keys = [*map(key, items)]
    if not keys:
        return ()
    target = max(keys) if highest else min(keys)
    if keys.count(target) == 1:
        return (items[keys.index(target)],)
    return [item for item, found in zip(items, keys, strict=True) if found == target]


def unbeaten(
    state: State, items: Sequence[Item], beats: Callable[[Item, Item], bool], worst: bool
) -> list[Item]:
    """The items that nothing beats, or with `worst`, those that beat nothing."""
    state.spend(len(items) ** 2)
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
