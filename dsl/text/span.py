"""A stretch of a rulebook's text."""

import re

from attrs import evolve, field, frozen


@frozen(order=True)
class Span:
    """A range of text. Lines and columns count from 1. `end_column` is one past the end.

    `file` is empty in the rulebook itself, or else names one of the files that it brings in.
    """

    line: int
    column: int
    end_line: int
    end_column: int
    file: str = ""
    cell: tuple[int, int] | None = field(default=None, eq=False, order=False, repr=False)
    """In a spreadsheet or a CSV file, the row and the column, from 1."""

    @property
    def is_written(self) -> bool:
        """Whether it covers some text, which NOWHERE does not, in any file."""
        return self.end_column > 1


BUNDLED = "(bundled)"
"""The folder, in a Span's `file`, of the rulebooks and parts that come with Cardwright."""

NOWHERE = Span(1, 1, 1, 1)
"""The place of what the language supplies by itself, such as the built-in events."""

_SHEET = re.compile(r"(.*?\.(?:xlsx|ods))#([^/]*)", re.IGNORECASE)


def between(first: Span, last: Span) -> Span:
    return Span(first.line, first.column, last.end_line, last.end_column, first.file)


def end_of(span: Span) -> Span:
    return Span(span.end_line, span.end_column, span.end_line, span.end_column, span.file)


def opening(span: Span, length: int) -> Span:
    """The first `length` characters of a span, such as the keyword of a block."""
    return evolve(span, end_line=span.line, end_column=span.column + length)


def is_on_lines_of(inner: Span, outer: Span) -> bool:
    return inner.file == outer.file and outer.line <= inner.line <= outer.end_line


def split_sheet(file: str) -> tuple[str, str | None]:
    """A Span's `file` as a file on disk and, if it is `cards.xlsx#Spells`, the sheet in that."""
    found = _SHEET.fullmatch(file)
    return (found[1], found[2]) if found else (file, None)


def column_letters(column: int) -> str:
    """The letters by which a spreadsheet names a column, counted from 1: A, B… Z, AA."""
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters
