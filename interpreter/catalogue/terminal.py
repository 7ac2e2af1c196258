"""The words of the terminal player."""

from dsl.languages import translatable

WHICH_GAME = "Which game would you like to play?"
HOW_TO_ANSWER = "Answer with a number or a name. You can also type rules, suggest or help."

COMMANDS = {
    "suggest": "say what a bot would do in your place, from what you know",
    "undo": "take back the last pick of a choice that you have not finished",
    "why": "list what you may not do now, with the reasons",
    "table": "show every card that you can see, in full",
    "log": "show the log so far",
    "rules": "show how to play",
    "help": "show this list",
    "quit": "leave the game",
}
TYPED = {
    "suggest": "suggest hint",
    "undo": "undo back",
    "why": "why",
    "table": "table",
    "log": "log",
    "rules": "rules",
    "help": "help ?",
    "quit": "quit q exit",
}
"""What may be typed for each command. The help shows the first word."""
ABOUT_ANSWERS = "Type the number of a choice, or the start of its name. Enter takes a lone choice."
CAN_UNDO = "(or undo)"
NOT_A_CHOICE = '"{typed}" is not one of the choices.'
PICK_A_NUMBER = "Type a number from 1 to {count}, or help."
PICK_THE_ONE = "Type 1, or help."
PICK_A_VALUE = "Type one of the numbers above, or help."
SEVERAL_FIT = '"{typed}" could mean: {labels}.'
REFUSED = "{label}: {reason}"
NOTHING_REFUSED = "No rule is holding a choice back."
NOTHING_TO_UNDO = "There is nothing to undo: only the picks of an unfinished choice can be."

THINKING = "{player} is thinking…"
SUGGESTING = "Looking for a good move…"
SUGGESTED = "Suggested: {picks}."
OUTLOOK = "It won about {wins} in 10 trial games."
NUMBERED = "{label} (type {number})"
THEN = ", then "
NO_SUGGESTION = "There is no suggestion, since the rules met a fault in looking ahead.\n{fault}"

CURTAIN = "It is for {player} to choose."
LIFT_CURTAIN = "When only {player} can see the screen, press Enter. "

NAMED = "{name}: {text}"
MORE_TRAITS = "Type table for the text of every trait."
THE_TABLE = "Table"
TEAM = "Team {number}"
SIDE = "side {number}"
EMPTY_ZONE = "·"
UNSEEN_IN_GRID = "?"
YOU = "you"
OUT = "out"
CLOCK = "clock {minutes}:{seconds:02}"
MORE = "({count} below)"
FACE_DOWN = "{name} (face down)"
STANDS_FOR = "{name} as {face}"
PRINTED = "{text} (printed {printed})"

GAME_OVER = "Game over"
TOTAL = "Score"
TIE_BREAK = "{label} (tie-break)"
WINS = "{players} wins."
WIN = "{players} win."
DRAW = "A draw between {players}."
NOBODY_WINS = "Nobody wins."

SUGGEST_KEY = "Suggest"
UNDO_KEY = "Undo"
WHY_NOT_KEY = "Why not?"
RULES_KEY = "Rules"
TRAITS_KEY = "Traits"
PANELS_KEY = "Panels"
QUIT_KEY = "Quit"
CLOSE_KEY = "Close"
LOG_TITLE = "Log (Enter says why)"
NO_TRAITS = "No trait is in sight."
GROUP = "-- {heading}"
CAUSE = "line {line}: {rule}"
NO_CAUSE = "There is nothing more that you may know of it."

translatable(__name__)
