"""Reads the visible sheets of an XLSX file as they look on the screen.

calamine gives the values, but not their formats, so those come from a first pass over the XML. That
pass also checks the limits: calamine sets aside memory for all that a sheet claims to span, and
ends the process if there is too little. It is given only the parts that were checked.
"""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from dsl.imports.card_lists.archives import (
    Attributes,
    Place,
    SheetCells,
    SizeCounter,
    count,
    read_xml,
)
from dsl.imports.card_lists.number_formats import BUILT_IN, plain, shown
from dsl.imports.card_lists.raw_cells import PICTURE, UNCALCULATED, as_error

_CELL_NAME = re.compile("([A-Z]{1,3})([0-9]{1,7})")


def read_xlsx(parts: Mapping[str, bytes]) -> Iterator[SheetCells]:
    formats, copy = _FormatReader(), io.BytesIO()
    with zipfile.ZipFile(copy, "w") as kept:
        # Cells refer to the shared texts and the styles, so those come first.
        for name in sorted(parts, key=lambda name: not re.search("(?i)shared|styles", name)):
            if parts[name]:
                formats.read_part(name, parts[name])
            kept.writestr(name, parts[name])
    copy.seek(0)
    workbook = CalamineWorkbook.from_filelike(copy)
    sizes = SizeCounter()  # Counted again, since sheets may share one part.
    for about in workbook.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=True)
        rows, columns = sheet.end or (0, 0)
        sizes.new_sheet()
        sizes.reach(rows + 1, columns + 1)
        cells = {
            (row, column): _as_text(value)
            for row, values in enumerate(sheet.to_python(skip_empty_area=False), 1)
            for column, value in enumerate(values, 1)
        }
        ranges = sheet.merged_cell_ranges
        merges = [((r + 1, c + 1), (to_r + 1, to_c + 1)) for (r, c), (to_r, to_c) in ranges]
        yield SheetCells(about.name, cells | formats.shown_in(about.name), merges)


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return plain(value) if isinstance(value, float) else str(value)


class _FormatReader:
    """Finds the cells that show something other than their value."""

    def __init__(self) -> None:
        self.sizes = SizeCounter()
        self._row = self._column = self._length = 0
        self._shared: list[int] = []
        self._part = self._tag = ""
        self._cell: Attributes = {}
        self._held: dict[str, str] = {}
        self._codes, self._styles = dict(BUILT_IN), list[int]()
        self._in_cell_styles = self._is_1904 = False
        self._sheet_ids: dict[str, str] = {}
        self._targets: dict[str, str] = {}
        self._numbers: dict[str, dict[Place, tuple[float, str]]] = defaultdict(dict)
        self._errors: dict[str, dict[Place, str]] = defaultdict(dict)

    def read_part(self, name: str, xml: bytes) -> None:
        self._part = _part_key(name)
        read_xml(xml, self.opened, self.closed, self.text)

    def shown_in(self, sheet: str) -> dict[Place, str]:
        part = self._targets[self._sheet_ids[sheet]]
        numbers = self._numbers[part].items()
        return {at: shown(*held, self._is_1904) for at, held in numbers} | self._errors[part]

    def opened(self, tag: str, attributes: Attributes) -> None:
        self._tag = tag
        match tag:
            case "c":
                self._cell, self._held = attributes, {}
                self._column += 1
                if "r" in attributes:
                    self._row, self._column = _place(attributes["r"])
            case "v" | "is" | "f":
                self._held[tag] = ""
                self.sizes.reach(self._row, self._column)
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "si":
                self._length = 0
            case "sheetData":
                self._row = 0
                self.sizes.new_sheet()
            case "numFmts" | "cellXfs":
                self._in_cell_styles = True
            case "numFmt" if self._in_cell_styles:  # Conditional formats have theirs elsewhere.
                self._codes[int(attributes["numFmtId"])] = attributes.get("formatCode", "")
            case "xf" if self._in_cell_styles:
                self._styles.append(int(attributes.get("numFmtId", 0)))
            case "workbookPr" if "date1904" in attributes:
                self._is_1904 = attributes["date1904"] in ("1", "true")
            case "sheet" if self._part == "workbook.xml":
                ids = (held for key, held in attributes.items() if key.endswith(":id"))
                self._sheet_ids[attributes["name"]] = next(ids, "")
            case "Relationship" if self._part == "_rels/workbook.xml.rels":
                self._targets[attributes["Id"]] = _part_key(attributes["Target"])

    def text(self, text: str) -> None:
        self._length += len(text)
        if self._tag == "v":
            self._held["v"] = (self._held["v"] + text)[:40]

    def closed(self, tag: str) -> None:
        self._tag = ""
        if tag == "si":
            self._shared.append(self._length)
        elif tag in ("numFmts", "cellXfs"):
            self._in_cell_styles = False
        elif tag == "c":
            self._close_cell()

    def _close_cell(self) -> None:
        at, sort, value = (self._row, self._column), self._cell.get("t", "n"), self._held.get("v")
        style = count(self._cell.get("s") or "0")
        code = self._codes.get(self._styles[style]) if style < len(self._styles) else None
        if sort == "e" and value:
            is_picture = "vm" in self._cell and value == "#VALUE!"
            self._errors[self._part][at] = PICTURE if is_picture else as_error(value)
        elif "f" in self._held and (value is None if sort == "str" else not value):
            self._errors[self._part][at] = UNCALCULATED
        elif sort == "s" and value:
            self.sizes.add_text(self._shared[count(value)])
        elif sort == "n" and value and code:
            self._numbers[self._part][at] = float(value), code


def _part_key(name: str) -> str:
    """One key for a part, whether named from the top of the archive or the workbook's folder."""
    return name.replace("\\", "/").lower().lstrip("/").removeprefix("xl/")


def _place(cell: str) -> Place:
    """The row and the column of a cell such as `AB12`."""
    found = _CELL_NAME.fullmatch(cell.upper())
    if found is None:
        raise ValueError(cell)
    letters = enumerate(reversed(found[1]))
    return int(found[2]), sum(26**at * (ord(letter) - ord("A") + 1) for at, letter in letters)
