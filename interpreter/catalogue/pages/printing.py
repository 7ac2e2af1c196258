"""The words of the dialog that prints a game."""

from dsl.languages import translatable

PRINT = "Print"
PRINT_ONE = "Print {title}"
FORMAT = "Format"
FORMATS = {
    "pdf": "A PDF to print",
    "png": "A picture of each card (zip)",
    "tts": "A Tabletop Simulator deck (zip)",
}
CONTENT = "What to print"
EVERYTHING = "The cards and the rules"
ALL_CARDS = "All the cards"
RULES = "The rules"
PAPER = "Paper"
PAPERS = {
    "a4": "A4",
    "letter": "US Letter",
    "card": "One card a page, for a print shop",
}
BACKS = "With the backs of the cards"
BLEED = "With {millimetres} mm of bleed: ink that runs past the cut"
DOWNLOAD = "Download"
WORKING = "Laying it out…"
READY = "Downloaded"
ACTUAL_SIZE = "Print it at actual size, and not to fit the page."

translatable(__name__)
