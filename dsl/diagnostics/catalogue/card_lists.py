"""The wording of faults in card lists."""

from dsl import limits
from dsl.diagnostics.catalogue.wording import Wording
from dsl.languages import translatable

ON_ROW = '"{name}" (row {row})'
IN_CELL = "Row {row}, column {column}:"
IN_WHOLE_SHEET = 'Sheet "{sheet}":'
IN_SHEET = 'Sheet "{sheet}", row {row}, column {column}:'

WORDINGS = {
    "bad-list.headings": Wording(
        '"{name}" has no row of headings with "name" among them.',
        'Put a heading over each column. The one over the names of the cards is "name". '
        "A hidden sheet is not read.",
    ),
    "bad-list.missing": Wording(
        'There is no file "{name}" beside the rulebook.', "Check its spelling, and its folder."
    ),
    "bad-list.workbook": Wording(
        '"{name}" cannot be opened as a spreadsheet.',
        "Save it again as XLSX or ODS, without a password.",
    ),
    "bad-list.sheets": Wording(
        'Several sheets of "{name}" hold a list: {sheets}.',
        'Name the one that you mean "{table}", after its table.',
    ),
    "bad-list.formula": Wording(
        "This cell has a formula that was never worked out.",
        "Open the file in a spreadsheet program, and save it again.",
    ),
    "bad-list.error": Wording(
        "This cell shows the error {cell}.", "Mend its formula, and save the list again."
    ),
    "bad-list.picture": Wording(
        "This cell holds a picture, but the rules read its column.",
        "Type its value here, and move the picture to a column of its own.",
    ),
    "bad-list.unpacked": Wording(
        '"{name}" is too large. ' + "{limit}",
        "Copy the list to a spreadsheet of its own.",
        limit=limits.MAX_UNPACKED_BYTES,
    ),
    "bad-list.cells": Wording(
        '"{name}" spans too many cells. ' + "{limit}",
        "Copy the list to a spreadsheet of its own.",
        limit=limits.MAX_LIST_CELLS,
    ),
    "bad-list.quote": Wording(
        "A quote on this line is never closed.",
        "Close it, or save the list again from a spreadsheet.",
    ),
    "bad-list.swallowed": Wording(
        "The quote that opens this cell runs on over lines that look like rows of their own.",
        "Close it on its own line. If those lines do belong to the cell, join them into one.",
    ),
    "bad-list.long": Wording(
        "This row has more cells than the {columns} headings.",
        "Put quotes around a cell that holds a comma, or give the last column a heading.",
    ),
    "bad-list.yaml": Wording(
        "The list cannot be read as YAML from here on.",
        "Indent with spaces, and put quotes around a value that holds a colon.",
    ),
    "bad-list.shape": Wording(
        'A card needs lines such as "life: 8", each with a value or a list of values.',
        'Start each card with "- name: …", and put its other lines under that one.',
    ),
    "bad-list.twice": Wording('This card has "{heading}" twice.', "Keep one of the two lines."),
    "bad-list.aliases": Wording(
        "The list has too many aliases. {limit}", "Write the values out.", limit=limits.MAX_ALIASES
    ),
}

translatable(__name__)
