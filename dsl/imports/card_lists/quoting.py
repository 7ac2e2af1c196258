"""Tells the quotes that wrap a cell of a CSV or TSV file from those that belong to its text.

Google Sheets wraps no cell of a TSV file, and people who type a list forget a quote. A CSV reader
would take all up to the next quote for one cell, and the rows in between would be lost.
"""

import re

from dsl.diagnostics.faults import SourceFault
from dsl.imports.card_lists.delimited import IsHeadings, delimiter_and_width
from dsl.imports.card_lists.raw_cells import filled, unfenced
from dsl.limits import MAX_LIST_CELLS
from dsl.text.source import clean
from dsl.text.span import Span

_NUMBER = re.compile(r' *"?[-+]?(?:0|[1-9][0-9]*)"? *')


def as_standard_csv(typed: str, file: str, is_headings: IsHeadings) -> str:
    """Requotes a text as standard CSV. Raises SourceFault at a quote that can mean two things."""
    # Some programs write these for a line break inside a cell, and do not wrap the cell.
    breaks = "[\0\x0b\x85\u2028\u2029]" if "\n" in typed or "\r" in typed else "\0"
    text = unfenced(clean(re.sub(breaks, " ", typed)))
    if '"' not in text:
        return text
    delimiter, width = delimiter_and_width(text, file, is_headings)
    if not width:
        delimiter, width = delimiter_and_width(text, file, lambda row: filled(row) > 1)
    return _requoted(text, file, delimiter, width)


def _requoted(text: str, file: str, delimiter: str, width: int) -> str:
    end = re.escape(delimiter) + "\n"
    plain = re.compile(f"[^{end}]*")
    wrapped = re.compile(f' *"(?:[^"]|"")*+"(?:(?![{end}])\\s)*(?![^{end}])')
    pieces, at, row, column, row_start = list[str](), 0, 1, 1, 0
    tabs: dict[int, int] = {}

    def fault(key: str) -> SourceFault:
        line, start = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
        return SourceFault(key, Span(line, start, line, start + 1, file, (row, column)), name=file)

    while at <= len(text):
        if len(pieces) > 2 * MAX_LIST_CELLS:
            raise fault("bad-list.cells")
        found = wrapped.match(text, at)
        if found and delimiter == "\t" and "\t" in found[0]:
            # No cell holds a tab, unless its row would be too long without the quotes.
            if row not in tabs:
                tabs[row] = column - 1 + _rest_of_line(text, at).count("\t")
            found = found if "\n" not in found[0] and tabs[row] >= width else None
        elif found and column <= width and _holds_rows(text, row_start, found, delimiter, width):
            raise fault("bad-list.swallowed")
        cell = kept = (found or plain.match(text, at) or [""])[0]
        if found is None and cell.lstrip(" ").startswith('"'):
            if cell.count('"') % 2 and delimiter != "\t":
                raise fault("bad-list.quote")
            kept = '"' + cell.replace('"', '""') + '"'
        at += len(cell) + 1
        pieces += kept, text[at - 1 : at]
        row, column, row_start = (
            (row + 1, 1, at) if pieces[-1] == "\n" else (row, column + 1, row_start)
        )
    return "".join(pieces)


def _holds_rows(text: str, start: int, cell: re.Match[str], delimiter: str, width: int) -> bool:
    """Whether the lines of a cell look like rows, and not like sentences with commas.

    Its row begins at `start`.
    """

    def numbers(line: str) -> list[tuple[int, bool]]:
        """The positions of its numbers past the first cell, and whether a space precedes each."""
        cells = enumerate(line.split(delimiter))
        return [(at, each[0] == " ") for at, each in cells if at and _NUMBER.fullmatch(each)]

    parts = cell[0].split("\n")
    if len(parts) == 1 or delimiter not in cell[0]:
        return False
    first = text[start : cell.start()].rpartition("\n")[2] + parts[0]
    lines = [first, *parts[1:-1], parts[-1] + _rest_of_line(text, cell.end())]
    # A sentence has a space after its comma, or a digit on both sides, as in 1,000.
    mark = re.escape(delimiter)
    unspaced = re.compile(rf"(?<![0-9]){mark}(?! |$)|{mark}[^ 0-9]")
    figures = numbers(first)
    if figures and any(numbers(line) == figures for line in lines[1:]):
        return True
    full = [line.count(delimiter) + 1 >= width for line in lines]
    return full[0] and any(full[1:]) and any(map(unspaced.search, parts))


def _rest_of_line(text: str, start: int) -> str:
    end = text.find("\n", start)
    return text[start : end if end >= 0 else None]
