"""The words of the studio's page."""

from dsl.languages import Plural, translatable

STUDIO = "Studio"
TITLE = "{title} · Studio"
RULEBOOK = "Rulebook"
OWNER_ONLY = (
    "The studio is for the person who started the server. Open the link that it printed, then "
    "come back."
)
GO_TO = "Go to…"
TIDY = "Tidy"
ABOUT_TIDY = "Line up the tables and the indents. The rules stay the same."
LINE = "Line {line}"
OLD_LINE = "Was line {line}"
OLD_LINE_IN_FILE = "Was in {file}, line {line}"
LINE_IN_FILE = "{file}, line {line}"
ROW_IN_FILE = "{file}, row {row}"
FILE = "File"
KINDS = {
    "rulebook": "Rulebook",
    "part": "Parts",
    "list": "Card lists",
    "deck": "Decks",
    "workbook": "Workbooks",
    "picture": "Pictures",
}
EDITED = "{path} (unsaved)"
IS_WORKBOOK = (
    "Edit {path} in your spreadsheet program. The studio reads it again each time you save it "
    "there."
)
NOT_TEXT = "{path} cannot be read as text. The list of problems says why."
ABOUT_PART = (
    "This file is a part, which games bring in with “use”. To check it fully and play it, "
    "open one of those games."
)

# Saving
SAVE = "Save"
SAVE_COPY = "Save a copy"
SAVED = "Saved in {file}"
BUNDLED = "This game comes with Cardwright. Your changes will be saved as a copy."
UNSAVED = "Unsaved changes"
RECOVERED = "Unsaved changes, kept from your last visit"
OTHER_VERSIONS = Plural("{count:,} other unsaved version", "{count:,} other unsaved versions")
ABOUT_OTHER_VERSIONS = (
    "This game was also edited in another tab. If you open that version, your changes here "
    "are kept in this list."
)
OPEN_VERSION = "Open the one of {time}"
OPEN_EARLIER = "Open an earlier one"
DISCARD = "Discard changes"
ABOUT_DISCARD = "The game goes back to what is saved."
DISCARDED_IS_KEPT = "What you typed is kept as a version, under Changes."
OUTDATED = Plural(
    "{paths} has changed outside the studio", "{paths} have changed outside the studio"
)
CONFLICT = (
    "Nothing has been saved. Whichever text you choose, the other is kept as a version, under "
    "Changes."
)
KEEP_MINE = "Replace it with mine"
KEEP_THEIRS = "Load the file instead"

# Checking
PROBLEMS = "Problems"
CHECKING = "Checking…"
NO_PROBLEMS = "✓ No problems"
ERROR_COUNT = Plural("{count:,} error to fix", "{count:,} errors to fix")
WARNING_COUNT = Plural("{count:,} warning", "{count:,} warnings")
MEND_FIRST = "Fix the errors listed under the rulebook first."
WORKING = "Working…"
STALE = "The game has changed since this was worked out."
UNDO = "Undo"

# The table
TABLE = "Table"
NEW_GAME = "New game"
DEAL = "Deal"
PLAYERS = "Players"
PRESET = "Preset"
NO_PRESET = "Standard"
USUAL_PLAYERS = "Usual"
AUTOMATIC = "Automatic"
OPEN_HANDS = "Play every seat, with all hands shown"
REPLAY = "Replay with my changes"
KEEP_MOMENT = "Keep as example"
ABOUT_MOMENT = (
    "The moves so far become an example at the end of the rulebook. Add “expect” lines to it "
    "to say what should hold."
)
EXAMPLE_NAME = "What does this moment show?"
ADD = "Add the example"
NO_GAME = "Press “New game” to try these rules."
CURRENT_RULES = "This game follows the rules as you have written them."
OLDER_RULES = "This game started before the last edit."
FROM_EXAMPLE = "Playing from “{name}”, with all hands shown."
DEAL_DIFFERS = "The deal differs under the new rules."
SAME_DEAL = "The same deal, under the new rules."
REPLAYED = Plural("Replayed {count:,} move.", "Replayed {count:,} moves.")
REPLAYED_UNDER_NEW_RULES = Plural(
    "Replayed {count:,} move under the new rules.", "Replayed {count:,} moves under the new rules."
)
REPLAY_STOPPED = Plural(
    "Replayed {made} of {count:,} move. The next no longer fits ({player}: {label}). {reason}",
    "Replayed {made} of {count:,} moves. The next no longer fits ({player}: {label}). {reason}",
)

# Examples
EXAMPLES = "Examples"
RUN_EXAMPLES = "Run the examples"
NO_EXAMPLES = "There are no examples yet. Play a little, then press “Keep as example”."
ONE_PASSES = "The example passes."
ALL_PASS = "All {count} examples pass."
EXAMPLE_COUNT = Plural("{count:,} example", "{count:,} examples")
SOME_FAIL = Plural("{count} of {examples} fails.", "{count} of {examples} fail.")
PASSES = "passes"
FAILS = "fails"
ASSUMES = "It passes only with {answers}. If it is about that answer, say so in its “with” line."
PLAY = "Play"
PLAY_FROM = "Play from {name}"
CAUSES = {
    "setup": "The set-up no longer fits.",
    "outcome": "The outcome differs.",
}
EXPECTED = "Expected"
HAPPENED = "But"
VALUE = "{text} is {value}"
LAST_LINES = "What led up to it"

# Playtests
PLAYTEST = "Playtest"
RUN_PLAYTEST = "Run a playtest"
ABOUT_PLAYTEST = (
    "Bots play the rules in the editor many times over. The report says whether the game is "
    "fair, how long it lasts, and which cards win it."
)
ABOUT_PLAYTEST_BOTS = (
    "Skilled bots take about 20 seconds, and the report says where random play differs. "
    "Searching bots play better still, but take far longer. You can stop at any time and read "
    "the report so far."
)
BOTS = "Bots"
BOT_NAMES = {
    "skilled": "Skilled",
    "random": "Random (quick)",
    "greedy": "Greedy",
    "search": "Searching (slow)",
}
GAMES = "Games"
USUAL_GAMES = "Automatic"
PLAYTESTING = "Bots are playing…"
PLAYTESTING_GAMES = Plural("Bots are playing {count:,} game…", "Bots are playing {count:,} games…")
STOP = "Stop"
STOPPING = "Stopping…"
STOPPED_EARLY = "Stopped before there was anything to report."
PLAYTEST_REPORT = "Playtest report"
OPEN_REPORT = "Open as a page"
DOWNLOAD_REPORT = "Download"

# Changes
CHANGES = "Changes"
COMPARE = "Compare again"
NO_CHANGES = "No rule, card or text differs. Edit something, and see here what it does to the game."
WHAT_CHANGED = "What changed"
COMPARE_WITH = "Compare with"
BEFORE_LAST_CHANGE = "Before the latest changes"
VERSION_CAUSES = {
    "saved": "Saved",
    "found": "Found on disk",
    "unsaved": "Never saved",
}
COMPARED_WITH = {
    "saved": "Compared with version {number} (saved, {time}).",
    "found": "Compared with version {number} (found on disk, {time}).",
    "unsaved": "Compared with version {number} (never saved, {time}).",
}
COMPARED_WITH_SAVED = "Compared with the saved game."
CHANGED_OUTSIDE = "This includes what another program changed in {paths}."
GO_BACK = "Go back to it"
WENT_BACK = "You are back at version {number}. Save to keep it."
ALREADY_THERE = "The texts are already those of that version."
BROKEN = "Examples that it breaks"
BROKEN_COUNT = Plural("{count:,} example would now fail", "{count:,} examples would now fail")
NONE_BROKEN = "None."
IN_PLAY = "What it does in play"
TIME = "First look"
SECONDS = Plural("About {count:,} second", "About {count:,} seconds")
COMPARING = Plural(
    "Bots are playing both versions for about {count:,} second. The full charts take longer.",
    "Bots are playing both versions for about {count:,} seconds. The full charts take longer.",
)
CHARTING = (
    "The same games are being played again for the full charts. Stop to see the main figures now."
)
CHANGES_REPORT = "Both versions in charts"
SAME_PLAY = "Both versions play the same under every setting. Only words differ."
NO_TABLE = (
    "No game can be compared: the two versions do not start with the same players and settings."
)
NO_GAME_ENDED = "No game ended in that time. Allow more time, or choose quicker bots."
NO_DIVERGENCE = "No game was found in which the versions differ. There may still be one."
NOT_TRACED = "Some games went differently, but there was no time to find where they part."
DIVERGENCE = Plural(
    "In one game, after {count:,} move, they differ in {subject}.",
    "In one game, after {count:,} moves, they differ in {subject}.",
)
DIVERGENCE_AT_START = "Before any move, they differ in {subject}."
THE_MOVES = "The moves of that game"
MOVE = "Player {seat}: {label}"
BEFORE = "Before"
AFTER = "Now"
WHY = "Why"
HELD_BEFORE = "“{text}” held before, and no longer does."
HOLDS_NOW = "“{text}” holds now, and did not before."
CERTAIN_CAUSE = "Because of"
LIKELY_CAUSE = "Likely from"

# By CodeMirror's own English, in which $ stands for a number.
EDITOR_PHRASES = {
    "Find": "Find",
    "Replace": "Replace",
    "next": "next",
    "previous": "previous",
    "all": "all",
    "match case": "match case",
    "regexp": "regexp",
    "by word": "by word",
    "replace": "replace",
    "replace all": "replace all",
    "close": "close",
    "current match": "current match",
    "on line": "on line",
    "replaced $ matches": "replaced $ matches",
    "replaced match on line $": "replaced match on line $",
    "Go to line": "Go to line",
    "go": "go",
    "Completions": "Completions",
    "Diagnostics": "Diagnostics",
    "No diagnostics": "No diagnostics",
    "Selection deleted": "Selection deleted",
}

translatable(__name__)
