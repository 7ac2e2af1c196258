"""Formats the spaces and quotes within one line."""

from collections.abc import Sequence, Set

from dsl.formatting.raw_line import RawLine
from dsl.parsing.tokens import Token, scan
from dsl.text.source import clean

Place = tuple[int, int]
"""A line and a column."""


def start_of(token: Token) -> Place:
    return token.span.line, token.span.column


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
        return start_of(before) not in expressions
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
