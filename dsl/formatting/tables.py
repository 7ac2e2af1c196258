"""The rows of a table in, the same cells out, with their bars one above another."""

from collections.abc import Sequence

from dsl.parsing.cells import is_divider, written_cells


def aligned(rows: Sequence[str]) -> list[str]:
    from rich.cells import cell_len  # An emoji is two columns wide. Only `fmt` needs to know.

    grid = [None if is_divider(row) else written_cells(row) for row in rows]
    columns = zip(*(cells for cells in grid if cells is not None), strict=True)
    widths = [max(map(cell_len, column)) for column in columns]

    def line(cells: list[str] | None) -> str:
        if cells is None:
            return "|" + "".join("-" * (width + 2) + "|" for width in widths)
        pairs = zip(cells, widths, strict=True)
        return "|" + "".join(f" {cell}{' ' * (width - cell_len(cell))} |" for cell, width in pairs)

    return [line(cells) for cells in grid]
