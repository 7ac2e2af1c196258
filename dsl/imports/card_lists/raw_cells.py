"""The rows of raw cells that every format of card list is first read into."""

import re
from typing import NamedTuple

from dsl.parsing.cells import NAME_HEADINGS
from dsl.text.source import clean
from dsl.text.span import Span
from dsl.text.spelling import letters

_FENCE = re.compile(r"^```+ *\w* *$", re.MULTILINE)


class RawCell(NamedTuple):
    """A cell as it was typed."""

    text: str
    span: Span


Rows = list[list[RawCell]]
"""The first row holds the headings."""


def name_column(row: list[RawCell]) -> int | None:
    """Where the row has the heading of the cards' names, if it does."""
    headings = [letters(raw.text) for raw in row]
    return next((headings.index(name) for name in NAME_HEADINGS if name in headings), None)


def has_heading(row: list[RawCell], heading: str) -> bool:
    return letters(heading) in (letters(raw.text) for raw in row)


def filled(row: list[RawCell]) -> int:
    """How many of its cells are not empty."""
    return sum(bool(raw.text) for raw in row)


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def unfenced(text: str) -> str:
    """A list pasted from a chat or a wiki stands between lines of backticks."""
    return _FENCE.sub("", text)
