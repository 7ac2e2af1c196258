"""Lists the ways in which a pool holds a pattern by its ranks, and not card by card.

A *shape* is such a way: two each of the fives, sixes and sevens, say. A pool has few of them,
however many subsets each stands for. Cards and keys are sets of bits, a card's being its index.
"""

from collections.abc import Callable, Sequence
from typing import Final

from attrs import define, frozen

from interpreter.kernel.matching.patterns import Pattern
from interpreter.kernel.state import State

MAX_BITS: Final = 62
"""Of a pool's cards, and of a pattern's keys."""
MAX_SHAPES: Final = 500
MAX_TALLIED: Final = 4
NO_SUBSET: Final = -1

Fits = Callable[[int], bool]
"""Whether the rules allow that subset."""


@frozen(eq=False)
class Keying:
    """A pattern's cards by key, in one numbering. Faces that cannot take part have key 0.

    With a `width`, a key is a rank of one of the `families`, and neighbouring ranks have
    neighbouring keys. With none, it is a whole family.
    """

    pattern: int
    key_of: tuple[int, ...]
    keys: int
    families: tuple[int, ...]
    least: int
    most: int
    width: int
    in_a_row: bool


@define(eq=False)
class Shape:
    """`count` cards of each of the `keys`. `cards_of` has the pool's by key, and `cards` all."""

    pattern: int
    keys: int
    count: int
    cards_of: Sequence[int]
    cards: int


def keyings_of(
    number: int, pattern: Pattern, shared: dict[tuple[int, ...], tuple[int, ...]]
) -> list[Keying] | None:
    """None if shapes cannot tell its subsets. Equal tables are `shared`, to be tallied once."""
    terms, family_of = pattern.terms, pattern.families.family_of
    if pattern.has_wilds or terms.different or terms.width > MAX_TALLIED:
        return None
    found = []
    for ranks in terms.runs or [[0] * len(family_of)]:
        places = list(zip(family_of, ranks, strict=True))
        keys: dict[tuple[int, int | None], int] = {}
        families, key = [0] * len(pattern.families.members), 0
        for family, rank in sorted({(f, n) for f, n in places if f >= 0 and n is not None}):
            starts_run = bool(terms.runs) and terms.in_a_row and (family, rank - 1) not in keys
            keys[family, rank] = key = key + 1 + starts_run
            families[family] |= 1 << key
        if key >= MAX_BITS:
            return None
        key_of = tuple(keys.get(place, 0) for place in places)
        sizes = max(terms.least, 1), MAX_BITS if terms.most is None else terms.most
        form = terms.width if terms.runs else 0, terms.in_a_row
        table = shared.setdefault(key_of, key_of)
        found.append(Keying(number, table, key + 1, tuple(families), *sizes, *form))
    return found


def selections(size: int, least: int, most: int) -> list[Shape]:
    """The shapes of any `least` to `most` items out of `size`."""
    cards = (1 << size) - 1
    return [Shape(0, 1, count, (cards,), cards) for count in range(least, most + 1)]


def shapes_in(
    state: State, keyings: Sequence[Keying], pool: Sequence[int], least: int, most: int
) -> list[Shape] | None:
    """Those of `least` to `most` cards, or None if there are too many."""
    found: list[Shape] = []
    face = state.face
    tallied: Sequence[int] = ()
    cards_of: list[int] | None = None
    once = twice = thrice = often = 0  # The keys of which the pool has at least so many.
    for keying in keyings:
        fewest, largest = max(least, keying.least), min(most, keying.most)
        if fewest > largest:
            continue
        if keying.keys == 2 and not keying.width:  # With one family, there is nothing to tally.
            _add_any(found, keying, state, pool, fewest, largest)
            continue
        if keying.key_of is not tallied:
            state.spend(len(pool))
            tallied, cards_of, once, twice, thrice, often = keying.key_of, None, 0, 0, 0, 0
            for card in pool:
                bit = 1 << tallied[face[card]]
                often |= thrice & bit
                thrice |= twice & bit
                twice |= once & bit
                once |= bit
        each = keying.width or fewest
        keys = (once if each == 1 else twice if each == 2 else thrice if each == 3 else often) & ~1
        if keys.bit_count() * (keying.width or MAX_BITS) < fewest:
            continue
        if cards_of is None:
            cards_of = _by_key(keying, face, pool)
        if not keying.width:
            _add_sets(found, keying, cards_of, keys, fewest, largest)
        elif keying.in_a_row:
            _add_runs(found, keying, cards_of, keys, fewest, largest)
        elif not _add_groups(found, keying, cards_of, keys, fewest, largest):
            return None
    state.spend(len(found))
    return found


def _by_key(keying: Keying, face: Sequence[int], pool: Sequence[int]) -> list[int]:
    cards_of, key_of, bit = [0] * keying.keys, keying.key_of, 1
    for card in pool:
        key = key_of[face[card]]
        cards_of[key] = cards_of[key] | bit
        bit += bit
    return cards_of


def _add_any(
    found: list[Shape], keying: Keying, state: State, pool: Sequence[int], least: int, most: int
) -> None:
    state.spend(len(pool))
    cards, key_of = 0, keying.key_of
    for index, card in enumerate(pool):
        cards |= key_of[state.face[card]] << index
    for count in range(least, min(most, cards.bit_count()) + 1):
        found.append(Shape(keying.pattern, 1, count, (cards,), cards))


def _add_sets(
    found: list[Shape], keying: Keying, cards_of: list[int], keys: int, least: int, most: int
) -> None:
    while keys:
        cards = cards_of[lowest(keys)]
        for count in range(least, min(most, cards.bit_count()) + 1):
            found.append(Shape(keying.pattern, keys & -keys, count, cards_of, cards))
        keys &= keys - 1


def _add_runs(
    found: list[Shape], keying: Keying, cards_of: list[int], starts: int, least: int, most: int
) -> None:
    """`starts` has the lowest key of each run of `length`."""
    length, width = 1, keying.width
    while starts and length * width <= most:
        left = starts if length * width >= least else 0
        while left:
            keys = (left & -left) * ((1 << length) - 1)
            found.append(Shape(keying.pattern, keys, width, cards_of, _union(cards_of, keys)))
            left &= left - 1
        starts &= starts >> 1
        length += 1


def _add_groups(
    found: list[Shape], keying: Keying, cards_of: list[int], full: int, least: int, most: int
) -> bool:
    width = keying.width
    for family in keying.families:
        among = full & family
        for count in range((least + width - 1) // width, min(most // width, among.bit_count()) + 1):
            keys = _first_few(among, count)
            while keys != NO_SUBSET:
                if len(found) >= MAX_SHAPES:
                    return False
                found.append(Shape(keying.pattern, keys, width, cards_of, _union(cards_of, keys)))
                keys = _next_few(among, keys)
    return True


def _union(cards_of: Sequence[int], keys: int) -> int:
    cards = 0
    while keys:
        cards |= cards_of[lowest(keys)]
        keys &= keys - 1
    return cards


def lowest(bits: int) -> int:
    return ((bits & -bits) - 1).bit_count()


def _first_few(among: int, count: int) -> int:
    left = among
    for _ in range(count):
        left &= left - 1
    return among ^ left


def _next_few(among: int, taken: int) -> int:
    """The next choice of as many, in the order of a dictionary."""
    movable = taken & ((1 << (among ^ taken).bit_length()) - 1)
    if not movable:
        return NO_SUBSET
    moved = 1 << movable.bit_length() - 1
    return taken & moved - 1 | _first_few(among & ~(2 * moved - 1), (taken & -moved).bit_count())


def wanted(shape: Shape, picked: int) -> int:
    """The cards that could come next: none if it is complete, and NO_SUBSET if it cannot be."""
    if picked & ~shape.cards:
        return NO_SUBSET
    if not picked:
        return shape.cards if shape.count else 0
    keys, cards = shape.keys, 0
    while keys:
        part = shape.cards_of[lowest(keys)]
        held = (part & picked).bit_count()
        if held > shape.count:
            return NO_SUBSET
        cards |= part if held < shape.count else 0
        keys &= keys - 1
    return cards & ~picked


def find_in_shape(state: State, shape: Shape, picked: int, free: int, fits: Fits) -> int:
    """The first subset that `fits`, of the `picked` cards and some `free` ones, or NO_SUBSET."""
    subset, keys, cards_of = picked, shape.keys, shape.cards_of
    if picked.bit_count() == shape.count * keys.bit_count():
        state.spend(1)
        return picked if fits(picked) else NO_SUBSET
    while keys:
        part = cards_of[lowest(keys)]
        lacking = shape.count - (part & picked).bit_count()
        if (part & free).bit_count() < lacking:
            return NO_SUBSET
        subset |= _first_few(part & free, lacking)
        keys &= keys - 1
    while True:
        state.spend(1 + (subset ^ picked).bit_count() // 2)
        if fits(subset):
            return subset
        keys, following = shape.keys, NO_SUBSET
        while following == NO_SUBSET:  # As in counting, a key that has run out starts again.
            if not keys:
                return NO_SUBSET
            part = cards_of[lowest(keys)] & free
            taken = subset & part
            following = _next_few(part, taken)
            again = _first_few(part, taken.bit_count())
            subset ^= taken ^ (again if following == NO_SUBSET else following)
            keys &= keys - 1


def usable_in(state: State, shapes: Sequence[Shape], picked: int, fits: Fits | None) -> int:
    """The cards that can join those `picked`, on the way to a subset that `fits`."""
    usable = picked
    for shape in shapes:
        if picked & ~shape.cards or not shape.cards & ~usable:
            continue
        free = wanted(shape, picked)
        if free == NO_SUBSET:
            continue
        if fits is None:
            usable |= free
            continue
        while free & ~usable:
            card = 1 << lowest(free & ~usable)
            subset = find_in_shape(state, shape, picked | card, free ^ card, fits)
            if subset == NO_SUBSET:
                free ^= card
            else:
                usable |= subset
    return usable ^ picked


def patterns_of(shapes: Sequence[Shape], picked: int) -> int:
    """How many patterns the picked cards form as they are."""
    count, last, size = 0, -1, picked.bit_count()
    for shape in shapes:
        is_as_many = shape.count * shape.keys.bit_count() == size
        if is_as_many and shape.pattern != last and wanted(shape, picked) == 0:
            count, last = count + 1, shape.pattern
    return count
