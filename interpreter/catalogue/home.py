"""The words of My games that come from the server. The lobby's own are in pages/."""

from dsl.languages import translatable

UNTITLED = "Game"
COPY = "My {title}"
COPY_OF_MINE = "{title} (copy)"

TITLE_TAKEN = 'You already have a game called "{title}". Pick another name.'
NOT_MINE = "Only one of My games can be renamed or removed. Make a copy of this one."
NO_TITLE_LINE = 'This rulebook has no line such as: game "Title". Add or mend that in the studio.'
IS_BROUGHT_IN = "This file stays, since another game is built on it: {names}."
NOT_UNICODE = (
    '{file} is not in Unicode, and cannot hold "{letter}". Save it as UTF-8 from a text editor.'
)
FAILED = "That was not done, since {place} cannot be used: {reason}."
TEMPORARY_FOLDER = "the folder for temporary files"

NOT_A_ZIP = "That is not a zip file, or it is damaged."
NO_RULEBOOK = "That zip file holds no rulebook, which is a file whose name ends in .rules."
SEVERAL_GAMES = (
    'That zip file holds games in both "{name}" and "{other}". Make a zip file of each folder.'
)
LEADS_OUTSIDE = 'That zip file is refused: "{name}" leads outside the game\'s folder.'
IS_LINK = 'That zip file is refused: "{name}" is a link. Put the file itself in its place.'
HAS_PASSWORD = '"{name}" is locked with a password. Make the zip file again without one.'
ODD_METHOD = (
    '"{name}" is packed in an unusual way. Make the zip file again with your system\'s own tool.'
)
BAD_NAME = 'Not every computer can have a file called "{name}". Give it a short, plain name.'
NAMES_CLASH = '"{name}" and "{other}" are the same name on Windows and macOS. Rename one of them.'
MANY_FILES = "That game has too many files. {limit}"
MANY_RULEBOOKS = "That folder has more .rules files than one game can use. {limit}"
TOO_LARGE = "That game is too large. {limit}"
LEFT_OUT = "These files are no part of a game, and were left out: {names}."
RETITLED = 'You already have a game called "{given}", so this one is "{title}".'

translatable(__name__)
