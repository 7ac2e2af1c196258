"""Python's built-in numbers and sequences, written in the subset for translated code to call.

It runs only in a module, since CPython has none of the primitives that it starts with.
"""

from collections.abc import Callable
from typing import Any, NoReturn

from interpreter.wasm.memory import (
    ARENA_BITS,
    ARENAS,
    CAPACITY,
    FUEL,
    HEADER,
    INTERRUPT,
    ITEMS,
    KIND,
    LENGTH,
    LIST,
    LOW_HALF,
    MARGIN,
    MOVED,
    RECORD,
    TAG,
    TOPS,
    TUPLE,
)


class Primitive:
    """A few instructions, which take their operands from the stack and leave one word.

    If they have a place for an offset, it takes the constants that are added to the first operand.
    """

    def __init__(self, code: str) -> None:
        self.code = code

    def __call__(self, *operands: Any) -> Any:
        raise TypeError("a primitive runs only in a module")


_STORED = "local.set $w i32.wrap_i64 local.get $w {} offset={{}} i64.const 0"
load32 = Primitive("i32.wrap_i64 i64.load32_u offset={}")
load64 = Primitive("i32.wrap_i64 i64.load offset={}")
store32 = Primitive(_STORED.format("i64.store32"))
store64 = Primitive(_STORED.format("i64.store"))
top = Primitive("global.get $top i64.extend_i32_u")
set_top = Primitive("i32.wrap_i64 global.set $top i64.const 0")
limit = Primitive("global.get $limit i64.extend_i32_u")
set_limit = Primitive("i32.wrap_i64 global.set $limit i64.const 0")
truncated_quotient = Primitive("i64.div_s")
truncated_remainder = Primitive("i64.rem_s")
count_ones = Primitive("i64.popcnt")
leading_zeros = Primitive("i64.clz")
trap: Callable[[], NoReturn] = Primitive("unreachable")

_SPARE = ARENAS - 1
_SHORT = 32


def floor_divide(left: int, right: int) -> Any:
    return truncated_quotient(left - modulo(left, right), right)


def modulo(left: int, right: int) -> Any:
    rest: int = truncated_remainder(left, right)
    return rest + right if rest != 0 and rest ^ right < 0 else rest


def bit_count(number: int) -> Any:
    return count_ones(abs(number))


def bit_length(number: int) -> Any:
    return 64 - leading_zeros(abs(number))


def check_interrupt() -> None:
    store64(FUEL, load64(FUEL) - 1)
    if load32(INTERRUPT) != 0 or load64(FUEL) == 0:
        trap()


def current_arena() -> Any:
    return limit() >> ARENA_BITS


def use_arena(arena: int) -> int:
    previous: int = current_arena()
    store32(TOPS + 8 * previous, top())
    set_top(load32(TOPS + 8 * arena))
    set_limit((arena + 1 << ARENA_BITS) - MARGIN)
    return previous


def reset_arena(arena: int) -> None:
    store32(TOPS + 8 * arena, arena << ARENA_BITS)
    if arena == current_arena():
        set_top(arena << ARENA_BITS)


def arena_size() -> Any:
    return top() - (current_arena() << ARENA_BITS)


def allocate(size: int) -> int:
    start: int = top()
    if start + size > limit():
        trap()
    set_top(start + size)
    return start


def compacted(root: Any) -> Any:
    """Moves what is reached out to the spare arena, and back again."""
    arena = use_arena(_SPARE)
    root = _moved(root, arena)
    reset_arena(arena)
    use_arena(arena)
    root = _moved(root, _SPARE)
    reset_arena(_SPARE)
    return root


def _moved(value: Any, arena: int) -> Any:
    if not is_reference(value) or (value & LOW_HALF) >> ARENA_BITS != arena:
        return value
    kind: int = load32(value + KIND)
    if kind == MOVED:
        return TAG + load32(value + ITEMS)
    size: int = load32(value + CAPACITY) if kind & 0xFF == RECORD else len(value)
    source: int = load32(value + ITEMS)
    length = len(value)
    twin = new(length, size, kind)
    store32(value + KIND, MOVED)
    store32(value + ITEMS, twin)
    for index in range(size):
        word = load64(source + 8 * index)
        store64(twin + HEADER + 8 * index, _moved(word, arena) if index < length else word)
    return twin


def is_reference(value: Any) -> bool:
    return bool(value >> 32 == TAG >> 32)


def is_number(value: Any) -> bool:
    return value is not None and not is_reference(value)


def is_tuple(value: Any) -> bool:
    return is_reference(value) and load32(value + KIND) == TUPLE


def new(length: int, capacity: int, kind: int) -> Any:
    start = allocate(HEADER + 8 * capacity)
    store64(start, length + (start + HEADER << 32))
    store64(start + CAPACITY, capacity + (kind << 32))
    return TAG + start


def _copy_words(target: int, source: int, count: int) -> None:
    for offset in range(0, 8 * count, 8):
        store64(target + offset, load64(source + offset))


def _copy_to_new(target: int, source: int, count: int) -> None:
    """For the object that was allocated last. It copies four words at a time, and may run over."""
    offset = 0
    while True:
        into, out = target + offset, source + offset
        store64(into, load64(out))
        store64(into + 8, load64(out + 8))
        store64(into + 16, load64(out + 16))
        store64(into + 24, load64(out + 24))
        offset += 32
        if offset >= 8 * count:
            return


def _grow(items: Any, needed: int) -> None:
    """A list grows in its own arena, whichever is current."""
    capacity, arena = 2 * needed + 4, (items & LOW_HALF) >> ARENA_BITS
    if arena == 0:  # a constant
        trap()
    if arena == current_arena():
        start = allocate(8 * capacity)
    else:
        previous = use_arena(arena)
        start = allocate(8 * capacity)
        use_arena(previous)
    _copy_words(start, load32(items + ITEMS), len(items))
    store32(items + ITEMS, start)
    store32(items + CAPACITY, capacity)


def append(items: Any, item: Any) -> None:
    length = len(items)
    if length == load32(items + CAPACITY):
        _grow(items, length + 1)
    store64(load32(items + ITEMS) + 8 * length, item)
    store32(items + LENGTH, length + 1)


def extend(items: Any, more: Any) -> None:
    length, count = len(items), len(more)
    if length + count > load32(items + CAPACITY):
        _grow(items, length + count)
    _copy_words(load32(items + ITEMS) + 8 * length, load32(more + ITEMS), count)
    store32(items + LENGTH, length + count)


def put_after(items: Any, more: Any) -> None:
    """`extend`, for a new list that was made with room for them."""
    length = len(items)
    _copy_to_new(items + HEADER + 8 * length, load32(more + ITEMS), len(more))
    store32(items + LENGTH, length + len(more))


def put_last(items: Any, item: Any) -> None:
    """`append`, for such a list."""
    length = len(items)
    store64(items + HEADER + 8 * length, item)
    store32(items + LENGTH, length + 1)


def copied(items: Any, kind: int) -> Any:
    """A list gets some spare room, since most are copied to be changed."""
    length = len(items)
    twin = new(length, length + 2 * (kind == LIST), kind)
    _copy_to_new(twin + HEADER, load32(items + ITEMS), length)
    return twin


def copy(items: Any) -> Any:
    return copied(items, LIST)


def as_tuple(items: Any) -> Any:
    return items if load32(items + KIND) == TUPLE else copied(items, TUPLE)


def frozen(fresh: Any) -> Any:
    """Makes a tuple of a list that nothing else holds."""
    if load32(fresh + ITEMS) != (fresh & LOW_HALF) + HEADER:
        return copied(fresh, TUPLE)
    store32(fresh + KIND, TUPLE)
    return fresh


def joined(left: Any, right: Any) -> Any:
    both = new(0, len(left) + len(right), load32(left + KIND))
    extend(both, left)
    extend(both, right)
    return both


def added_to(left: Any, right: Any) -> Any:
    if load32(left + KIND) == TUPLE:
        return joined(left, right)
    extend(left, right)
    return left


def repeated(items: Any, times: int) -> Any:
    length, count = len(items), max(times, 0) * len(items)
    whole = new(count, count, load32(items + KIND))
    if length == 1:
        item = items[0]
        for offset in range(0, 8 * count, 8):
            store64(whole + HEADER + offset, item)
        return whole
    _copy_words(whole + HEADER, load32(items + ITEMS), min(length, count))
    _copy_words(whole + HEADER + 8 * length, whole + HEADER, count - length)
    return whole


def _clamped(index: int, length: int) -> int:
    return max(index + length, 0) if index < 0 else min(index, length)


def sliced(items: Any, start: int, stop: int) -> Any:
    start = _clamped(start, len(items))
    count = max(_clamped(stop, len(items)) - start, 0)
    part = new(count, count, load32(items + KIND))
    _copy_to_new(part + HEADER, load32(items + ITEMS) + 8 * start, count)
    return part


def backwards(items: Any) -> Any:
    twin = copied(items, load32(items + KIND))
    reverse(twin)
    return twin


def reverse(items: Any) -> None:
    for low in range(len(items) >> 1):
        high = len(items) - 1 - low
        items[low], items[high] = items[high], items[low]


def cut(items: Any, start: int, stop: int) -> None:
    length = len(items)
    start = _clamped(start, length)
    stop = max(_clamped(stop, length), start)
    first: int = load32(items + ITEMS)
    _copy_words(first + 8 * start, first + 8 * stop, length - stop)
    store32(items + LENGTH, length - stop + start)


def clear(items: Any) -> None:
    store32(items + LENGTH, 0)


def pop_last(items: Any) -> Any:
    item = items[-1]
    store32(items + LENGTH, len(items) - 1)
    return item


def pop(items: Any, index: int) -> Any:
    index += len(items) if index < 0 else 0
    item, first = items[index], load32(items + ITEMS) + 8 * index
    _copy_words(first, first + 8, len(items) - index - 1)
    store32(items + LENGTH, len(items) - 1)
    return item


def insert(items: Any, index: int, item: Any) -> None:
    index = _clamped(index, len(items))
    append(items, item)
    for place in range(len(items) - 1, index, -1):
        items[place] = items[place - 1]
    items[index] = item


def find_word(items: Any, word: int) -> int:
    for index, item in enumerate(items):
        if item == word:
            return index
    return -1


def find(items: Any, wanted: Any) -> int:
    if not is_reference(wanted):
        return find_word(items, wanted)
    for index, item in enumerate(items):
        if equal(item, wanted):
            return index
    return -1


def index(items: Any, item: Any) -> int:
    found = find(items, item)
    if found < 0:
        trap()
    return found


def remove(items: Any, item: Any) -> None:
    if is_reference(item) or len(items) > _SHORT:
        pop(items, find(items, item) & LOW_HALF)
    else:
        _remove_word(items, item)


def _remove_word(items: Any, word: int) -> None:
    """One pass, with no branch on where the word is."""
    first: int = load32(items + ITEMS)
    found = 0
    for offset in range(0, 8 * len(items), 8):
        item: int = load64(first + offset)
        store64(first + offset - 8 * found, item)
        found |= item == word
    assert found
    store32(items + LENGTH, len(items) - 1)


def count(items: Any, wanted: Any) -> int:
    return sum(equal(item, wanted) for item in items)


def equal(one: Any, other: Any) -> bool:
    return one is other or (is_reference(one) and _equal_objects(one, other))


def _equal_objects(one: Any, other: Any) -> bool:
    if not is_reference(other) or len(one) != len(other):
        return False
    if load32(one + KIND) != load32(other + KIND) or load32(one + KIND) > TUPLE:
        return False
    return all(equal(item, other[index]) for index, item in enumerate(one))


def compare(one: Any, other: Any) -> int:
    """Below, at or above 0. Sequences compare by their first items that differ."""
    return _compare_items(one, other) if is_reference(one) else int(one > other) - int(one < other)


def _compare_items(one: Any, other: Any) -> int:
    for place in range(min(len(one), len(other))):
        if one[place] is not other[place] and (order := compare(one[place], other[place])):
            return order
    return len(one) - len(other)


def sort(items: Any, keys: Any, descending: bool) -> None:
    """A stable merge sort, with runs sorted by insertion. `keys` is sorted along with `items`."""
    sign, length = -1 if descending else 1, len(items)
    for start in range(1, length):
        item, key, place = items[start], keys[start], start
        while place % _SHORT and sign * compare(keys[place - 1], key) > 0:
            items[place] = items[place - 1]
            keys[place] = keys[place - 1]
            place -= 1
        items[place], keys[place] = item, key
    width = _SHORT
    while width < length:
        old_items, old_keys = copy(items), copy(keys)
        for start in range(0, length, 2 * width):
            left, middle, end = start, min(start + width, length), min(start + 2 * width, length)
            right = middle
            for place in range(start, end):
                if right == end or (
                    left < middle and sign * compare(old_keys[left], old_keys[right]) <= 0
                ):
                    taken, left = left, left + 1
                else:
                    taken, right = right, right + 1
                items[place], keys[place] = old_items[taken], old_keys[taken]
        width *= 2
