"""Unpacks the XML of an XLSX or ODS file, within the limits on its size.

A file of a few hundred bytes can claim gigabytes of cells, so the claims are added up as the XML
is read, before any memory is set aside for them.
"""

import zipfile
from abc import ABC, abstractmethod
from pathlib import Path
from typing import NamedTuple
from xml.parsers import expat

from dsl.diagnostics.faults import SourceFault
from dsl.limits import MAX_LIST_CELLS, MAX_UNPACKED_BYTES
from dsl.text.span import Span

Attributes = dict[str, str]

Place = tuple[int, int]
"""A row and a column, from 1."""


class SheetCells(NamedTuple):
    """One sheet: what each filled cell shows, and the first and last cell of each merged range."""

    name: str
    cells: dict[Place, str]
    merges: list[tuple[Place, Place]]


class SizeCounter:
    """Adds up the cells and the text of a file's sheets. Raises SourceFault past a limit."""

    def __init__(self, file: str, span: Span) -> None:
        self.file, self.span = file, span
        self._earlier_cells = self._rows = self._columns = self._text = 0

    def new_sheet(self) -> None:
        self._earlier_cells += self._rows * self._columns
        self._rows = self._columns = 0

    def reach(self, row: int, column: int) -> None:
        self._rows, self._columns = max(self._rows, row), max(self._columns, column)
        if self._earlier_cells + self._rows * self._columns > MAX_LIST_CELLS:
            raise self.fault("bad-list.cells")

    def add_text(self, length: int) -> None:
        self._text += length
        if self._text > MAX_UNPACKED_BYTES:
            raise self.fault("bad-list.unpacked")

    def fault(self, key: str) -> SourceFault:
        return SourceFault(key, self.span, name=self.file)


def unpacked(path: Path, sizes: SizeCounter) -> dict[str, bytes]:
    """The XML parts of a file. Raises SourceFault, or what `zipfile` raises if it is damaged."""
    if path.stat().st_size > MAX_UNPACKED_BYTES:
        raise sizes.fault("bad-list.unpacked")
    parts = {}
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise sizes.fault("bad-list.unpacked")
        for name in sorted(set(archive.namelist())):
            if name.lower().endswith((".xml", ".rels")):
                with archive.open(name) as member:
                    parts[name] = member.read(archive.getinfo(name).file_size)
    return parts


class XmlReader(ABC):
    """A streaming XML parser with a method for each event. Tags come without their prefixes."""

    def __init__(self, sizes: SizeCounter) -> None:
        self.sizes = sizes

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

    @abstractmethod
    def text(self, text: str) -> None: ...

    def _refuse_entities(self, *_: object) -> None:
        raise self.sizes.fault("bad-list.workbook")


def count(digits: str) -> int:
    if not digits.strip().isdecimal():
        raise ValueError(digits)
    return int(digits)
