"""The wording of faults in what the rows, columns and cells of a table mean.

A hint shows the line that settles the matter, so that it can be copied.
"""

from dsl.diagnostics.catalogue.wording import Wording
from dsl.languages import translatable

_WRITE = "write under the table:"
_KEEP_COLUMN = _WRITE + " keep column {heading}"
_SKIP_ROWS = _WRITE + " skip {rows} (or, for real cards: keep {rows})"
_SKIP_ROW = f"To leave it out, {_SKIP_ROWS}"
_SKIP_SEVERAL = f"To leave them out, {_SKIP_ROWS}"
_WRONG_CELL = '"{cell}" is not {wanted}, as the other cells of "{column}" are.'
_COUNT_IT = f"To say what it counts as while the card still shows it, {_WRITE} {{line}}"
_AS_TEXT = f'If the column is meant as text, {_WRITE} keep column "{{column}}"'

_COPIES = "The column {heading} looks like a count of copies, but each row would make one card."
_HEADING = 'No rule reads {heading}, and the cards that have it have nothing under "{word}".'
_TRAIT = '"{word}" is no trait, so the column {heading} would give no card its traits.'
_TRAITS = '"{word}" names a trait, but the column {heading} would be read as text.'
_CORRECT_HEADING = f"Correct it. If it is a column of its own, {_KEEP_COLUMN}"
_CORRECT_TRAIT = f"Correct it. If the column is meant as text, {_KEEP_COLUMN}"

_READ = {
    "bad-list.no-names": Wording(
        '"{name}" has no row of headings with "name" among them.',
        f"To say which column names the cards, {_WRITE} read {{heading}} as name "
        "(or, if they have no names: number the rows)",
    ),
    "bad-list.unnamed": Wording(
        "This row has no name.", f"Give it one. If it is no card, {_WRITE} skip unnamed rows"
    ),
    "bad-list.total": Wording(
        '"{name}" looks like a row of totals, and would become a card.', _SKIP_ROW
    ),
    "bad-list.totals": Wording(
        "These look like rows of totals, and would become cards: {names}.", _SKIP_SEVERAL
    ),
    "bad-list.section": Wording(
        '"{name}" stands alone in its row, like a title, and would become a card.', _SKIP_ROW
    ),
    "bad-list.sections": Wording(
        "These stand alone in their rows, like titles, and would become cards: {names}.",
        _SKIP_SEVERAL,
    ),
    "bad-list.number": Wording(
        '"{cell}" could be read in several ways, and only whole numbers are used.',
        f"Write a number in plain digits, and put a space after each comma of a list. {_AS_TEXT}",
    ),
    "bad-list.copies": Wording(
        _COPIES,
        f"If it is one, {_WRITE} read {{heading}} as copies (or else: keep column {{heading}})",
    ),
    "bad-list.heading": Wording(_HEADING, _CORRECT_HEADING),
    "bad-list.trait": Wording(_TRAIT, _CORRECT_TRAIT),
    "bad-list.traits": Wording(
        _TRAITS,
        f"To give the cards these traits, put commas between them, and {_WRITE} "
        "read {heading} as traits (or else: keep column {heading})",
    ),
    "bad-list.skips-nothing": Wording(
        'The list has no {noun} "{name}" to skip.', "Correct it, or take it off.", "warning"
    ),
    "bad-table.no-file": Wording(
        "This line is for a table that comes from a file.",
        "Remove it, and change the table's own rows or headings.",
    ),
    "bad-table.no-column": Wording(
        'The table has no column "{name}" that this line can apply to.',
        "Write one of its headings.",
    ),
}
"""Found while a rulebook is read."""

_CHECKED = {
    "misread-column.copies": Wording(
        _COPIES, f'If it is one, head it "copies". If not, {_KEEP_COLUMN}', "warning"
    ),
    "misread-column.heading": Wording(_HEADING, _CORRECT_HEADING, "warning"),
    "misread-column.trait": Wording(_TRAIT, _CORRECT_TRAIT, "warning"),
    "misread-column.traits": Wording(
        _TRAITS,
        f'Head it "traits", with commas between them. If it is meant as text, {_KEEP_COLUMN}',
        "warning",
    ),
    "wrong-cell.number": Wording(
        _WRONG_CELL, f"If this column is meant as text, put the cell in quotes. {_COUNT_IT}"
    ),
    "wrong-cell.listed": Wording(_WRONG_CELL, f"Correct it. {_AS_TEXT}"),
    "wrong-cell.number-listed": Wording(
        _WRONG_CELL, f'{_COUNT_IT} (or, for a column of text: keep column "{{column}}")'
    ),
    "wrong-cell.used-as-number": Wording(
        '"{cell}" makes "{column}" a column of text, but the rule on line {rule} needs a number.',
        _COUNT_IT,
    ),
}
"""Found by the checker."""

WORDINGS = _READ | _CHECKED

translatable(__name__)
