"""The words of `sweep` and `tune`."""

from dsl.languages import translatable

# ---- The commands

SWEEP = """Play the same games at several values, and plot what changes.

\b
cardwright sweep substances --vary starting_health=30..70:10
cardwright sweep substances --vary "Caféine.damage=4..12"
cardwright sweep substances --vary stuck_player --vary first_draw
"""
TUNE = """Search for the values that meet an aim. Fresh games then confirm them.

\b
cardwright tune substances --vary starting_health --aim length=60
cardwright tune substances --vary first_draw --aim first_player
"""
VARY_FLAG = (
    "An option, a ruling, players, a value or a card's number, with a range (30..70, 30..70:10) "
    "or a list (a,b). A bare name takes all its answers. May be repeated."
)
AIM_FLAG = (
    'first_player or seats (to be even), length=40, length=30..50, "draws<5%", or a measure or a '
    "card in the same way. May be repeated."
)
GAMES_FLAG = "How many games to play at each mix of values.  [default: a fixed amount of work]"
TRIALS_FLAG = "The most mixes of values to try."
CONFIRM_FLAG = "How many fresh games confirm the answer.  [default: 4 times --games]"
SEATS_FLAG = "The bots, such as random or search. One name fills every seat.  [default: skilled]"
MAX_DECISIONS_FLAG = "Stop a game that has not ended after this many decisions."
ALL_FLAG = "Plot every figure, and not only those that move."
CSV_FLAG = "Write every figure to this file, for a spreadsheet."
HTML_FLAG = "Write the report as a page with charts."
SWEEPING, TUNING = "Sweeping", "Tuning"
NEEDS_EXTRA = """Searching needs the "tune" extra, which is missing. To add it:
  {command}
Or try every mix of values, with --trials {mixes}.\
"""

# ---- What to vary

NOTHING_TO_VARY = "Say what to vary, with --vary."
CAN_VARY = "This game can vary: {names}."
CAN_VARY_CELLS = 'A number in a table is named like "{example}".'
CANNOT_VARY = "This game has no option, ruling, plain value or number in a table."
UNKNOWN_PARAMETER = 'This game has no option, ruling or number called "{name}".'
ONLY_WRITTEN = "Only a number that is written in a row can vary, not one that is worked out."
WORKED_OUT = "{name} is worked out by a formula, so it cannot vary. Vary a number that it reads."
NUMBERS_OF_CARD = "Its numbers are: {names}."
SEVERAL_PARAMETERS = '"{name}" could mean {names}. Write one of those in full.'
VARIED_TWICE = "{name} is varied twice. Put all its values in one list."
NO_VALUES = 'Nothing follows "{name}=". Give values, or leave out the "=" to take them all.'
NOT_NUMBERS = (
    '{name} takes whole numbers, and "{typed}" is none. Write a range such as 4..12, one with a '
    "step such as 30..70:10, or a list such as 1,2,5."
)
TOO_LARGE = '"{typed}" goes past {most:,}, the largest number in a game.'
NO_STEP = 'The step of "{typed}" is 0, so it would never end.'
LONG_RANGE = '"{typed}" has more than {most:,} values. Give it a larger step.'
MANY_POINTS = (
    "That makes {points:,} mixes of values, and a sweep plays at most {most:,}. Give fewer values, "
    "or let `cardwright tune` search them."
)
SEATS_AND_PLAYERS = "When the number of players varies, --seats takes one bot, for every seat."

# ---- Figures

POINT, POINTS = "{number} point", "{number} points"
IN_100 = "{number} in 100"
WITH_INTERVAL = "{value} ({interval})"

# ---- A sweep's findings

RISES = "{metric}: up from {first} to {last}, as {parameter} goes from {least} to {most}."
FALLS = "{metric}: down from {first} to {last}, as {parameter} goes from {least} to {most}."
DIFFERS = "{metric}: from {low} with {lowest}, up to {high} with {highest}."
MOVED_BY = "It depends on {parameters}."
MOVED_ONLY_BY = "It clearly depends only on {parameters}."
FAIREST = "It is nearest to even with {point} ({value})."
NEVER_FAIR = "It is uneven at every value; least so with {point} ({value}, where even is {fair})."
ALWAYS_UNFAIR = "{metric}: about {value} at every value, where even is {fair}."
CARD_HELPS = "It clearly helps with {points}."
CARD_HURTS = "It clearly hurts with {points}."
CARD_STEADY = "{metric}: no clear change, from {low} to {high}."
CARD_UNMEASURED = "{card} was not dealt or used often enough to measure its effect on winning."
CARD_BY_USE = "This compares those who used it with those who did not, so winning may be the cause."
STEADY = "No clear change in: {metrics}."
SEMICOLON = "; "
COULD_MISS = "With {games:,} games at each value, a shift of under {shift} could be missed."
SAME = (
    "Every figure came out exactly the same at each value of {parameter}. It makes no difference "
    "to these games: perhaps it matters only under other settings."
)
SAME_SO_FAR = (
    "Every figure came out exactly the same at each value of {parameter}, but the games are too "
    "few to show something rare. Play more, with --games."
)
PLAYERS_DIFFER = "The rules seat {counts} players at different values. --players fixes the number."
REFUSED = "Not played with {points}: {reason}"
FAULTS = "With {points}, a fault in the rules stopped {count:,} of the games: {fault}"
STOPPED = "With {points}, {count:,} of the games did not end, and are in no other figure."
INTERRUPTED = "Stopped early, with {done:,} of the {asked:,} values or mixes done."
CUT_SHORT = "{point} has only {games:,} games, and is left out of these findings."
AT_LINE = "{message} ({file}, line {line})"

SWEPT = {
    "value": "{title}: the same {games:,} games at each value. Seed {seed}.",
    "mix": "{title}: the same {games:,} games at each mix of values. Seed {seed}.",
}
MORE_PLOTS = "--all plots the other figures too."
NOT_PLAYED = "not played"
NO_FIGURE = "no figure"
NOW = "now"
LEGEND = "● measured   ─ where the true figure very likely lies (95%)   ┊ even"
CSV_HEADINGS = ("present", "games", "not played because")
CSV_BOUNDS = ("{name}", "{name} (low)", "{name} (high)")

# ---- Aims

NO_AIM = 'Say what to aim for, with --aim: first_player, seats, length=40 or "draws<5%".'
UNKNOWN_AIM = 'There is no aim called "{name}".'
KNOWN_AIMS = "An aim can be: {names}, or the name of a card."
NEEDS_TARGET = 'Say what {name} should be: "{name}={example}", "{name}<{example}" or a range.'
BAD_TARGET = '"{typed}" is no target. Write {name}=40, {name}=30..50, {name}=40+-5 or "{name}<5".'
NOT_A_SHARE = "{name} is a share of the games, from 0% to 100%. Write it with %, as in 5%."
NOT_A_RATE = "{name} is not a share of the games, so it takes no %."
AIM_EVEN = "{metric} within {tolerance} of even"
AIM_BETWEEN = "{metric} from {least} to {most}"
AIM_UNDER = "{metric} at most {most}"
AIM_OVER = "{metric} at least {least}"
EVERY_SEAT = "Every seat's wins"

# ---- A search's findings

VERDICTS = {
    "met": "met",
    "probably-met": "probably met",
    "probably-missed": "probably missed",
    "missed": "missed",
}
OUTCOME = {
    "met": "The aim is met with {point}.",
    "probably-met": "The aim is probably met with {point}, but the games are too few to be sure.",
    "probably-missed": "The aim is probably not met. The nearest was {point}.",
    "missed": "The aim is not met. The nearest was {point}.",
}
JOINT_OUTCOME = {
    "met": "The aims are met with {point}.",
    "probably-met": (
        "The aims together are probably met with {point}, but the games are too few to be sure."
    ),
    "probably-missed": "The aims together are probably not met. The nearest was {point}.",
    "missed": "The aims together are not met. The nearest was {point}.",
}
CHECKED = "{aim}: {verdict}, at {value}."
AT_PRESENT = "The present values give {value}."
NOT_MEASURED = "{aim}: these games gave no such figure."
MORE_GAMES = "More games may settle it: try --confirm {games}."
KEEP = "The present values are the best that were found: there is nothing to change."
ALREADY_MET = "The present values meet it too, so there is no need to change them."
NO_BETTER = "On fresh games it did no better than the present values, so keep those."
AT_THE_EDGE = "{parameter}={value} is at the end of its range: a wider one may do better."
NOT_ALL_TRIED = "{tried:,} of {mixes:,} mixes were tried: a higher --trials may do better."
UNCONFIRMED = (
    "Stopped early. The best so far is {point}, which is not confirmed: the best of many trials "
    "tends to look better than it is."
)
NOTHING_PLAYED = "No mix of values gave games that could be measured."
TUNED = {
    "value": "{title}: tried {tried:,} of {mixes:,} values. Seed {seed}.",
    "mix": "{title}: tried {tried:,} of {mixes:,} mixes of values. Seed {seed}.",
}
CONFIRMED = "On {games:,} fresh games each (seed {seed}):"
BESIDE_HEADINGS = ("", "Now", "Best")
BEST_TRIALS = "The best trials of the search:"
APPLY_FLAGS = "To play with it, add:"
APPLY_EDITS = "To apply it:"
EDIT = "In {place}, change {name} from {old} to {new}."
EDIT_BUNDLED = "In your own copy of {place}, change {name} from {old} to {new}."
LINE, ROW, SHEET_ROW = (
    "{file}, line {line}",
    "{file}, row {row}",
    "{file}, sheet {sheet}, row {row}",
)

translatable(__name__)
