"""Wordings for the mistakes in a deck, and in the rules that read one."""

from dsl.diagnostics.catalogue.wording import Wording
from dsl.languages import translatable
from dsl.limits import MAX_DECK_CARDS, MAX_DECK_LINES, MAX_DECKS

_HEADINGS = 'A sheet of decks has the headings "deck", "card" and "count".'
_LINE = 'A line reads "2 Imp" or "Imp x2".'

WORDINGS = {
    "unknown-card.in-deck": Wording(
        'No card is called "{name}".', f"{_LINE} Start a title or a note with #."
    ),
    "illegal-deck": Wording(
        'The deck "{deck}" is not allowed. {reason}',
        "Cards in the deck: {size}. The rule is on line {line} of the rulebook.",
    ),
    "illegal-deck.no-reason": Wording(
        'The deck "{deck}" breaks the rule on line {line} of the rulebook.',
        "Cards in the deck: {size}.",
    ),
    "bad-deck.empty": Wording('The deck "{deck}" has no card.', _LINE),
    "bad-deck.two-ways": Wording(
        'This line may mean "{first}" or "{second}".', "Write the one that you mean."
    ),
    "bad-deck.twice": Wording('Two decks are called "{deck}".', "Rename one of them."),
    "bad-deck.headings": Wording("These are not the headings of decks.", _HEADINGS),
    "bad-deck.count-heading": Wording(
        'The column "{heading}" looks like a count of copies, but is not read as one.',
        'Head it "count". If it is something else, add a column "count".',
    ),
    "bad-deck.count": Wording(
        'The count of "{card}" is "{cell}", which is not a whole number.',
        "Write how many copies the deck has, or 0 for none.",
    ),
    "bad-deck.no-card": Wording(
        "This row has a count, but no card.", "Name the card, or delete the row if it is a total."
    ),
    "bad-deck.long-row": Wording(
        "This row has more cells than there are headings.",
        "If a name has a comma in it, put the name in quotes.",
    ),
    "bad-deck.several": Wording(
        "This list holds several decks: {names}.", "A player brings one: give each its own list."
    ),
    "bad-deck.sheets": Wording(
        'It is not clear which sheet of "{name}" lists the decks.',
        f"{_HEADINGS} Only one sheet may have them.",
    ),
    "bad-deck.no-lists": Wording(
        '"{name}" is not a file of decks, nor a folder that holds one.',
        "Name a .csv, .tsv, .xlsx, .ods or .txt file, or a folder of .txt lists.",
    ),
    "bad-deck.large": Wording("This deck has too many cards.", "{limit}", limit=MAX_DECK_CARDS),
    "bad-deck.lines": Wording("This list is too long for a deck.", "{limit}", limit=MAX_DECK_LINES),
    "bad-deck.many": Wording("There are too many decks.", "{limit}", limit=MAX_DECKS),
    "misplaced.decklist": Wording(
        "A deck list is secret, so a rule can only create its cards, or ask if it is empty.",
        "Write: for each player: create my decklist in my deck secretly. Then read that zone.",
    ),
    "misplaced.deck-rows": Wording(
        "These decks come from a file, so they cannot have rows here too.",
        'Move the rows to the file, or leave out the "from".',
    ),
    "bad-setting.no-decks": Wording(
        "The players bring no decks to this game, as it is set up.",
        'A rulebook takes decks if it has a "decks" line.',
    ),
    "bad-setting.deck": Wording('There is no deck called "{name}".', "{known}"),
    "bad-setting.deck-count": Wording(
        "There are {decks} decks for {players} players.", "Give one for each seat, or one for all."
    ),
    "bad-setting.decks": Wording(
        "{value} is not a list of decks.", "Give each as a name, a path or a Deck."
    ),
}

KNOWN_DECKS = "The rulebook has: {names}. A deck of your own is a file, such as mine.txt."
NO_KNOWN_DECKS = "The rulebook has none of its own. A deck is a file, such as mine.txt."

# What a failed example says of its deck.
ALLOWED = "allowed"
REFUSED = "refused: {reasons}"
NO_REASON = "See line {line}."

translatable(__name__)
