"""Turns each visible sheet of an XLSX or ODS file into CSV text, with the same rows and columns.

A saved game keeps that text, so it opens without the spreadsheet.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from itertools import product
from pathlib import Path

from dsl.diagnostics.faults import SourceFault
from dsl.imports.card_lists.archives import LimitError, Place, SheetCells, SizeCounter, unpacked
from dsl.imports.card_lists.ods import read_ods
from dsl.imports.card_lists.raw_cells import LINE_BREAK, RawCell, name_column, one_line, with_breaks
from dsl.limits import MAX_LIST_CELLS
from dsl.text.printable import printable
from dsl.text.source import clean
from dsl.text.span import NOWHERE, Span


def read_workbook(path: Path, file: str, span: Span) -> dict[str, str]:
    """The CSV text of each sheet, by name. `span` is where the rulebook names the file."""
    sizes = SizeCounter()
    try:
        return {_harmless(each.name): _as_csv(each, sizes) for each in _sheets(path)}
    except KeyboardInterrupt:
        raise
    except LimitError as error:
        raise SourceFault(str(error), span, name=file) from None
    except FileNotFoundError:
        raise SourceFault("bad-list.missing", span, name=file) from None
    except BaseException:
        # Each library on the way has errors of its own, and a panic in Rust is no Exception.
        raise SourceFault("bad-list.workbook", span, name=file) from None


def _sheets(path: Path) -> Iterable[SheetCells]:
    """Reads ODS or XLSX by the file's contents, since a file is sometimes only renamed."""
    parts = unpacked(path)
    if "content.xml" in parts:
        return read_ods(parts["content.xml"])
    from dsl.imports.card_lists.xlsx import read_xlsx

    return read_xlsx(parts)


def _harmless(sheet: str) -> str:
    """Makes a sheet's name safe in a path. No spreadsheet program allows these characters in it."""
    return re.sub(r"[/\\:]", "_", printable(clean(sheet)))


def _as_csv(sheet: SheetCells, sizes: SizeCounter) -> str:
    cells = _unmerged(sheet)
    sizes.add_text(sum(map(len, cells.values())))
    rows = range(1, max((row for row, _ in cells), default=0) + 1)
    columns = range(1, max((column for _, column in cells), default=0) + 1)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([cells.get((row, column), "") for column in columns] for row in rows)
    return text.getvalue()


def _as_line(text: str) -> str:
    return with_breaks(clean(text)).replace("\n", LINE_BREAK) or one_line(text)


def _unmerged(sheet: SheetCells) -> dict[Place, str]:
    """Gives the text of a merged cell to the cells under it.

    A row or a column that has nothing of its own only makes the cell larger, and stays empty. So
    does the rest of a row in which a title stands alone.
    """
    cells = {at: words for at, text in sheet.cells.items() if (words := _as_line(text))}
    height, width = (max((at[axis] for at in cells), default=0) for axis in (0, 1))
    under: list[tuple[Place, Place]] = []
    for first, (bottom, right) in sheet.merges:
        rows = range(first[0], min(bottom, height) + 1)
        columns = range(first[1], min(right, width) + 1)
        if len(under) + len(rows) * len(columns) > 2 * MAX_LIST_CELLS:  # They must overlap.
            raise LimitError("bad-list.cells")
        under += [(at, first) for at in product(rows, columns) if at != first] if columns else []
    for at, _ in under:
        cells.pop(at, None)
    in_row = Counter(row for row, _ in cells)
    used_columns = {column for _, column in cells}
    filled = dict(cells)
    for (row, column), first in under:
        is_title = row == first[0] and in_row[row] == 1
        if first in cells and in_row[row] and column in used_columns and not is_title:
            filled[row, column] = cells[first]
            # The headings of the columns stand below those of their groups.
            if row > first[0] and name_column([RawCell(cells[first], NOWHERE)]) is not None:
                filled.pop((row - 1, column), None)
    return filled
