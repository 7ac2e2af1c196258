"""The text of a CSV file in; the same headings and rows out as a table in a rulebook gives."""

import csv
from collections.abc import Iterator

from dsl import syntax
from dsl.parser import parse_cell
from dsl.parsing.cells import read_grid
from dsl.parsing.faults import Report
from dsl.span import Span

SUFFIXES = (".csv", ".tsv")

_DELIMITERS = ",;\t"

Grid = tuple[tuple[syntax.Name, ...], tuple[syntax.Row, ...]]


def read_card_list(text: str, file: str, report: Report) -> Grid | None:
    """None if `text` is no such list. Empty rows, and empty columns at the right, are left out."""
    try:
        rows = list(_rows(text.split("\n"), file, report))
    except csv.Error:
        return None
    if not rows:
        return None
    width = max(at + 1 for row in rows for at, cell in enumerate(row.cells) if cell.text)
    return read_grid([syntax.Row(row.cells[:width], span=row.span) for row in rows], report)


def _rows(lines: list[str], file: str, report: Report) -> Iterator[syntax.Row]:
    headings = next((line for line in lines if line.strip()), "")
    delimiter = max(_DELIMITERS, key=headings.count)
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    for fields in reader:
        line, cells, at = lines[number - 1], [], 0
        for field in fields:
            # A cell that holds a quote or a line break is not found: it starts where the last ends.
            words = field.strip().replace("\n", " ")
            start = max(at, line.find(words, at))
            at = start + len(words)
            cells.append(parse_cell(words, Span(number, start + 1, number, at + 1, file), report))
        is_separator_note = number == 1 and line == f"sep={delimiter}"  # Written for Excel.
        if any(cell.text for cell in cells) and not is_separator_note:
            yield syntax.Row(tuple(cells), span=Span(number, 1, number, len(line) + 1, file))
        number = reader.line_num + 1
