"""The nouns by which messages call each kind of declaration and each type.

Each comes with its article, since only its language knows which one it takes.
"""

from dsl.languages import translatable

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
    "doer": 'a player, a card, "anyone" or "nobody"',
    "card-track": "a track of cards",
    "list": "a list",
    "number-or-list": "a number or a list",
    "trait-or-category": "a trait or category",
    "value-or-column": "a value or column of cards",
    "phase-event": "a phase or event",
    "phase-action-event": "a phase, action or event",
    "action-event-phase": "an action, event or phase",
}

NO_SUCH = {
    "action": "No action",
    "comparison": "No comparison",
    "pattern": "No pattern",
    "phase": "No phase",
    "table": "No table",
    "trait": "No trait",
    "value": "No value",
    "zone": "No zone",
    "card-track": "No track of cards",
    "trait-or-category": "No trait or category",
    "value-or-column": "No value or column of cards",
    "phase-event": "No phase or event",
    "phase-action-event": "No phase, action or event",
    "action-event-phase": "No action, event or phase",
}
"""What a name was to stand for, before "is called"."""

THE = {
    "comparison": "the comparison",
    "option": "the option",
    "pattern": "the pattern",
    "ranking": "the ranking",
    "ruling": "the ruling",
    "track": "the track",
    "zone": "the zone",
}

BARE = {"player": "player", "team": "team", "card": "card", "row": "row", "column": "column"}

HELD = "{noun} of {holder}"
HOLDERS = {"table": "the table", "player": "each player", "team": "each team", "card": "each card"}
TRACK_HOLDING = "a track that holds {what}"

BLANK_ROW = "no {kind}"

A_CARD = "A card"
A_ROW = {"consonant": "A {table}", "vowel": "An {table}"}
"""A row of a table, at the start of a sentence, by the first letter of the table's name."""

ONE = {
    "number": "a number",
    "truth": "a yes-or-no answer",
    "text": "a text",
    "player": "a player",
    "team": "a team",
    "card": "a card",
    "face": "a face",
    "row": "a row of {of}",
    "zone": "a zone",
    "trait": "a trait",
    "word": "an answer to an option",
    "pattern": "a pattern",
    "hand": "a hand of {of}",
    "list": "a list of {of}",
    "empty": "an empty list",
    "nothing": "none",
    "unknown": "a value",
}
SEVERAL = {
    "number": "numbers",
    "truth": "yes-or-no answers",
    "text": "texts",
    "player": "players",
    "team": "teams",
    "card": "cards",
    "face": "faces",
    "row": "rows of {of}",
    "zone": "zones",
    "trait": "traits",
    "word": "answers to an option",
    "pattern": "patterns",
    "hand": "hands of {of}",
    "list": "lists of {of}",
    "empty": "empty lists",
    "unknown": "values",
}
"""The types, as one value and as the items of a list."""

translatable(__name__)
