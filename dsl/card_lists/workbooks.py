"""An XLSX or ODS file in, each of its sheets out as CSV text, with the same rows and columns.

A saved game keeps that text, so it opens without the spreadsheet.
"""

import csv
import io
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

from dsl.limits import MOST_LIST_CELLS, MOST_UNPACKED_BYTES
from dsl.parsing.faults import Fault
from dsl.source import clean
from dsl.span import Span

# A cell that shows an error, or one whose formula has no value after it.
_UNWORKED = re.compile(
    rb'<c r="([A-Z]+[0-9]+)"(?:[^>]* t="e"|[^>/]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>)'
)


def read_workbook(path: Path, file: str, span: Span) -> dict[str, str]:
    """`span` is where the rulebook names the file."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if path.stat().st_size > MOST_UNPACKED_BYTES:
            raise Fault("bad-list.unpacked", span, name=file)
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise Fault("bad-list.unpacked", span, name=file)
            _refuse_formulas_without_values(archive, file, span)
        # From its contents and not its suffix, since a file is sometimes only renamed.
        with path.open("rb") as stream:
            book = CalamineWorkbook.from_filelike(stream)
        texts = {}
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name)
            rows, columns = sheet.end or (0, 0)
            if (rows + 1) * (columns + 1) > MOST_LIST_CELLS:
                raise Fault("bad-list.cells", span, name=file)
            texts[clean(name)] = _as_csv(sheet.to_python(skip_empty_area=False))
    except FileNotFoundError:
        raise Fault("bad-list.missing", span, name=file) from None
    except (OSError, zipfile.BadZipFile, CalamineError, ValueError, RuntimeError):
        raise Fault("bad-list.workbook", span, name=file) from None
    return texts


def _refuse_formulas_without_values(archive: zipfile.ZipFile, file: str, span: Span) -> None:
    """The reader gives an empty cell for these, which would count as 0."""
    for member in archive.namelist():
        if member.startswith("xl/worksheets/") and member.endswith(".xml"):
            if found := _UNWORKED.search(archive.read(member)):
                raise Fault("bad-list.formula", span, name=file, cell=found[1].decode())
        elif member == "content.xml" and b'value-type="error"' in archive.read(member):
            raise Fault("bad-list.error", span, name=file)


def _as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([map(_as_typed, row) for row in rows])
    return clean(text.getvalue())


def _as_typed(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and abs(value - round(value)) < 1e-9:
        return str(round(value))
    return " ".join(str(value).split())
