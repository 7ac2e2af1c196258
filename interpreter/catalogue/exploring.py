"""The words of exploring and explaining: `check --deep`, `replay --why` and `play --example`."""

from dsl.diagnostics.catalogue.wording import Wording
from dsl.languages import Plural, translatable

ENDLESS_GAME = Wording(
    "A game that gets here was still going after {decisions:,} random decisions.",
    'Look for an ending that can no longer be met, and add an "end when" for that case.',
)
NEVER_FIRES = Wording(
    "This rule never fired: not in {games:,} games, nor in any example.",
    "Check its condition, and what should set it off. If it is only rare, show it in an example.",
)
FOUND_NAME = "Found by check --deep: {code} on line {line}"

DEEP_FLAG = "Also play games, under many settings, to find the faults that only play shows."
SECONDS_FLAG = "With --deep: explore each rulebook for about this long. [default: {seconds}]"
GAMES_FLAG = "With --deep: play this many games, so that a run can be repeated exactly."
SEED_FLAG = "With --deep: explore other games."
KEEP_FLAG = "With --deep: save the games found in this folder, and not in the cache."
NEEDS_DEEP = "--seconds, --games, --seed and --keep go with --deep."
EXPLORING = "Exploring {file}"
FOUND_IN = Plural(
    "Found after {count:,} decision, with {settings}.",
    "Found after {count:,} decisions, with {settings}.",
)
GAMES = Plural("{count:,} game", "{count:,} games")
TO_WATCH = "To watch it: {command}"
AS_EXAMPLE = "As an example, to paste into the rulebook: {file}"
NOT_KEPT = "The game could not be saved in {folder}: {reason}"
EXPLORED = (
    "{file}: played {games} under {tried} of {settings} settings; {fired} of {rules} rules fired."
)
TOO_FEW = "These games are too few to tell whether the others can. Try more --seconds."

WATCH_FLAG = "Run again each time that a rulebook or a card list is saved."
CHANGED_FLAG = (
    "For a git hook: take the files as changed ones, and act on each game that they touch."
)
WATCHING = "Watching for changes. Press Ctrl-C to stop."
WATCH_IS_FOR_PEOPLE = "--watch goes with neither --json nor --format."
FORMAT_FLAG = "For CI: add GitHub annotations, or print JUnit XML alone."
ONE_FORMAT = "Give --json or --format, not both."

EXAMPLE_FLAG = "Start from this example's position: its name, some words of it, or its line."
EXAMPLE_WITH_SETTINGS = "An example brings its own players, preset and options."
EXAMPLE_WITH_RESUME = "Give --example or --resume, not both."
NO_EXAMPLE = 'This rulebook has no example "{name}".'
SEVERAL_EXAMPLES = '{count} examples have "{name}" in their names. Give more words, or a line:'
EXAMPLE_AT = "  line {line}: {name}"
NO_RUN = 'The example "{name}" has no "run", so there is nothing to play.'
STEP_FAILS = "The example's step on line {line} fails. {why}"
OF_A_SAMPLE = "A sample has no opening that could be played again."

WHY_FLAG = "Show the rules that fired, and how each value came about."
STEP_FLAG = "Explain this step alone. Step 0 is the opening, and step 1 the first decision."
NO_STEP = "There is no step {step}: this game has steps 0 to {last}."
NO_LOG_LINE = "This reader's log has no line {number}."
NO_SEAT = "This game has no seat {seat}."
OPENING = "Step 0: the opening"
STEP = "Step {step}: Player {player}"
STEP_CHOICE = "Step {step}: Player {player} chooses {label}"
CAUSE = "line {line}: {text}"
CAUSE_ELSEWHERE = "{file}:{line}: {text}"
IS = "{subject} is {value}"
BECOMES = "{subject} becomes {value}"
HOLDS = "{subject} holds"
DOES_NOT_HOLD = "{subject} does not hold"
WITH_TERMS = "{text} ({terms})"
SCORES = "{player} scores {score}"
THEN_CHOOSES = "Then Player {player} chooses {label}."
FAULT_IS_GONE = "The game no longer shows the fault for which it was saved."

translatable(__name__)
