"""Reads the visible sheets of an ODS file as they look on the screen.

The file holds the text that each cell shows. calamine gives neither that nor the merged cells,
and takes the words of a text box for those of its cell, so the XML is read here.
"""

import re
from itertools import product

from dsl.imports.card_lists.archives import Attributes, SheetCells, SizeCounter, count, read_xml
from dsl.imports.card_lists.number_formats import plain
from dsl.imports.card_lists.raw_cells import UNCALCULATED, as_error

_CELLS = ("table-cell", "covered-table-cell")
# Digits alone, a fraction, or words in place of a number. Anything else only decorates the value.
_READ_AS_SHOWN = re.compile(r"-?[0-9]+|-?(?:[0-9]+ +)?[0-9]+/[0-9]+|\D*[^-–—\s$€£¥#\d]\D*")


def read_ods(content: bytes) -> list[SheetCells]:
    reader = _OdsReader()
    read_xml(content, reader.opened, reader.closed, reader.text)
    if not reader.is_spreadsheet:
        raise ValueError("not a spreadsheet")
    return reader.sheets


class _OdsReader:
    """Collects the cells of each sheet, and expands the rows and cells that are repeated."""

    def __init__(self) -> None:
        self.sizes = SizeCounter()
        self.sheets: list[SheetCells] = []
        self.is_spreadsheet = False
        self._hidden_styles: set[str] = set()
        self._style = ""
        self._open: list[str] = []
        self._skipping = 0
        """How deep it is inside a hidden sheet, a comment or a drawing."""
        self._row = self._rows = self._column = 0
        self._cell: Attributes = {}
        self._words: list[str] = []

    def opened(self, tag: str, attributes: Attributes) -> None:
        parent = self._open[-1] if self._open else ""
        self._open.append(tag)
        is_drawing = tag in ("shapes", "frame", "annotation", "dde-links", "tracked-changes")
        is_hidden = tag == "table" and attributes.get("table:style-name") in self._hidden_styles
        is_beside_text = parent in _CELLS and tag not in ("p", "h", "list")
        if self._skipping or is_drawing or is_hidden or is_beside_text:
            self._skipping += 1
        elif tag in _CELLS:
            self._cell, self._words = attributes, []
        elif tag in ("p", "h", "s", "tab", "line-break"):
            self._words.append(" ")
            self.sizes.add_text(count(attributes.get("text:c", "1")))
        elif tag == "table-row":
            self._row, self._column = self._row + self._rows, 1
            self._rows = count(attributes.get("table:number-rows-repeated", "1"))
        elif tag == "table":
            self._row, self._rows = 1, 0
            self.sheets.append(SheetCells(attributes.get("table:name", ""), {}, []))
            self.sizes.new_sheet()
        elif tag == "style":
            self._style = attributes.get("style:name", "")
        elif tag == "table-properties" and attributes.get("table:display") == "false":
            self._hidden_styles.add(self._style)
        elif tag == "spreadsheet":
            self.is_spreadsheet = True

    def text(self, text: str) -> None:
        if self._words and not self._skipping:
            self._words.append(text)

    def closed(self, tag: str) -> None:
        self._open.pop()
        if self._skipping:
            self._skipping -= 1
        elif tag in _CELLS:
            repeats = count(self._cell.get("table:number-columns-repeated", "1"))
            # What lies under a merged cell is not seen.
            if tag == "table-cell" and (text := self._shown()):
                self._fill(text, repeats)
            self._column, self._words = self._column + repeats, []

    def _fill(self, text: str, repeats: int) -> None:
        sheet, row, column = self.sheets[-1], self._row, self._column
        self.sizes.reach(row + self._rows - 1, column + repeats - 1)
        self.sizes.add_text(len(text) * self._rows * repeats)
        down = count(self._cell.get("table:number-rows-spanned", "1"))
        across = count(self._cell.get("table:number-columns-spanned", "1"))
        for at in product(range(row, row + self._rows), range(column, column + repeats)):
            sheet.cells[at] = text
            if down * across > 1:
                sheet.merges.append((at, (at[0] + down - 1, at[1] + across - 1)))

    def _shown(self) -> str:
        cell, text = self._cell, " ".join("".join(self._words).split())
        sort = cell.get("office:value-type")
        if cell.get("calcext:value-type") == "error":
            return as_error(text)
        if sort is None and "table:formula" in cell and not self._words:
            return UNCALCULATED
        if sort == "boolean" and not text.isdigit():
            return "yes" if cell["office:boolean-value"].lower() in ("true", "1") else "no"
        if sort in ("float", "currency") and not _READ_AS_SHOWN.fullmatch(text[:100]):
            return plain(float(cell["office:value"]))
        if sort == "percentage" and not text:
            return plain(100 * float(cell["office:value"])) + "%"
        return text or cell.get(f"office:{sort}-value", "")
