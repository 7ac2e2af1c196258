"""The words of a saved game, and of each way in which one can be damaged."""

from dsl.languages import Plural, translatable

HEADING = "A saved game. It shows every hidden card, so keep it from the players until the end."
UNWRITABLE = "The game cannot be saved here: {reason}."
PLAY_GOES_ON = "{failure} Play goes on, and saving is tried again after each move."
SAVED_AGAIN = "The game is being saved again."
SAVED_ELSEWHERE = "It was saved in {file} instead."
WHERE_TO_SAVE = "Make some room and press Enter, or name another file. Type quit to give up."
LAST_MOVES_LOST = "The latest moves could not be saved. {file} still holds the game before them."
ENDED_BY_CONCEDING = "This game was played out after a player conceded. cardwright replay shows it."
CONCESSION_WITHDRAWN = "This game had been conceded. It goes on from that moment."
TALK, NOTES = "Table talk", "Notes"
SAID = "{name}: {text}"
NOTE = "{name}, after move {step}: {text}"
NOTE_TAKEN_BACK = "{name}, on moves after {step} that were taken back: {text}"

NOT_A_SAVE = 'This is not a saved game: it has no line "format: {format}".'
NEWER_VERSION = (
    "This game was saved in format {version}, and this Cardwright reads only up to {known}. "
    "Update Cardwright to open it."
)
CUT_SHORT = 'This save is cut short: its last line, "move_count", is missing.'
WRONG_COUNT = 'This save should hold {stated} moves, by its "move_count", but it holds {found}.'
NOT_YAML = "This save is damaged or cut short here: {reason}."
CONTROL_CHARACTER = "This save is damaged: this line holds a control character."
SECOND_DOCUMENT = "A second document starts here. A save holds only one game."
ALIAS = "This is a YAML alias, which a save never holds."
TOO_DEEP = "This is nested deeper than anything in a save."
REPEATED_KEY = '"{name}" is given twice.'
UNKNOWN_KEY = '"{name}" does not belong here.'
MISSING_KEY = '"{name}" is missing.'
NOT_TEXT = '"{name}" must hold a text.'
NOT_A_NUMBER = '"{name}" must hold a whole number from {least} to {most}.'
NOT_A_LIST = '"{name}" must hold a list.'
NOT_A_TABLE = '"{name}" must hold names with their values.'
NOT_TRUE = '"{name}" can only be true.'
BAD_SEATS = '"{name}" must name from 1 to {most} seats.'

UNKNOWN_SEAT = '"{name}" is neither "human" nor a bot.'
MAYBE_CORRECTED = (
    "\nIf an earlier release stored this game, it may have met a fault that is now corrected. "
    "The changelog (docs/changelog.md) lists them. The file is left as it is."
)
BAD_RULEBOOK = (
    "The rulebook in this save has errors. Its lines count from its own first.\n{errors}"
    + MAYBE_CORRECTED
)
BAD_SETTINGS = "No game starts with the saved settings. {reason}" + MAYBE_CORRECTED
OPENING_FAULT = "The saved game cannot start.\n{fault}" + MAYBE_CORRECTED
OPENING_DIFFERS = "The opening came out differently. {difference}" + MAYBE_CORRECTED
MOVE_DOES_NOT_FIT = "Move {number} ({move}) does not fit the game. {reason}" + MAYBE_CORRECTED
MOVE_DIFFERS = "Move {number} ({move}) came out differently. {difference}" + MAYBE_CORRECTED
MOVE = "player {player}, {label}"
UNDO = "undo"
ALREADY_OVER = "The game is already over."
LABEL_FOR_KEY = 'A save names a choice by its key, which here is "{key}".'
NOT_ASKED = "That player is not being asked anything."
OUTCOME_DIFFERS = "Chance outcome {number} is {drawn}, but the save says {saved}."
OUTCOME_COUNT = "It draws {drawn} chance outcomes, but the save holds {saved}."
CONCEDED = Plural("{names} conceded.", "{names} conceded.")

translatable(__name__)
