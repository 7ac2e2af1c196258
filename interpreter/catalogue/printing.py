"""The words of `cardwright print`, and of the pages that it makes. They are plain text."""

from dsl.languages import translatable

PRINT = "Write the cards as a PDF with a rules booklet, as pictures, or for Tabletop Simulator."
OUTPUT_FLAG = "The PDF to write, or for png and tts, the folder to write in."
FORMAT_FLAG = "A PDF, a PNG for each card, or a Tabletop Simulator deck."
DECK_FLAG = "Print only this deck: one that the rulebook declares, or a file."
BLEED_FLAG = "Run the ink on beyond the cut, by {usual} millimetres unless you give a number."
PAPER_FLAG = "The size of the paper. With card, each card is a page, for a print shop."
BACKS_FLAG = "Follow each sheet with its backs, to print on both sides (flip on the long edge)."
ONLY_FLAG = "Leave the other part out."
AS_LISTED_FLAG = "Print each row of the card tables, by its copies, whatever the set-up makes."

NEEDS_EXTRA = """Printing needs the "print" extra, which is not installed. To add it:
  {command}\
"""
NOT_PDF = "The name of the file must end in .pdf. For a folder, add --format png or tts."
NOT_FOLDER = "With --format png or tts, -o names a folder, and not a PDF."
BAD_BLEED = "The bleed is a number of millimetres from 0 to {most}, as in --bleed 3."
NO_BLEED_ON_SCREEN = "Cards for Tabletop Simulator are not cut, so they have no bleed."
RULES_NEED_PAPER = "The rules are printed only as a PDF, on A4 or Letter paper."
DECK_OR_LISTED = "Print either one deck or the cards as listed, not both."
NO_CARDS = "{file} has no cards to print."
CANNOT_TYPESET = "The pages cannot be made: {reason}"

WROTE = {
    "cards": "Wrote {file}: {cards} on {sheets}.",
    "rules": "Wrote {file}: the rules.",
    "both": "Wrote {file}: {cards} on {sheets}, and the rules.",
}
WROTE_PNG = "Wrote {pictures} in {folder}, at {ppi} dots an inch. {list} has the copies of each."
WROTE_TTS = """Wrote {cards} in {folder}.
Copy "{file}" to Tabletop Simulator's Saves/Saved Objects, and leave the pictures where they are.\
"""
UNPACK_TTS = (
    "In Tabletop Simulator's folder, put the pictures in Mods/Images, "
    "and the .json file in Saves/Saved Objects."
)
MULTIPLIED = "Play makes more of {names}: there are as many as {games} random games needed."
DECK_TITLE = "{game} - {deck}"
OTHER_CARDS = "Other cards"
COPIES_HEADINGS = ("picture file", "card", "copies to print")
ACTUAL_SIZE = 'Print it at actual size (100%), not "fit to page".'
BOTH_SIDES = "Print on both sides, and flip on the long edge."

WARNING = "warning: {problem}"
LEFT_OUT = "Not printed, since the game starts without them: {names}. --as-listed prints them."
NO_FONT = (
    "No font on this computer has {names}, so each prints as a box. "
    "Install a font that does, such as one of the Noto fonts, and print again."
)
NO_PICTURE = (
    'The picture "{name}" is left out: it is not a PNG, JPEG, GIF, WebP, AVIF or SVG file '
    "in the rulebook's folder, or it is damaged or too large. {limits}"
)
SMALL_TEXT = "To fit, text is smaller than {points} points on: {names}."

SET_FOR = "These rules are set for {players}."
SET_FOR_PRESET = "These rules are set for {players}, with the preset “{preset}”. {about}"
SUBTITLE = "For {players} · {cards}"
RULINGS = "Rulings"
ABOUT_RULINGS = "Where the game's own text leaves a question open, these rules answer it."
OPTION_HEADINGS = ("Option", "About", "Here", "Other values")
RULING_HEADINGS = ("Ruling", "Question", "Here", "Alternatives")

translatable(__name__)
