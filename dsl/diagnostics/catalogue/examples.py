"""Wordings for the mistakes that only an example can make."""

from dsl.diagnostics.catalogue.wording import Wording
from dsl.languages import translatable

NAMED_BY_SEVERAL = "{message} {count} examples name it."
LIKELY_RENAMED = "No example names that card yet, so it may be the same one, renamed."
MAYBE_RENAMED = "If it was renamed, it is one of those that no example names: {names}."

WORDINGS = {
    "unknown-column.stand-in": Wording(
        '{table} has no column or track called "{name}".', "A stand-in can be given: {columns}."
    ),
    "missing-name.stand-in": Wording(
        "This stand-in's name is empty.", "Write a name between the quotes, or leave them out."
    ),
    "misplaced.stand-in-track": Wording(
        '"{name}" is a track, and a stand-in that lies nowhere has none yet.',
        'Set it where the card is placed: given … holds "…" with {name} = …',
    ),
    "misplaced.stand-in-row": Wording(
        "{kind} is a kind, and a zone holds only cards.",
        'Give the row a line of its own: given a {kind} "…" with …',
    ),
}

translatable(__name__)
