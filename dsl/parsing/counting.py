"""Applies `count "X" as 0 in cost` and `ignore "$" in cost` to a table's cells.

A cell gets its number as its only item and keeps its text, so that the card can still show it.
"""

import re

from attrs import evolve

from dsl import syntax
from dsl.diagnostics.faults import FaultReport
from dsl.text.spelling import closest, letters

_WHOLE = re.compile(r"([-+]?[0-9]{1,18})(?:[.,]00?)?")


def with_counted_cells(table: syntax.Table, report: FaultReport) -> syntax.Table:
    lines = [x for x in table.lines if isinstance(x, syntax.CountAs | syntax.IgnoreUnit)]
    if not lines:
        return table
    headings = [heading.text for heading in table.headings]
    for column in (column for line in lines for column in line.columns):
        if column.text not in headings or column.text == "name":
            close = closest(column.text, headings)
            report.note("bad-table.no-column", column.span, name=column.text, suggestion=close)

    def counted(heading: str, cell: syntax.Cell) -> syntax.Cell:
        number = number_counted(table, heading, cell.text)
        if number is None:
            return cell
        return evolve(cell, items=(syntax.Number(number, span=cell.span),))

    rows = (evolve(row, cells=tuple(map(counted, headings, row.cells))) for row in table.rows)
    return evolve(table, rows=tuple(rows))


def number_counted(table: syntax.Table, column: str, cell: str) -> int | None:
    """The number that the table's lines make of a cell, if they make one."""
    bare = cell = cell.casefold()
    for line in table.lines:
        if not isinstance(line, syntax.CountAs | syntax.IgnoreUnit):
            continue
        if letters(column) not in (letters(each.text) for each in line.columns):
            continue
        if isinstance(line, syntax.IgnoreUnit):
            for unit in sorted((each.shown for each in line.units), key=len, reverse=True):
                bare = bare.replace(unit.casefold(), "")
        elif cell in (each.shown.casefold() for each in line.cells):
            return line.number.value
    # A space may stand beside the unit, or between thousands. "1$ 2$" is not 12.
    whole = _WHOLE.fullmatch(re.sub(r"(?<=[0-9]) (?=[0-9]{3}\b)", "", bare.strip()))
    return int(whole[1]) if whole and bare != cell else None
