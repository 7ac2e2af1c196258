"""Python's dicts and sets, for translated code to call. Like `runtime.py`, it needs a module."""

from typing import Any

from attrs import define

from interpreter.wasm.memory import HEADER, KIND, LENGTH, LIST, TUPLE
from interpreter.wasm.runtime import (
    equal,
    find,
    frozen,
    is_reference,
    load32,
    new,
    store32,
    store64,
)

_SCANNED = 16
"""A table of so many keys has no index."""
_SMALL = 1 << 32


@define
class Table:
    """A dict or a set. `slots` is an open hash table of positions in `keys`, counted from 1.

    `seen` has a bit for the lowest bits of each number in `keys`, so most misses need no search.
    """

    keys: list[Any]
    values: list[Any]
    slots: list[int]
    seen: int = -1


def new_table() -> Table:
    return Table([], [], new(0, 0, LIST), 0)


def _hash(key: Any) -> int:
    bits: int = key
    if is_reference(key) and load32(key + KIND) <= TUPLE:
        bits = len(key)
        for item in key:
            bits = bits * 31 + _hash(item)
    return bits * 0x9E3779B97F4A7C15 >> 32


def _slot(table: Table, key: Any) -> int:
    """Where the key is, or else the free slot for it."""
    slots = table.slots
    slot = _hash(key) & len(slots) - 1
    while slots[slot] and not equal(key, table.keys[slots[slot] - 1]):
        slot = slot + 1 & len(slots) - 1
    return slot


def position(table: Table, key: Any) -> int:
    if not table.seen >> (key & 63) & 1 and not is_reference(key):
        return -1
    return table.slots[_slot(table, key)] - 1 if table.slots else find(table.keys, key)


def get(table: Table, key: Any, default: Any) -> Any:
    found = position(table, key)
    return default if found < 0 else table.values[found]


def lookup(table: Table, key: Any) -> Any:
    return table.values[position(table, key)]


def put(table: Table, key: Any, value: Any) -> None:
    found = position(table, key)
    if found >= 0:
        table.values[found] = value
        return
    table.keys.append(key)
    table.values.append(value)
    table.seen |= 1 << (key & 63)
    size = len(table.keys)
    if size <= _SCANNED:
        return
    if 2 * size <= len(table.slots):
        table.slots[_slot(table, key)] = size
        return
    table.slots.clear()
    table.slots.extend([0] * (4 << size.bit_length()))
    for place, each in enumerate(table.keys):
        table.slots[_slot(table, each)] = place + 1


def table_of(keys: Any) -> Table:
    table = new_table()
    for key in keys:
        put(table, key, None)
    return table


def distinct(items: Any) -> Any:
    """`tuple(dict.fromkeys(items))`. Numbers that lie close together are each told by a bit."""
    kept = new(0, len(items), TUPLE)
    seen = length = lowest = highest = 0
    if len(items) > 0:
        lowest = highest = items[0]
    for item in items:
        lowest, highest = min(lowest, item), max(highest, item)
        store64(kept + 8 * length + HEADER, item)
        length += ~seen >> (item & 63) & 1
        seen |= 1 << (item & 63)
    if lowest < -_SMALL or highest > _SMALL or highest - lowest > 63:
        return frozen(table_of(items).keys)
    store32(kept + LENGTH, length)
    return kept


def copy_table(table: Table) -> Table:
    return Table(table.keys.copy(), table.values.copy(), table.slots.copy(), table.seen)
