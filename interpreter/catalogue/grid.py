"""The words of the studio's grid that come from the server. The page's own are in pages/."""

from dsl.languages import translatable

IN_VARIANT = "{name} ({variant})"
EFFECT = "{effect} ({likely})"
NEW_HEADING = "column_{number}"

# Why a table or a deck is only shown.
WORKBOOK = "{file} is never rewritten. Edit it in your spreadsheet, and save: this page follows."
OTHER_FORMAT = "Edit {file} in a text editor, and save: this page follows."
BUNDLED = "This table comes with Cardwright. Press New table to add cards of your own."
BUNDLED_DECKS = "These decks belong to a game that comes with Cardwright."
ONE_LINE = "This table is made by one line of the rulebook. Edit that line to change it."
UNREADABLE = "{file} cannot be shown until its problem is mended."

# Why an edit is refused.
MOVED = "The table has changed meanwhile, so nothing was changed. Try again."
CANNOT_HOLD = "Nothing was changed: the file could not hold that text and still be read the same."
LAST_COLUMN = "A table needs at least one column."
NO_HEADING = "A column needs a heading."
TOO_LARGE = "Nothing was changed, since the table would be too large. {limit}"
BAD_COUNT = '"{text}" is not a number of copies. Type a whole number from 0 to {most}.'
ONE_DECK = "{file} holds one deck. For more, name a folder or a sheet with a column of decks."

translatable(__name__)
