"""The labels of the metrics in `lab/metrics/registry.py`."""

from dsl.languages import translatable

CARD = "{name}'s effect on winning"
USED = "Games in which {name} is used"
RUNS = "Runs of “{line}”"
WINS = "Games won"
FIRST_PLAYER = "First player's wins"
SEAT, TEAM = "Player {number}'s wins", "Team {number}'s wins"
BOT = "The {name} bot's wins"
DRAWS = "Draws"
NO_WINNER = "Games that nobody won"
LENGTH = "Length in decisions"
SCORE = "Score"
MEASURE = "{name}"
UNFINISHED = "Unfinished games"

translatable(__name__)
