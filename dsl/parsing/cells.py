"""The row of a table in, its cells out, each with its place."""

import re
from collections.abc import Callable, Iterator

from dsl.span import Span
from dsl.syntax import Call, Cell, Expression, Name, Number, Text

ReadExpression = Callable[[str, Span], Expression | None]
"""Reads a piece of text as an expression, if it is one."""

_QUOTED = r'"[^"]*"|“[^“”]*”|„[^“]*“|«[^«»]*»'
_CELL = re.compile(rf"\|(\s*(?:{_QUOTED})\s*(?=\||$)|[^|]*)")
_ITEM = re.compile(rf"(?:{_QUOTED}|\((?:[^()]|\([^()]*\))*\)|[^,])+")
_NUMBER = re.compile(r"([-–+]?) ?([0-9]{1,18})")
_COMMENT = re.compile(r"\|\s*(#[^|]*)$")


def is_divider(row: str) -> bool:
    """`|---|---|`, as Markdown puts under a table's headings."""
    return "--" in row and not row.strip("|-: \t")


def split_comment(row: str) -> tuple[str, str]:
    """A `#` starts a comment only after the last bar."""
    found = _COMMENT.search(row)
    return (row[: found.start() + 1], found[1]) if found else (row, "")


def read_cells(row: str, span: Span, read_expression: ReadExpression) -> list[Cell]:
    """The last bar of `row` may be left out."""
    cells = []
    for text, place in _pieces(_CELL, 1, row, span):
        items = (_item(*piece, read_expression) for piece in _pieces(_ITEM, 0, text, place))
        kept = tuple(item for item in items if item is not None)
        cells.append(Cell(_unquoted(text), kept, span=place))
    return cells[:-1] if row.endswith("|") else cells


def _pieces(
    pattern: re.Pattern[str], group: int, text: str, span: Span
) -> Iterator[tuple[str, Span]]:
    for found in pattern.finditer(text):
        piece = found[group].strip()
        column = span.column + found.start(group) + found[group].index(piece)
        yield piece, Span(span.line, column, span.line, column + len(piece))


def _unquoted(text: str) -> str:
    return text[1:-1].strip() if re.fullmatch(_QUOTED, text) else text


def _item(text: str, span: Span, read_expression: ReadExpression) -> Expression | None:
    if not text:
        return None
    if number := _NUMBER.fullmatch(text):
        return Number(int(number[2]) * (-1 if number[1] in ("-", "–") else 1), span=span)
    if (words := _unquoted(text)) != text:
        return Text((words,) if words else (), words, span=span)
    if text.endswith(")") and "(" in text:
        name, bracket, arguments = text.partition("(")
        joined = name.rstrip().replace(" ", "_").ljust(len(name))
        call = read_expression(joined + bracket + arguments, span)
        if isinstance(call, Call):
            return call
    return Name(text, span=span)
