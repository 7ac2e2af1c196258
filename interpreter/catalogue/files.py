"""The words for a file that is written or cannot be, a broken stream, and a stopped command."""

from dsl.languages import translatable

WROTE = "Wrote {file}."

FORCE_FLAG = "Replace the file even if this command did not make it."
_WAYS_OUT = "Pick another name, or add --force to replace it."
IN_THE_WAY = "{file} already exists, and was left as it is. " + _WAYS_OUT
NOT_OURS = "{file} already exists and was not made by this command. " + _WAYS_OUT
IS_AN_INPUT = "{file} is a rulebook or one of its files. Pick another name."
SAVE_IN_USE = (
    "This game is being played in another terminal. Leave it there first, or add --save with "
    "another name."
)
SAVE_CHANGED = "another program has changed the file"

NO_FOLDER = "there is no folder {folder}"
FOLDER_READ_ONLY = "the folder {folder} is read-only"
READ_ONLY = "it is read-only"
IS_FOLDER = "it is a folder"
HELD_OPEN = "another program may have it open"
RESERVED_NAME = 'Windows cannot have a file called "{name}". Pick another name.'

OUTPUT_LOST = "The output cannot be written: {reason}."
SYSTEM_REFUSED = "The command could not go on: {reason}."
SYSTEM_REFUSED_FILE = "{file} cannot be used: {reason}."
STOPPED = "Stopped."

translatable(__name__)
