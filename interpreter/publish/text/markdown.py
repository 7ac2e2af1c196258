"""Builds Markdown in which a rulebook's words can never become markup."""

import re
from collections.abc import Iterable, Sequence

from dsl.text.printable import printable

# Marks that act anywhere, those that would start a bare link, and those that open a block.
_MARKS = re.compile(r"[\\`*_\[\]<>|&#~$@]|:(?=//)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_BREAKING_SPACES = re.compile(r"[^\S\u00a0\u202f]+")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def escaped(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKS.sub(r"\\\g<0>", _one_line(text)))


def code(text: str) -> str:
    """Makes a code span. A `|` is replaced, since it would end a table cell even there."""
    text = _one_line(text).replace("|", "¦")
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text else f"{fence}{text}{fence}"


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Makes a table from cells that are already Markdown."""
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows))


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _one_line(text: str) -> str:
    return printable(_BREAKING_SPACES.sub(" ", text).strip())
