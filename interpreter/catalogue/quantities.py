"""The words of counts, lists, ranges and shares, which `formats.py` spells."""

from dsl.languages import Plural, translatable

_NOUNS = (
    *("action", "card", "deal", "decision", "error", "example", "game", "hour", "minute", "move"),
    *("open question", "picture", "player", "preset", "sheet", "trait", "unseen card", "warning"),
)
COUNTS = {noun: Plural(f"{{count:,}} {noun}", f"{{count:,}} {noun}s") for noun in _NOUNS}

OF_SEAT = "{name}, Player {number}"
MORE = "{count:,} more"
FROM_TO = "{low} to {high}"
UNDER, OVER = "under {share}", "over {share}"
PERCENT = "{number}%"

translatable(__name__)
