"""The nouns by which messages call each kind of declaration and each type."""

from collections.abc import Sequence

from dsl.text.joining import joined
from dsl.typed import Holder, Sort, Type

NOUNS = {
    "action": "an action",
    "category": "a category of traits",
    "column": "a column",
    "comparison": "a comparison",
    "event": "an event",
    "pattern": "a pattern",
    "phase": "a phase",
    "ranking": "a ranking",
    "table": "a table",
    "track": "a track",
    "trait": "a trait",
    "value": "a value",
    "zone": "a zone",
    # What a place takes, where that is no single sort.
    "bearer": "a card or a player",
    "one-bearer": "one card or player",
    "card-track": "a track of cards",
    "list": "a list",
    "number-or-list": "a number or a list",
    "trait-or-category": "a trait or category",
    "value-or-column": "a value or column of cards",
}

_HOLDERS = {
    Holder.TABLE: "the table",
    Holder.PLAYER: "each player",
    Holder.TEAM: "each team",
    Holder.CARD: "each card",
}

BLANK_ROW = "no {kind}"
TRACK_HOLDING = "a track that holds {what}"


def held(noun: str, holder: Holder) -> str:
    """Describes a zone or track by its holder: "a zone of each player"."""
    return f"{NOUNS[noun]} of {_HOLDERS[holder]}"


def any_of(nouns: Sequence[str]) -> str:
    """Lists nouns as alternatives: "an action, event or phase"."""
    return joined([NOUNS[nouns[0]], *(bare(NOUNS[noun]) for noun in nouns[1:])], "or")


def with_article(noun: str) -> str:
    """Puts "a" or "an" before a noun. A "u" takes "a", as it mostly sounds as in "unit"."""
    return f"{'an' if noun[0].lower() in 'aeioéè' else 'a'} {noun}"


def bare(words: str) -> str:
    """Removes the article from a noun."""
    return words.partition(" ")[2]


def described(type_: Type, tables: Sequence[str], rankings: Sequence[str]) -> str:
    """Describes a type: "a list of cards". `tables` and `rankings` are the rulebook's names."""

    def noun(type_: Type, plural: str) -> str:
        if type_.item is not None:
            return f"list{plural} of {noun(type_.item, 's')}"
        if type_.of is not None and type_.sort is Sort.HAND:
            return f"hand{plural} of {rankings[type_.of]}"
        if type_.of is not None:
            return f"row{plural} of {tables[type_.of]}"
        if type_.sort is Sort.TRUTH:
            return f"yes-or-no answer{plural}"
        if type_.sort is Sort.WORD:
            return f"answer{plural} to an option"
        return f"{'value' if type_.sort is Sort.UNKNOWN else type_.sort.value}{plural}"

    if type_.sort is Sort.NOTHING:
        return "none"
    if type_.item is not None and type_.item.sort is Sort.NOTHING:
        return "an empty list"
    return with_article(noun(type_, ""))
