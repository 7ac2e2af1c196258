"""The wording of faults in rows and grids of zones, `at once`, `sides` and `in order`."""

from dsl import limits
from dsl.diagnostics.catalogue.wording import Wording
from dsl.languages import translatable

# What `sides` writes in the log.
SIDES = "On one side: "
AGAINST = ". On another: "
NO_SIDES = "The sides break up."

WORDINGS = {
    "misplaced.at-once": Wording(
        '"{word}" cannot stand inside "at once".', "Put it before or after the block."
    ),
    "misplaced.in-order": Wording(
        '"in order" is for a pick of several items, with no "forming" or "joining".',
        'Write "choose 3 cards from … in order", for example.',
    ),
    "misplaced.sides": Wording(
        "This game has fixed teams, so sides cannot form during play.",
        'Remove the line "teams", and form the first sides in "setup".',
    ),
    "not-in-together.turn": Wording(
        'A card cannot turn into another inside "together".',
        "Do it after the block, or in an event.",
    ),
    "not-fixed.size": Wording(
        'The number of zones cannot depend on "{name}".',
        'Write a number, or work it out from options and "players".',
    ),
    "too-large.grid": Wording(
        "This makes too many zones. {limit}",
        "Make the row or the grid smaller.",
        limit=limits.MAX_GRID,
    ),
    "wrong-type.row": Wording(
        "{subject} is several zones, and a move goes to one.",
        'Name one of them with "item(…, 1)", or share cards out with "deal 1 from … to …".',
    ),
    "wrong-type.grid": Wording(
        "{subject} is not a grid of zones, so it has no rows and columns.",
        'Give one position, as in "item(list, 2)", or declare a grid: "zones map: 4 by 4".',
    ),
    "wrong-type.grid-holds": Wording(
        "{subject} has {zones} zones, so it cannot take one card in each from this list.",
        'Name up to {zones} cards, one by one. For a pile, write "given item(…, 1) holds …".',
    ),
}

translatable(__name__)
