"""The words of `cardwright print`, and of the pages that it makes. They are plain text."""

from dsl.diagnostics.catalogue.limits import stated
from dsl.limits import MAX_PICTURE_BYTES

PRINT = "Write a PDF of the cards, ready to cut out, and a rules booklet."
OUTPUT_FLAG = "The PDF to write. It may be an earlier one made by this command."
PAPER_FLAG = "The size of the paper."
BACKS_FLAG = "Follow each sheet with its backs, to print on both sides (flip on the long edge)."
ONLY_FLAG = "Leave the other part out."
AS_LISTED_FLAG = "Print each row of the card tables, by its copies, whatever the set-up makes."

NEEDS_EXTRA = """Printing needs the "print" extra, which is not installed. To add it:
  {command}\
"""
NOT_PDF = "The name of the file must end in .pdf."
NO_CARDS = "{file} has no cards to print."
CANNOT_TYPESET = "The pages cannot be made: {reason}"

WROTE = "Wrote {file}: {parts}."
WROTE_CARDS = "{cards} on {sheets}"
WROTE_RULES = "the rules"
AND = ", and "
ACTUAL_SIZE = 'Print it at actual size (100%), not "fit to page".'
BOTH_SIDES = "Print on both sides, and flip on the long edge."

WARNING = "warning: {problem}"
LEFT_OUT = "Not printed, since the game starts without them: {names}. --as-listed prints them."
NO_FONT = (
    "No font on this computer has {names}, so each prints as a box. "
    "Install a font that does, such as one of the Noto fonts, and print again."
)
NO_PICTURE = (
    'The picture "{name}" is left out: it is not a PNG, JPEG, GIF, WebP or SVG file '
    "in the rulebook's folder, or it is damaged or too large. " + stated(MAX_PICTURE_BYTES)
)
SMALL_TEXT = "To fit, text is smaller than {points} points on: {names}."

SET_FOR = "These rules are set for {players}."
SET_FOR_PRESET = "These rules are set for {players}, with the preset “{preset}”. {about}"
SUBTITLE = "For {players} · {cards}"
RULINGS = "Rulings"
ABOUT_RULINGS = "Where the game's own text leaves a question open, these rules answer it."
OPTION_HEADINGS = ("Option", "About", "Here", "Other values")
RULING_HEADINGS = ("Ruling", "Question", "Here", "Alternatives")
