"""A rulebook's table in, a card list for a spreadsheet out. Text stays text, never a formula."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any

import dsl
from dsl import syntax, typed
from dsl.checker import build
from dsl.mixes import settings_to_check
from dsl.typed import Sort
from dsl.variants import active_declarations, nested_declarations

Grid = list[list[str]]

_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,9})")
# Much of Europe opens CSV with semicolons between cells, so a cell may also start after one.
_WOULD_BE_FORMULA = re.compile(r"(?:^|(?<=[;\t]))(?=[=+\-@'])")
_LOOKS_GUARDED = re.compile(r"(?<![^;])(?='[=+\-@'])")  # Reading would drop its apostrophe.


def tables_of(document: dsl.Document) -> dict[str, syntax.Table]:
    """By name, in every variant. Tables of cards come before kinds."""
    nested = nested_declarations(document.tree.declarations)
    tables = [each for each, _ in nested if isinstance(each, syntax.Table)]
    named: dict[str, syntax.Table] = {}
    for table in sorted(tables, key=lambda table: not table.of_cards):
        named.setdefault(table.name.text, table)
    return named


def grid_of(document: dsl.Document, table: syntax.Table) -> Grid:
    """The headings, then the rows. Raises RulebookError if they cannot be worked out."""
    if table.product is None:
        rows = ([cell.text for cell in row.cells] for row in table.rows)
        return [[heading.text for heading in table.headings], *rows]
    every = settings_to_check(document)
    holding = (each for each in every if table in active_declarations(document, each))
    return worked_grid(build(document, next(holding, every[0])), table)


def worked_grid(program: typed.Program, table: syntax.Table) -> Grid:
    """The headings, then the rows, with every `column` worked out."""
    grid = [["name"]]
    for made in program.tables:
        if made.name == table.name.shown:
            columns = [program.columns[number] for number in made.columns]
            grid[0] += (column.name.replace(" ", "_") for column in columns)
            for face in made.faces:
                cells = (_written(column.cells[face], column.type, program) for column in columns)
                grid.append([program.faces[face].name, *cells])
    return grid


def as_csv(grid: Sequence[Sequence[str | float]]) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    csv.writer(text).writerows([map(_guarded, row) for row in grid])
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(grid: Grid, title: str) -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet(title.strip("'")[:31])
        bold = book.add_format({"bold": True})
        for row, cells in enumerate(grid):
            for column, cell in enumerate(cells):
                if _NUMBER.fullmatch(cell):
                    sheet.write_number(row, column, int(cell))
                elif cell:
                    text = _LOOKS_GUARDED.sub("'", cell)
                    sheet.write_string(row, column, text, None if row else bold)
        sheet.freeze_panes(1, 1)
        sheet.autofit()
    return file.getvalue()


def _guarded(cell: str | float) -> str | float:
    """A leading apostrophe keeps a spreadsheet from running it. Reading a list drops it again."""
    if not isinstance(cell, str):
        return cell
    return cell if _NUMBER.fullmatch(cell) else _WOULD_BE_FORMULA.sub("'", cell)


def _written(value: Any, type: typed.Type, program: typed.Program) -> str:
    """A value as it would stand in a cell."""

    def each(values: Any, types: Any) -> list[str]:
        return [_written(item, sort, program) for item, sort in zip(values, types, strict=True)]

    if value is None:
        return ""
    match type.sort:
        case Sort.LIST:
            return ", ".join(each(value, [type.item] * len(value)))
        case Sort.TRUTH:
            return "yes" if value else "no"
        case Sort.FACE:
            return program.faces[int(value)].name
        case Sort.WORD:
            return program.words[int(value)]
        case Sort.TEXT:
            text = program.texts[int(value[0])]
            parts = [*each(value[1:], text.types), ""]
            return "".join(piece + part for piece, part in zip(text.pieces, parts, strict=True))
        case Sort.TRAIT:
            trait = program.traits[int(value[0])]
            arguments = ", ".join(each(value[1:], [local.type for local in trait.parameters]))
            return f"{trait.name}({arguments})" if arguments else trait.name
    return str(value)
