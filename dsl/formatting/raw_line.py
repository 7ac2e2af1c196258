"""Finds the texts, cells and comment of a line as they were typed.

The parser reads a cleaned line, which lacks no-break spaces, direction marks and the like. A
rewrite must keep them. Cleaning leaves every quote, bar and `#` as it is, so these match up.
"""

import re

from dsl.parsing.tokens import QUOTES

_DELIMITER = re.compile(f"[{''.join([*QUOTES, *QUOTES.values()])}|#]")


class RawLine:
    def __init__(self, typed: str, cleaned: str) -> None:
        self._typed = typed
        pairs = zip(_DELIMITER.finditer(cleaned), _DELIMITER.finditer(typed), strict=True)
        self._offsets = {ours.start() + 1: theirs.start() for ours, theirs in pairs}

    def between(self, first: int, last: int) -> str:
        """The text from one delimiter to another, both included, by their cleaned columns."""
        return self._typed[self._offsets[first] : self._offsets[last] + 1]

    def starting_at(self, column: int) -> str:
        """The text from the delimiter at that column to the end of the line."""
        return self._typed[self._offsets[column] :].rstrip(" \t")
