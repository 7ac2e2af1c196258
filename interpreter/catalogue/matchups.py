"""The words of `simulate --matchups`."""

from dsl.languages import translatable

FLAG = "Play each deck against each other: those of --decks, or else the rulebook's."
NO_DECKS = 'This game has no decks to compare: as it is set up, it has no "decks" line.'
NO_RIVALS = "The players of this game have no rivals, so no deck meets another."
TOO_FEW = "--matchups needs two different decks or more, such as: --decks mine.txt,yours.txt"
NOT_WITH = "--matchups watches no game and tests no skill, so it takes no {flag}."

KIND = "Matchups"
HEADING = "{title}: {games}. Seed {seed}."
INTERRUPTED = "Interrupted: this report is of the games so far."

STRONG = "{deck} is strong: it wins {share} of its games, where an even deck would win {even}."
WEAK = "{deck} is weak: it wins {share} of its games, where an even deck would win {even}."
BEATS = "{deck} has the better of {decks}."
BEATEN = "{deck} ({share})"
NONE_CLEAR = "No deck is clearly stronger than another. More --games would show smaller gaps."

GRID = "Deck against deck"
GRID_NOTE = (
    "How often the deck of each row wins against that of each column, with its likely range."
)
DECK = "Deck"
OVERALL = "Against all"
OVERALL_CAPTION = "Games won against all the other decks"
EVEN = "even"
NO_FIGURE = "-"

translatable(__name__)
