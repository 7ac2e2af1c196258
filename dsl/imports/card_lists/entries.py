"""What every format of card list is first read into."""

import re
from typing import NamedTuple

from dsl.parsing.cells import NAME_HEADINGS
from dsl.text.span import Span
from dsl.text.spelling import letters

_FENCE = re.compile(r"^```+ *\w* *$", re.MULTILINE)


class Entry(NamedTuple):
    """A cell as it was typed."""

    text: str
    span: Span


Rows = list[list[Entry]]
"""The first row holds the headings."""


def name_column(row: list[Entry]) -> int | None:
    """Where the row has the heading of the cards' names, if it does."""
    headings = [letters(entry.text) for entry in row]
    return next((headings.index(name) for name in NAME_HEADINGS if name in headings), None)


def unfenced(text: str) -> str:
    """A list pasted from a chat or a wiki stands between lines of backticks."""
    return _FENCE.sub("", text)
