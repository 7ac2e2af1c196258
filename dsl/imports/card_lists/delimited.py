"""Reads a card list from CSV or TSV text."""

import csv
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import dropwhile

from dsl.diagnostics.faults import SourceFault
from dsl.imports.card_lists.raw_cells import RawCell, Rows, unfenced
from dsl.limits import MAX_LIST_CELLS
from dsl.text.span import Span

_DELIMITERS = ",;\t|"

IsHeadings = Callable[[list[RawCell]], bool]


def read_delimited(text: str, file: str, is_headings: IsHeadings) -> Rows:
    """The rows from the headings down, or none if no row holds them. Rows above are a title."""
    delimiter, _ = delimiter_and_width(text, file, is_headings)
    rows = _rows(unfenced(text).split("\n"), delimiter, file, strict=True)
    return list(dropwhile(lambda row: not is_headings(row), rows))


def delimiter_and_width(text: str, file: str, is_headings: IsHeadings) -> tuple[str, int]:
    """The delimiter that gives the most headings, and how many those are."""
    lines = unfenced(text).split("\n")

    def width(delimiter: str) -> int:
        with suppress(SourceFault):
            return len(next(filter(is_headings, _rows(lines, delimiter, file, strict=False)), ()))
        return 0

    return max(((each, width(each)) for each in _DELIMITERS), key=lambda pair: pair[1])


def _rows(lines: list[str], delimiter: str, file: str, strict: bool) -> Iterator[list[RawCell]]:
    # Spaces after a closing quote are harmless, so only a quote that is never closed is refused.
    ended = (line + "\n" for line in (*lines, "\0"))
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True)
    number, cells = 1, 0
    try:
        for row, fields in enumerate(reader, 1):
            if any("\0" in field for field in fields):
                if number <= len(lines) and strict:
                    raise csv.Error
                return
            if (cells := cells + len(fields)) > MAX_LIST_CELLS:
                raise SourceFault("bad-list.cells", Span(number, 1, number, 2, file), name=file)
            yield list(_raw_cells(fields, lines[number - 1], number, row, file))
            number = reader.line_num + 1
    except csv.Error:
        raise SourceFault("bad-list.quote", Span(number, 1, number, 2, file)) from None


def _raw_cells(fields: list[str], line: str, number: int, row: int, file: str) -> Iterator[RawCell]:
    at = 0
    for column, field in enumerate(fields, 1):
        # A cell that holds a quote or a line break is not found: it starts where the last ends.
        words = " ".join(field.split())
        start = max(at, line.find(words, at))
        at = start + len(words)
        yield RawCell(words, Span(number, start + 1, number, at + 1, file, (row, column)))
