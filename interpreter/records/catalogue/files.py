"""The words for a file that is written or cannot be, a broken stream, and a stopped command."""

WROTE = "Wrote {file}."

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
