"""An XLSX or ODS file in, each of its sheets out as CSV text, with the same rows and columns.

A saved game keeps that text, so it opens without the spreadsheet.
"""

import csv
import io
import math
import re
from collections.abc import Iterable
from pathlib import Path

from dsl.card_lists.archives import Totals, surveyed_copy
from dsl.faults import Fault
from dsl.printable import printable
from dsl.source import clean
from dsl.span import Span


def read_workbook(path: Path, file: str, span: Span) -> dict[str, str]:
    """`span` is where the rulebook names the file."""
    from python_calamine import CalamineWorkbook

    texts, totals = {}, Totals(file, span)  # Counted again, since many sheets may share one XML.
    try:
        # From its contents and not its suffix, since a file is sometimes only renamed.
        book = CalamineWorkbook.from_filelike(surveyed_copy(path, file, span))
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name)
            rows, columns = sheet.end or (0, 0)
            totals.new_sheet()
            totals.reach(rows + 1, columns + 1)
            text = texts[_harmless(name)] = _as_csv(sheet.to_python(skip_empty_area=False))
            totals.add_text(len(text))
    except (Fault, KeyboardInterrupt):
        raise
    except FileNotFoundError:
        raise Fault("bad-list.missing", span, name=file) from None
    except BaseException:
        # Each library on the way has errors of its own, and a panic in Rust is no Exception.
        raise Fault("bad-list.workbook", span, name=file) from None
    return texts


def _harmless(sheet: str) -> str:
    """The name becomes part of a path. No spreadsheet program allows these characters in it."""
    return re.sub(r"[/\\:]", "_", printable(clean(sheet)))


def _as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([map(_as_typed, row) for row in rows])
    return clean(text.getvalue())


def _as_typed(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and math.isfinite(value) and abs(value - round(value)) < 1e-9:
        return str(round(value))
    return " ".join(str(value).split())
