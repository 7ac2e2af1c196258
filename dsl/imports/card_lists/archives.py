"""Unpacks the XML of an XLSX or ODS file, within the limits on its size.

A file of a few hundred bytes can claim gigabytes of cells, so the claims are added up as the XML
is read, before any memory is set aside for them.
"""

import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from xml.parsers import expat

from dsl.limits import MAX_LIST_CELLS, MAX_UNPACKED_BYTES

Attributes = dict[str, str]
_Handler = Callable[[str], None]
Place = tuple[int, int]
"""A row and a column, from 1."""


class SheetCells(NamedTuple):
    """One sheet: what each filled cell shows, and the first and last cell of each merged range."""

    name: str
    cells: dict[Place, str]
    merges: list[tuple[Place, Place]]


class LimitError(Exception):
    """Its argument is the catalogue key for the limit that was passed."""


class SizeCounter:
    """Adds up the cells and the text of a file's sheets, and enforces their limits."""

    def __init__(self) -> None:
        self._earlier_cells = self._rows = self._columns = self._text = 0

    def new_sheet(self) -> None:
        self._earlier_cells += self._rows * self._columns
        self._rows = self._columns = 0

    def reach(self, row: int, column: int) -> None:
        self._rows, self._columns = max(self._rows, row), max(self._columns, column)
        if self._earlier_cells + self._rows * self._columns > MAX_LIST_CELLS:
            raise LimitError("bad-list.cells")

    def add_text(self, length: int) -> None:
        self._text += length
        if self._text > MAX_UNPACKED_BYTES:
            raise LimitError("bad-list.unpacked")


def unpacked(path: Path) -> dict[str, bytes]:
    """The XML parts of a file. Raises what `zipfile` does if it is damaged."""
    if path.stat().st_size > MAX_UNPACKED_BYTES:
        raise LimitError("bad-list.unpacked")
    parts = {}
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise LimitError("bad-list.unpacked")
        for name in sorted(set(archive.namelist())):
            if name.lower().endswith((".xml", ".rels")):
                with archive.open(name) as member:
                    parts[name] = member.read(archive.getinfo(name).file_size)
    return parts


def read_xml(
    xml: bytes, opened: Callable[[str, Attributes], None], closed: _Handler, text: _Handler
) -> None:
    """Streams XML to a handler for each event. Tags come without their prefixes."""

    def refuse_entities(*_: object) -> None:
        raise ValueError("DOCTYPE")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse_entities
    parser.StartElementHandler = lambda tag, held: opened(tag.rpartition(":")[2], held)
    parser.EndElementHandler = lambda tag: closed(tag.rpartition(":")[2])
    parser.CharacterDataHandler = text
    parser.Parse(xml, True)


def count(digits: str) -> int:
    if not digits.strip().isdecimal():
        raise ValueError(digits)
    return int(digits)
