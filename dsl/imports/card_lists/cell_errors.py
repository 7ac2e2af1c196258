"""Cells that hold no value: an error, a picture, or a formula that was never calculated.

A sheet is kept as text, so each of these is a word that starts with `#`, as spreadsheets show it.
"""

import re

from dsl.diagnostics.faults import SourceFault
from dsl.imports.card_lists.entries import Entry
from dsl.imports.card_lists.selections import ReportDoubt

PICTURE, UNCALCULATED, ERROR = "#PICTURE!", "#FORMULA!", "#ERROR!"
# A CSV or ODS file has them in the language of the program that saved it.
_SHOWN = re.compile(
    r"#(?:DIV/0|VALUE|VALEUR|REF|NUM|NOMBRE|NULL?|SPILL|CALC|ERROR|PICTURE|FORMULA) ?!"
    r"|#(?:NAME|NOM) ?\?|#N/A|Err ?: ?5[0-9]{2}"
)
_KEYS = {PICTURE: "bad-list.picture", UNCALCULATED: "bad-list.formula"}


def as_error(shown: str) -> str:
    """The text to keep for a cell that the file marks as an error."""
    return shown if _SHOWN.fullmatch(shown) else ERROR


def without_errors(cells: list[Entry], doubt: ReportDoubt) -> list[Entry]:
    """For a column that the rules read. A cell that is refused is emptied."""

    def is_refused(cell: Entry) -> bool:
        key = _KEYS.get(cell.text, "bad-list.error")
        return bool(_SHOWN.fullmatch(cell.text)) and doubt(
            SourceFault(key, cell.span, cell=cell.text)
        )

    return [cell._replace(text="") if is_refused(cell) else cell for cell in cells]


def without_pictures(cells: list[Entry]) -> list[Entry]:
    """For any other column. An error stays as it shows, since an empty cell would count as 0."""
    return [cell._replace(text="") if cell.text == PICTURE else cell for cell in cells]
