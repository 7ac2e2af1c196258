"""The words of the command line: help, reports and usage errors."""

from dsl.languages import Plural, translatable

ABOUT = """Check, test, play and simulate card games written as rulebooks.

A RULEBOOK is the path of a .rules file, or the name of a bundled game.
To begin, try "cardwright play" or "cardwright new my-game". Each command takes --help."""
UNKNOWN_COMMAND = 'There is no command "{name}". Did you mean "{meant}"?'

JSON_FLAG = "Print one JSON object, and nothing else."
PLAYERS_FLAG = "The number of players."
DECKS_FLAG = "The deck of each seat, or one for all: a deck of the rulebook, or a file."
PRESET_FLAG = "A named mix of settings."
SET_FLAG = "Set an option or a ruling. It may be given several times."
SEED_FLAG = "The same seed gives the same shuffles and the same bots."
NOT_A_SETTING = '"{typed}" needs a name and a value, as in --set hand_size=5.'
BAD_SEED = "A seed is a whole number from 0 to {most}."
SEATS_DIFFER = "--seats names {seats} seats, but the game has {players} players."

LIST = "List the bundled rulebooks."
LIST_HEADINGS = ("Name", "Title", "Players")
PRESETS = "presets:"

NEW = "Write a small playable rulebook, NAME.rules."
FROM_FLAG = "Start from a copy of this rulebook."
KINDS = {
    "simple": "everyone plays a card at once",
    "tricks": "bidding, trumps and tricks",
    "shedding": "matching the pile to empty your hand",
    "duel": "built decks, and cards with rules of their own",
    "deck-builder": "buying cards for your deck",
    "draft": "keeping one card and passing the others on",
}
"""The kinds of game that `new` starts from."""
KIND_NAMES = list(KINDS)
KIND_FLAG = "The kind of game: {kinds}."
KIND = "{kind} ({about})"
BETWEEN_KINDS = "; "
UNKNOWN_KIND = 'No kind of game is called "{kind}". There are: {kinds}.'
KIND_OR_FROM = "Give --kind or --from, but not both."
NO_NAME = "NAME must end in the name of a file."
EXISTS = "{file} already exists, and was left as it is. Pick another name."
UNWRITABLE = "{file} cannot be written: {reason}."
WRITTEN = """Wrote {file}. Open it in any text editor, and try:
  cardwright play {typed}
  cardwright check {typed}"""

LSP = "Run the language server. Editors start it, on standard input and output."

FMT = "Lay rulebooks out: indentation, spaces, quotes and tables."
FMT_CHECK_FLAG = "Change nothing, and fail if a file is not laid out."
LAID_OUT = "{file}: laid out."
NOT_LAID_OUT = "{file}: not laid out. Run cardwright fmt on it."

EXPORT = "Write a table of a rulebook as a card list, for a spreadsheet."
EXPORT_FLAG = "The file to write: .csv or .xlsx."
EXPORT_FORMATS = "The name of the file must end in .csv or .xlsx."
NO_TABLES = "{file} has no table."
UNKNOWN_TABLE = 'There is no table "{name}". The tables are: {known}.'
EXPORTED = """Wrote {file}. To play from it, keep it beside the rulebook and replace the table with:
  {keyword} {table} from "{name}"\
"""

CHECK = "Find the faults in rulebooks."
NO_FAULTS = "{file}: no faults."
STANDS_FOR = "{game} reads {files}."
LONE_PART = (
    "{file} is a part that no game here uses, so its names and types were not checked."
    ' If it is a game, add a line: game "Title"'
)
FAULTS = "{file}: {errors}, {warnings}."
ERRORS = Plural("{count:,} error", "{count:,} errors")
WARNINGS = Plural("{count:,} warning", "{count:,} warnings")

TEST = "Run the examples of rulebooks."
TESTED = "{file}: {passed} passed, {failed} failed."
NO_EXAMPLES = "{file}: it has no examples."
EXAMPLE_FAILED = '{file}:{line}: failed: "{name}"'
FAILED_BECAUSE = 'The example "{name}" fails. {happened}'
BREAKS_ONE = '{cause} "{name}" fails.'
BREAKS_SEVERAL = "{cause} {count} examples fail."
EXPECTED = "Expected: {text}"
HAPPENED = "Happened: {text}"
VALUE = "{part} is {value}"
OPEN_QUESTION = "Player {number} is being asked: {prompt}"
ITS_CHOICES = "Choices: {choices}"
RULES_FIRED = "The last rules that fired:"
FIRED = "line {line}: {text}"
LAST_LOG = "The end of the log:"

PLAY = "Play a game in the terminal."
PLAY_SEATS_FLAG = (
    "Who sits in each seat: human, random, greedy, skilled, search, or search:500 or search:2s to "
    "think longer. By default, you and search bots."
)
PLAIN_FLAG = "Play in numbered lines, as a pipe does, rather than on a full screen."
SAVE_FLAG = "Save the game in this file after each move."
RESUME_FLAG = "Go on with this saved game, and keep saving it."
RESUME_WITH_SETTINGS = "A saved game keeps its own players, preset, options and seed."
RESUME_WITH_RULEBOOK = "The game goes on under the rules that were saved with it."
KEPT_OLD_SAVE = "{file} held another saved game, which is now in {backup}."
SAVED = "The game is saved. To go on: cardwright play --resume {file}"
UNFINISHED = "The game was left unfinished."
SEED_WAS = "The seed of this game was {seed}."

REPLAY = "Show a saved game, from start to end."
REPLAY_UNFINISHED = "This game is unfinished after {decisions:,} decisions."

RULINGS = "List the questions that a rulebook leaves to its author."
NO_RULINGS = "This rulebook has no rulings."
RULING = "{name} (line {line})"
RULING_DEFAULT = "Default: {default}."
RULING_OTHERS = "Or: {alternatives}."

PAGE = "Write a page on how to play a game, in Markdown."
OUTPUT_FLAG = "Write it to this file, which may be an earlier page."

translatable(__name__)
