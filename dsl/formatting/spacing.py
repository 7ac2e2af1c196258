"""Formats the spaces and quotes within one line."""

import re
from collections.abc import Sequence, Set

from dsl.parsing.tokens import QUOTES, Token, scan
from dsl.text.source import clean

_DELIMITER = re.compile(f"[{''.join([*QUOTES, *QUOTES.values()])}|#]")

Place = tuple[int, int]
"""A line and a column."""


class RawLine:
    """A line as typed, with the no-break spaces and direction marks that a rewrite must keep.

    Cleaning leaves every quote, bar and `#` as it is, so these match up with the cleaned line.
    """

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


def spaced(tokens: Sequence[Token], line: RawLine, expressions: Set[Place]) -> str:
    """Joins tokens. `expressions` are where each starts, to tell a sign from a subtraction."""
    words = []
    for before, token in zip([None, *tokens], tokens, strict=False):
        if before is not None and _are_apart(before, token, expressions):
            words.append(" ")
        words.append(_quoted(token, line) if token.is_text else token.text)
    return "".join(words)


def _are_apart(before: Token, token: Token, expressions: Set[Place]) -> bool:
    if before.says("(", "[", ".") or token.says(")", "]", ".", ",", ":"):
        return False
    if before.says("-"):
        return (before.span.line, before.span.column) not in expressions
    if token.says("(") and before.is_word:
        # `reveal(card)` and `reveal (card)` can mean different things.
        return before.span.end_column != token.span.column
    return True


def _quoted(token: Token, line: RawLine) -> str:
    """Writes a text in straight quotes, unless it holds some that would end it."""
    typed = line.between(token.span.column, token.span.end_column - 1)
    # The spaces inside guillemets belong to the quotes.
    words = typed[1:-1].strip() if typed.startswith("«") else typed[1:-1]
    straight = f'"{words}"'
    is_same = [again.text for again in scan(clean(straight), 1).tokens] == [token.text]
    return straight if is_same else typed
