"""The words of the bots: their names, and what they say of a move."""

from dsl.languages import translatable

UNKNOWN_BOT = '"{name}" cannot take a seat here. The choices are: {known}.'
NO_BUDGET = '"{name}" cannot take a seat: only skilled and search have a budget. Write "{bot}".'
BAD_BUDGET = (
    '"{name}" cannot take a seat: after the colon comes a number of iterations from 1 to '
    "{iterations:,}, as in search:500, or of seconds up to {seconds:,}, as in search:2s."
)

ONLY_CHOICE = "the only choice"
BEST = "looks best"
CLOSE = "hard to tell from the best"
WORSE = "looks worse"
UNTRIED = "not tried"
WINS = "{verdict}: wins about {times} in 10"

translatable(__name__)
