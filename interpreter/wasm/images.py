"""Lays Python values out as a stretch of a module's memory, and reads them back."""

import struct
from array import array
from collections.abc import Callable, Iterable
from enum import Enum
from functools import cache
from typing import Any

from interpreter.wasm import memory
from interpreter.wasm.errors import OutsideSubset
from interpreter.wasm.memory import HEADER, LIST, LOW_HALF, NONE, TAG, TUPLE, signed
from interpreter.wasm.tables import Table
from interpreter.wasm.types import (
    Shape,
    Sort,
    Type,
    fields_of,
    is_record,
    item_of,
    parts_of,
    shape_of,
)


@cache
def _members(cls: type[Enum]) -> list[Enum]:
    return list(cls)


@cache
def _shape(cls: type) -> Shape:
    if not is_record(cls):
        raise OutsideSubset(f"a module cannot hold a {cls.__name__}")
    return shape_of(cls)


def _fields(record: Any, names: Iterable[str]) -> list[Any]:
    """A field that is declared a float may hold an int."""
    floats = _float_fields(record.__class__)
    return [float(getattr(record, n)) if n in floats else getattr(record, n) for n in names]


@cache
def _float_fields(cls: type) -> frozenset[str]:
    return frozenset(name for name, type in fields_of(cls).items() if type == Type(Sort.FLOAT))


def _float_word(value: float) -> int:
    return int.from_bytes(struct.pack("<d", value), "little", signed=True)


class Image:
    """Words that will lie at the address `start`. An object that is met twice is laid out once."""

    def __init__(self, start: int) -> None:
        self.start = start
        self.words = array("q")
        self._laid: dict[int, tuple[int, Any]] = {}
        """By id: the object's word, and the object, so that no other takes its id."""

    def word(self, value: Any) -> int:
        if (laid := self._laid.get(id(value))) is not None:
            return laid[0]
        if isinstance(value, tuple | list):
            words = self._words_of(value)
            return self._object(value, words, len(words), LIST if type(value) is list else TUPLE)
        if value is None:
            return NONE
        if isinstance(value, int):
            return signed(value)
        if isinstance(value, array):  # of 64-bit integers or floats
            word = self._object(value, [], len(value), TUPLE)
            self.words[-1] |= len(value)
            self.words.frombytes(value.tobytes())
            return word
        if isinstance(value, frozenset):
            return self.word(tuple(sorted(value)))
        if isinstance(value, Enum):
            return 1 + _members(type(value)).index(value)
        if isinstance(value, float):
            return _float_word(value)
        if isinstance(value, dict):
            return self.word(Table(list(value), list(value.values()), []))
        if isinstance(value, str):
            return 1
        return self._other(value)

    def _words_of(self, values: Iterable[Any]) -> list[int]:
        """A game's state is sent for each bot's decision, so the usual items cost no call."""
        laid, none = self._laid, NONE
        return [
            item
            if type(item) is int and item < none
            else none
            if item is None
            else laid[id(item)][0]
            if id(item) in laid
            else self.word(item)
            for item in values
        ]

    def _other(self, value: Any) -> int:
        shape = _shape(value.__class__)
        words = self._words_of(_fields(value, shape.places))
        return self._object(value, words, shape.references, shape.kind)

    def _object(self, value: Any, words: list[int], length: int, kind: int) -> int:
        address = self.start + 8 * len(self.words)
        self.words.fromlist([length | address + HEADER << 32, len(words) | kind << 32, *words])
        self._laid[id(value)] = TAG + address, value
        return TAG + address


class Constants(Image):
    """The constants of a module. A record gets only the fields that the module reads."""

    def __init__(self, function_word: Callable[[Any], int]) -> None:
        super().__init__(memory.CONSTANTS)
        self._function_word = function_word
        self._records: list[tuple[Any, int]] = []
        self.fields_read: set[tuple[type, str]] = {(Table, name) for name in fields_of(Table)}
        self._filled: set[tuple[int, str]] = set()

    def _other(self, value: Any) -> int:
        if callable(value):
            return self._function_word(value)
        shape = _shape(value.__class__)
        self._records.append((value, len(self.words) + HEADER // 8))
        return self._object(value, [0] * len(shape.places), shape.references, shape.kind)

    def fill(self) -> bool:
        """Lays out the fields that have been read since. Gives whether there were any."""
        before = len(self._filled)
        for record, first in self._records:  # grows as it goes
            for name, place in _shape(record.__class__).places.items():
                if (type(record), name) in self.fields_read and (first, name) not in self._filled:
                    self._filled.add((first, name))
                    self.words[first + place] = self.word(*_fields(record, [name]))
        return len(self._filled) > before


def read(view: memoryview, word: int, type: Type) -> Any:
    """The value of a word. `view` is the module's memory, as words."""
    if word == NONE:
        return None
    if type.sort is Sort.FLOAT:
        return struct.unpack("<d", word.to_bytes(8, "little", signed=True))[0]
    if type.sort is Sort.INT and type.of is not None:
        if issubclass(type.of, int):
            return type.of(word)
        return _members(type.of)[word - 1]
    if type.sort is Sort.INT or word >> 32 != TAG >> 32:
        return word
    head, tail = view[(word & LOW_HALF) >> 3 : (word & LOW_HALF) + HEADER >> 3]
    first = head >> 35
    if type.sort in (Sort.RECORD, Sort.DICT):
        return _read_record(view, first, type)
    words = view[first : first + (head & LOW_HALF)]
    if type.sort is Sort.FIXED:
        items = [read(view, *pair) for pair in zip(words, parts_of(type), strict=True)]
        return tuple(items) if type.of is None else type.of(*items)
    item = item_of(type)
    if item == Type(Sort.INT) or item.sort is Sort.FLOAT:
        items = words.cast("B").cast("d" if item.sort is Sort.FLOAT else "q").tolist()
    elif item == Type(Sort.INT, optional=True):
        items = [None if each == NONE else each for each in words.tolist()]
    else:
        items = [read(view, each, item) for each in words]
    return items if tail >> 32 == LIST else tuple(items)


def _read_record(view: memoryview, first: int, type: Type) -> Any:
    if type.sort is Sort.DICT:
        lists = (Type(Sort.SEQUENCE, (part,)) for part in type.parts)
        return dict(
            zip(*(read(view, view[first + n], t) for n, t in enumerate(lists)), strict=True)
        )
    places, fields = shape_of(type.of).places, fields_of(type.of)
    return type.of(*(read(view, view[first + places[name]], fields[name]) for name in fields))
