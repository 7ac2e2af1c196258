"""Aligns the bars of a table."""

from collections.abc import Sequence
from itertools import islice

from dsl.parsing.cells import is_divider, split_comment, written_cells
from dsl.text.source import clean


def aligned(rows: Sequence[str]) -> list[str]:
    """Aligns `rows`, which are given as typed, from the first bar to the end of the line."""
    from rich.cells import cell_len  # An emoji is two columns wide. Only `fmt` needs to know.

    grid = [None if is_divider(row) else _typed_cells(row) for row in rows]
    columns = zip(*(cells for cells in grid if cells is not None), strict=True)
    widths = [max(map(cell_len, column)) for column in columns]

    def line(cells: list[str] | None) -> str:
        if cells is None:
            return "|" + "".join("-" * (width + 2) + "|" for width in widths)
        pairs = zip(cells, widths, strict=True)
        return "|" + "".join(f" {cell}{' ' * (width - cell_len(cell))} |" for cell, width in pairs)

    return [line(cells) for cells in grid]


def _typed_cells(row: str) -> list[str]:
    """Splits a row as typed. The cleaned row shows where, since a quoted cell may hold bars."""
    pieces = iter(row.split("|")[1:])
    cells = written_cells(split_comment(clean(row).strip())[0])
    return ["|".join(islice(pieces, cell.count("|") + 1)).strip(" \t") for cell in cells]
