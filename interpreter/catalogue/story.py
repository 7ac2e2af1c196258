"""The words of the story, which is the log as the table and the terminal tell it.

Its sentences have no full stop, since more may be added to them.
"""

from dsl.languages import translatable

STORY = {
    "turn": "{player}'s turn",
    "phase-of": "{player}: {phase}",
    "does": "{player} {deed}",
    "chooses": "{player} chooses {answer}",
    "chooses.named": "{player} chooses {answer} as the {name}",
    "answers": '{player} answers "{question}" with {answer}',
    "so": "{first}: {second}",
    "draws": "{player} draws {cards}",
    "takes": "{player} takes {cards} from {zone}",
    "further": "{text}, {more}",
    "from": "from {zone}",
    "to": "to {zone}",
    "as": "as {pattern}",
    "face-down": "{text}, face down",
    "each-draws": "{items} each draw {cards}",
    "dealt": "Cards go from {origin}: {items}",
    "dealt.face-down": "Cards go face down from {origin}: {items}",
    "dealt.share": "{count} to {zone}",
    "moved": "{items} go from {origin} to {destination}",
    "within": "{cards} moves within {zone}",
    "within.several": "{cards} move within {zone}",
    "and-shuffled": "{text} and shuffled",
    "gains": "{holder} gains {amount}",
    "loses": "{holder} loses {amount}",
    "amount": "{count} {name}",
    "amount.counted": "{count} {name}",
    "now": "now {value}",
    "rises": "{track} rises from {old} to {new}",
    "rises.several": "{track} rise from {old} to {new}",
    "falls": "{track} falls from {old} to {new}",
    "falls.several": "{track} fall from {old} to {new}",
    "is-now": "{track} is now {value}",
    "is-now.several": "{track} are now {value}",
    "all-now": "{name} for {items}: now {value}",
    "now.table": "{name}: now {value}",
    "holds": "{items} is now {name}",
    "holds.several": "{items} are now {name}",
    "holds.table": "From now on: {name}",
    "ceases": "{items} is no longer {name}",
    "ceases.several": "{items} are no longer {name}",
    "ceases.table": "No longer: {name}",
    "change": "{track} now {new}",
    "change.up": "{track} up {by} to {new}",
    "change.up-from-0": "{track} up to {new}",
    "change.down": "{track} down {by} to {new}",
    "change.held": "{holder} {change}",
    "change.holds": "now {name}",
    "change.ceases": "no longer {name}",
    "lapsed": "These wear off: {items}",
    "described": "{rule}: {description}",
}

TURN = "turn"
"""The name of the phase that is a player's turn."""

# What the story knows of a language other than English, whose grammar is in records/english.py.
VERBS = "draw: draws, play: plays"
"""Usual verbs, as an action or a label begins and as the story tells it. Any other is quoted."""
PERSONAL_WORDS = "I me my you your"
"""A label with one of these is quoted, since it speaks to the player."""
CONJUNCTIONS = "and or then"
"""What may bring in a second verb."""
PLURAL_ARTICLES = "these those"

translatable(__name__)
