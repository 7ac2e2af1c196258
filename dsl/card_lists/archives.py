"""An XLSX or ODS file in; out, a copy that holds only its XML, once that is known to be in bounds.

The reader sets aside memory for all that a sheet claims to span, and ends the whole process if
there is too little. A file of a few hundred bytes can claim gigabytes, so the claims are added up
here first. The reader is given the copy, so it cannot find more in the file than was counted.
"""

import io
import re
import zipfile
from abc import ABC, abstractmethod
from pathlib import Path
from xml.parsers import expat

from dsl.faults import Fault
from dsl.limits import MOST_LIST_CELLS, MOST_UNPACKED_BYTES
from dsl.span import Span

Attributes = dict[str, str]

_CELL_NAME = re.compile("([A-Z]{1,3})([0-9]{1,7})")


def surveyed_copy(path: Path, file: str, span: Span) -> io.BytesIO:
    """Raises Fault, or whatever `zipfile` and `expat` make of a damaged file."""
    totals, copy = Totals(file, span), io.BytesIO()
    if path.stat().st_size > MOST_UNPACKED_BYTES:
        raise totals.fault("bad-list.unpacked")
    with zipfile.ZipFile(path) as archive, zipfile.ZipFile(copy, "w") as kept:
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise totals.fault("bad-list.unpacked")
        excel = _ExcelSurvey(totals)
        # Cells refer to the shared texts, so those come first.
        for name in sorted(set(archive.namelist()), key=lambda n: ("shared" not in n.lower(), n)):
            is_xml = name.lower().endswith((".xml", ".rels"))
            if is_xml or name == "mimetype":
                with archive.open(name) as member:
                    data = member.read(archive.getinfo(name).file_size)
                if is_xml and data:  # LibreOffice leaves some of its settings empty.
                    (_OpenSurvey(totals) if name.lower() == "content.xml" else excel).read(data)
                kept.writestr(name, data)
    copy.seek(0)
    return copy


class Totals:
    """The cells and the text of all the sheets of a file. Past a limit, it raises Fault."""

    def __init__(self, file: str, span: Span) -> None:
        self._file, self._span = file, span
        self._earlier_cells = self._rows = self._columns = self._text = 0

    def new_sheet(self) -> None:
        self._earlier_cells += self._rows * self._columns
        self._rows = self._columns = 0

    def reach(self, row: int, column: int) -> None:
        self._rows, self._columns = max(self._rows, row), max(self._columns, column)
        if self._earlier_cells + self._rows * self._columns > MOST_LIST_CELLS:
            raise self.fault("bad-list.cells")

    def add_text(self, length: int) -> None:
        self._text += length
        if self._text > MOST_UNPACKED_BYTES:
            raise self.fault("bad-list.unpacked")

    def fault(self, key: str, **details: str) -> Fault:
        return Fault(key, self._span, name=self._file, **details)


class _Survey(ABC):
    def __init__(self, totals: Totals) -> None:
        self.totals = totals
        self.row = self.column = self.length = 0

    def read(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._refuse_entities
        parser.StartElementHandler = lambda tag, held: self.opened(tag.rpartition(":")[2], held)
        parser.EndElementHandler = lambda tag: self.closed(tag.rpartition(":")[2])
        parser.CharacterDataHandler = self.text
        parser.Parse(xml, True)

    @abstractmethod
    def opened(self, tag: str, attributes: Attributes) -> None: ...

    @abstractmethod
    def closed(self, tag: str) -> None: ...

    def text(self, text: str) -> None:
        self.length += len(text)

    def _refuse_entities(self, *_: object) -> None:
        raise self.totals.fault("bad-list.workbook")


class _ExcelSurvey(_Survey):
    def __init__(self, totals: Totals) -> None:
        super().__init__(totals)
        self._shared: list[int] = []
        self._cell: Attributes = {}
        self._parts: dict[str, str] = {}
        self._part = ""

    def opened(self, tag: str, attributes: Attributes) -> None:
        self._part = tag
        if tag == "c":
            self._cell, self._parts = attributes, {}
            self.column += 1
            if "r" in attributes:
                self.row, self.column = _place(attributes["r"])
        elif tag in ("v", "is", "f"):
            self._parts[tag] = ""
            self.totals.reach(self.row, self.column)
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif tag == "si":
            self.length = 0
        elif tag == "sheetData":
            self.row = 0
            self.totals.new_sheet()

    def text(self, text: str) -> None:
        super().text(text)
        if self._part == "v":
            self._parts["v"] = (self._parts["v"] + text)[:20]

    def closed(self, tag: str) -> None:
        self._part = ""
        if tag == "si":
            self._shared.append(self.length)
        elif tag == "c":
            sort, value = self._cell.get("t"), self._parts.get("v")
            # The reader gives an empty cell for these, which would count as 0.
            is_unworked = "f" in self._parts and (value is None if sort == "str" else not value)
            if sort == "e" or is_unworked:
                raise self.totals.fault("bad-list.formula", cell=self._cell.get("r", "?"))
            if sort == "s" and value:
                self.totals.add_text(self._shared[_count(value)])


class _OpenSurvey(_Survey):
    """In an ODS file, a row or a cell says how often it is repeated."""

    _rows = _columns = 1
    _is_filled = False

    def opened(self, tag: str, attributes: Attributes) -> None:
        if tag in ("table-cell", "covered-table-cell"):
            if "error" in (held for key, held in attributes.items() if key.endswith("value-type")):
                raise self.totals.fault("bad-list.error")
            self._columns = _count(attributes.get("table:number-columns-repeated", "1"))
            self.column += self._columns
            contents = [held for key, held in attributes.items() if re.search("value|formula", key)]
            self._is_filled, self.length = bool(contents), sum(map(len, contents))
        elif tag == "table-row":
            self._rows = _count(attributes.get("table:number-rows-repeated", "1"))
            self.row, self.column = self.row + self._rows, 0
        elif tag == "table":
            self.row = 0
            self.totals.new_sheet()
        elif tag == "s":
            self.length += _count(attributes.get("text:c", "1"))

    def closed(self, tag: str) -> None:
        if tag in ("table-cell", "covered-table-cell") and self._is_filled:
            self.totals.reach(self.row, self.column)
            self.totals.add_text(self.length * self._rows * self._columns)


def _place(cell: str) -> tuple[int, int]:
    """The row and the column of a cell such as `AB12`."""
    found = _CELL_NAME.fullmatch(cell.upper())
    if found is None:
        raise ValueError(cell)
    letters = enumerate(reversed(found[1]))
    return int(found[2]), sum(26**at * (ord(letter) - ord("A") + 1) for at, letter in letters)


def _count(digits: str) -> int:
    if not digits.strip().isdecimal():
        raise ValueError(digits)
    return int(digits)
