"""The built-in names, members and functions: how each is written, typed and lowered.

Checking, hover and completion all read these tables.
"""

from attrs import frozen

from dsl.checker.types import CARDS, NUMBERS, PILE, PLAYERS, TRAITS
from dsl.typed import (
    CARD,
    FACE,
    NOTHING,
    NUMBER,
    PATTERN,
    PLAYER,
    TEAM,
    TEXT,
    TRAIT,
    TRUTH,
    Op,
    Over,
    Sort,
    Type,
    list_of,
)

# Stand-ins, told apart with `is`, for types that depend on a function's first argument.
LIST = Type(Sort.LIST)
ITEM = Type(Sort.UNKNOWN)
BEARER = Type(Sort.UNKNOWN)
ORDERED_KEY = Type(Sort.UNKNOWN)
ANY_KEY = Type(Sort.UNKNOWN)


@frozen
class BuiltInName:
    """A name such as `rival`. With `of_me`, its operation reads the player who is acting."""

    meaning: str
    gives: Type
    op: Op | None = None
    of_me: bool = False


@frozen
class BuiltInMember:
    """A member such as `card.owner`. A `gives` of None is the type of the subject."""

    meaning: str
    gives: Type | None
    op: Op | None = None


@frozen
class BuiltInFunction:
    """One way to call a function. With `by`, the list first goes through a Query.

    `opposite` turns the answer round, and `against` the key.
    """

    usage: str
    meaning: str
    takes: tuple[Type, ...]
    gives: Type
    op: Op | None = None
    by: tuple[Over, Type] | None = None
    opposite: bool = False
    against: bool = False

    @property
    def name(self) -> str:
        return self.usage.partition("(")[0]


NAMES = {
    "yes": BuiltInName("What holds.", TRUTH),
    "no": BuiltInName("What does not hold.", TRUTH),
    "none": BuiltInName("No card, player or other thing.", NOTHING),
    "me": BuiltInName("The player who is acting.", PLAYER, of_me=True),
    "rival": BuiltInName("The first of the rivals.", PLAYER, Op.RIVAL, of_me=True),
    "rivals": BuiltInName("The opponents still in, clockwise.", PLAYERS, Op.RIVALS, of_me=True),
    "players": BuiltInName("The players still in, or the number of seats.", PLAYERS, Op.PLAYERS),
    "teams": BuiltInName("The teams, or their number.", list_of(TEAM)),
    "winners": BuiltInName("The players who have won.", PLAYERS, Op.WINNERS),
    "game_over": BuiltInName("Whether the game has ended.", TRUTH, Op.GAME_OVER),
    "clock": BuiltInName("The seconds since the game began.", NUMBER, Op.CLOCK),
}

BOUND_ELSEWHERE = ("it", "this", "source")
"""Names that mean something only in some places."""

SOURCE = {"player": PLAYER, "card": CARD, "trait": TRAIT}
"""The parts of `source`, in the order of a routine's first parameters."""

MEMBERS = {
    Sort.PLAYER: {
        "next": BuiltInMember("The next player still in, clockwise.", PLAYER, Op.NEXT),
        "previous": BuiltInMember("The player before, of those still in.", PLAYER, Op.PREVIOUS),
        "rival": BuiltInMember("The first of that player's rivals.", PLAYER, Op.RIVAL),
        "rivals": BuiltInMember("That player's opponents, clockwise.", PLAYERS, Op.RIVALS),
        "team": BuiltInMember("The player's team.", TEAM, Op.TEAM),
        "eliminated": BuiltInMember("Whether the player is out.", TRUTH, Op.ELIMINATED),
    },
    Sort.TEAM: {"players": BuiltInMember("Its players who are still in.", PLAYERS, Op.MEMBERS)},
    Sort.CARD: {
        "owner": BuiltInMember("The player who holds it, or who last did.", PLAYER, Op.OWNER),
        "zone": BuiltInMember("The zone or group that it is in.", PILE, Op.PLACE),
        "face": BuiltInMember("Its row in the card table.", FACE, Op.FACE),
        "name": BuiltInMember("Its name.", TEXT),
    },
    Sort.FACE: {"name": BuiltInMember("Its name.", TEXT)},
    Sort.ZONE: {
        "owner": BuiltInMember("The player who holds it.", PLAYER, Op.ZONE_OWNER),
        "pattern": BuiltInMember("The pattern that a group forms.", PATTERN, Op.ZONE_PATTERN),
    },
    Sort.HAND: {"category": BuiltInMember("The hand without its kickers.", None, Op.CATEGORY)},
}

_F = BuiltInFunction
_EACH_NUMBER, _WHERE = (Over.EACH, NUMBER), (Over.WHERE, TRUTH)
_EACH_ORDERED = (Over.EACH, ORDERED_KEY)

FUNCTIONS = (
    _F("abs(number)", "The number without its sign.", (NUMBER,), NUMBER, Op.ABS),
    _F("min(a, b)", "The lower of two numbers.", (NUMBER, NUMBER), NUMBER, Op.MIN),
    _F("max(a, b)", "The higher of two numbers.", (NUMBER, NUMBER), NUMBER, Op.MAX),
    _F("count(list)", "How many items there are.", (LIST,), NUMBER, Op.COUNT),
    _F("any(list)", "Whether there is an item.", (LIST,), TRUTH, Op.ANY),
    _F("empty(list)", "Whether there is no item.", (LIST,), TRUTH, Op.ANY, opposite=True),
    _F("first(list)", "The first item.", (LIST,), ITEM, Op.FIRST),
    _F("last(list)", "The last item.", (LIST,), ITEM, Op.LAST),
    _F("bottom(zone)", "The bottom card.", (LIST,), ITEM, Op.FIRST),
    _F("top(zone)", "The top card.", (LIST,), ITEM, Op.LAST),
    _F("top(zone, 3)", "That many cards from the top.", (LIST, NUMBER), LIST, Op.LAST_FEW),
    _F("item(list, 2)", "The item at a position, from 1.", (LIST, NUMBER), ITEM, Op.ITEM),
    _F("position(list, x)", "Where an item is, from 1, or 0.", (LIST, ITEM), NUMBER, Op.POSITION),
    _F("distinct(list)", "The items without repeats.", (LIST,), LIST, Op.DISTINCT),
    _F("reversed(list)", "The items, last first.", (LIST,), LIST, Op.REVERSED),
    _F("random(list)", "An item drawn by chance.", (LIST,), ITEM, Op.RANDOM),
    _F("sum(numbers)", "The total.", (NUMBERS,), NUMBER, Op.SUM),
    _F("min(numbers)", "The lowest, or 0.", (NUMBERS,), NUMBER, Op.LOWEST),
    _F("max(numbers)", "The highest, or 0.", (NUMBERS,), NUMBER, Op.HIGHEST),
    _F("cards(groups)", "The cards of groups or zones.", (CARDS,), CARDS),
    _F("traits(card)", "The traits of a card or a player.", (BEARER,), TRAITS, Op.TRAITS),
    _F("score(player)", "The score as it stands.", (PLAYER,), NUMBER, Op.SCORE),
    _F("times(me did lay this turn)", "How often that has happened.", (TRUTH,), NUMBER),
    _F("times(round)", "How often a phase, action or event has run.", (TRUTH,), NUMBER),
    _F("sum(list by it.rank)", "The total.", (LIST,), NUMBER, Op.SUM, _EACH_NUMBER),
    _F("min(list by it.rank)", "The lowest, or 0.", (LIST,), ITEM, Op.LOWEST, _EACH_ORDERED),
    _F("max(list by it.rank)", "The highest, or 0.", (LIST,), ITEM, Op.HIGHEST, _EACH_ORDERED),
    _F("any(list by it.rank > 3)", "Whether it holds for some.", (LIST,), TRUTH, Op.ANY, _WHERE),
    _F(
        "all(list by it.rank > 3)",
        "Whether it holds for every item.",
        (LIST,),
        TRUTH,
        Op.ANY,
        _WHERE,
        opposite=True,
        against=True,
    ),
    _F("each(list by it.rank)", "That, of each item.", (LIST,), LIST, by=(Over.EACH, ANY_KEY)),
    _F("sorted(list by it.rank)", "Lowest first.", (LIST,), LIST, by=(Over.SORTED, ORDERED_KEY)),
    _F("best(list by it.rank)", "All the highest.", (LIST,), LIST, by=(Over.BEST, ORDERED_KEY)),
    _F("worst(list by it.rank)", "All the lowest.", (LIST,), LIST, by=(Over.WORST, ORDERED_KEY)),
)

LEFTOVER = _F(
    "leftover(cards forming Set or Run by it.rank)",
    "The cards outside the groups that leave the lowest total.",
    (CARDS,),
    CARDS,
)
"""It names patterns, so the grammar has a rule for it."""

FUNCTIONS_BY_NAME = {
    function.name: [form for form in FUNCTIONS if form.name == function.name]
    for function in FUNCTIONS
}
