"""Converts between an editor's positions in its own text, and places in the cleaned text.

An editor counts from 0, mostly in UTF-16 units. A Span counts cleaned characters from 1: there an
accent is joined to its letter, invisible marks are gone, and a few more characters end a line.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import NamedTuple

from dsl.text.source import LINE_END, clean

_BREAK = re.compile(f"{LINE_END.pattern}|\n")
_EDITORS_BREAK = re.compile("\r\n|[\r\n]")


def utf16_units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class _TypedLine(NamedTuple):
    """A line of the cleaned text as it was typed, and the editor's position of its start."""

    start: tuple[int, int]
    text: str


class Positions:
    """The conversion for one text. `units` measures a string as the editor does."""

    def __init__(self, text: str, units: Callable[[str], int] = utf16_units) -> None:
        self._units = units
        self._lines: list[_TypedLine] = []
        line = offset = 0
        for typed, end in zip(_BREAK.split(text), [*_BREAK.findall(text), ""], strict=True):
            self._lines.append(_TypedLine((line, offset), typed))
            breaks = len(_EDITORS_BREAK.findall(end))
            line, offset = line + breaks, 0 if breaks else offset + units(typed + end)
        self.end = line, offset

    def place(self, line: int, offset: int) -> tuple[int, int]:
        """The line and column of an editor's position."""
        number = max(1, bisect_right(self._lines, (line, offset), key=lambda each: each.start))
        (_, start), text = self._lines[number - 1]
        typed = bisect_left(range(len(text)), offset - start, key=lambda n: self._units(text[:n]))
        return number, len(clean(text[:typed])) + 1

    def position(self, line: int, column: int) -> tuple[int, int]:
        """The editor's position of a line and column."""
        if line > len(self._lines):
            return self.end
        (own_line, start), text = self._lines[line - 1]
        lengths = range(len(text) + 1)
        typed = bisect_left(lengths, column, key=lambda n: len(clean(text[:n]))) - 1
        return own_line, start + self._units(text[:typed])
