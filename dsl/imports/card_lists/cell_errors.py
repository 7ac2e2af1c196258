"""Cells that hold no value: an error, a picture, or a formula that was never calculated.

A sheet is kept as text, so each of these is a word that starts with `#`, as spreadsheets show it.
"""

import re

from dsl.diagnostics.faults import SourceFault
from dsl.imports.card_lists.raw_cells import RawCell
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


def without_errors(cells: list[RawCell], doubt: ReportDoubt) -> list[RawCell]:
    """Reports and empties the error cells of a column that the rules read."""

    def is_refused(cell: RawCell) -> bool:
        key = _KEYS.get(cell.text, "bad-list.error")
        fault = SourceFault(key, cell.span, cell=cell.text)
        return bool(_SHOWN.fullmatch(cell.text)) and doubt(fault)

    return [cell._replace(text="") if is_refused(cell) else cell for cell in cells]


def without_pictures(cells: list[RawCell]) -> list[RawCell]:
    """Empties the pictures of an unread column. Errors stay, since an empty cell counts as 0."""
    return [cell._replace(text="") if cell.text == PICTURE else cell for cell in cells]
