"""The words of the studio's Cards panel."""

from dsl.languages import Plural, translatable

CARDS = "Cards"
NO_GRID = (
    "The grid was not installed. Install Cardwright again with a network to get it. Until "
    "then, edit your cards as text."
)
NO_TABLES = "This game has no table of cards yet. Press New table to begin one."
GRID_OF = "Cards of {title}"
TABLE = "Table"
NEW_TABLE = "New table"
TABLE_NAME = "What are these cards called? One word, such as Spell"
BAD_TABLE_NAME = "A table's name is one word that starts with a letter."
ABOUT_NEW_TABLE = "To put these cards in play, have the setup create every {name} in a zone."
ADD_CARD = "Add a card"
NEW_ROW = "Type or paste new cards here"
ROW = "Row"
COLUMN = "Column"
INSERT = "Insert"
ADD = "Add"
RENAME = "Rename"
REMOVE = "Remove"
INSERT_ROW = "Insert a row"
REMOVE_ROWS = "Remove the selected rows"
ADD_COLUMN = "Add a column"
RENAME_COLUMN = "Rename the column"
REMOVE_COLUMNS = "Remove the selected columns"
HEADING = "Heading"
CONFIRM = "OK"
UNDO = "Undo"
REDO = "Redo"
CANNOT_UNDO = "There is nothing to undo here. Text that was typed in the editor is undone there."
SORT_BY = "Sort by {title}"
SORTED = "Sorted for viewing only: the file keeps its order."
EDIT_CELL = "Edit {title}"
CELL_OF = "{card}, {column}: {text}"
IN_FILE = Plural("{count:,} row in {file}", "{count:,} rows in {file}")
CHANGED_MEANWHILE = "The file has changed meanwhile, so that edit was not made. Try it again."
NO_ROW = "Select a card's row first."

# The selected card
SELECT_CARD = "Select a row to see its card."
PASTE_HINT = "To add cards from a spreadsheet, copy them with their headings, and paste them here."
NO_FACE = "This card is drawn once the game has no errors."
CHOOSE_PICTURE = "Choose a picture…"
DROP_HINT = "Or drop one on the row."
PICTURES_BY_RULE = (
    "A “look picture” rule gives these cards their pictures. Put the file in the game's "
    "folder, under the name that it expects."
)

# Its playtest figures
FIGURES = {
    "used": "used",
    "effect": "effect",
}
NO_PLAYTEST = "Run a playtest to see here how often each card is used, and what it does to winning."
NOT_PLAYED = "The latest playtest has no figure for this card."
USED_IN = "Used in {share} of games."
EFFECT_OF = "Its effect, in games won out of 100: {effect}"
STALE_PLAYTEST = "The game has changed since this playtest."

# Decks
DECK = "Deck"
NO_DECK = "None"
NEW_DECK = "New deck"
DECK_NAME = "The deck's name"
BAD_DECK_NAME = "A deck's name needs a letter or a digit, and cannot hold / \\ : * ? \" < > | or #."
IN_DECK = "in {deck}"
DECK_SIZE = Plural("{deck}: {count:,} card", "{deck}: {count:,} cards")
DECK_IS_LEGAL = "It meets the rules of a deck."
DECK_IS_EMPTY = "Type a number beside a card, or select it and press +."
CHECKING = "Checking…"
ONE_MORE = "One more {card}"
ONE_FEWER = "One fewer {card}"

# Problems
PROBLEMS = Plural("{count:,} problem", "{count:,} problems")
NO_PROBLEMS = "No problems"
AT_ROW = "Row {number}"
AT_HEADINGS = "Headings"
AT_LINE = "{file}, line {line}"
CHANGE_TO = "Change to {text}"

translatable(__name__)
