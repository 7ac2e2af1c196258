"""The words of the studio's Questions panel."""

from dsl.languages import Plural, translatable

QUESTIONS = "Questions"
OPEN = Plural("{count:,} open question", "{count:,} open questions")
NONE_OPEN = "No open question"
NONE = (
    "Where you are not sure of a rule, write a “ruling” with its possible answers. It then "
    "shows here."
)
ABOUT = (
    "Pick an answer. “Decide” marks it, and keeps the others in the rulebook. “Settle” takes "
    "their rules and examples out. Nothing is saved until you save."
)
DECIDED = "Decided"
ANSWER_TO = "Answer to {name}"
PLAYED_NOW = "played now"
ANOTHER_NUMBER = "Another number, from {least} to {most}"
READING = "Reading the rules…"
NO_RULE_OF_ITS_OWN = "It has no rule of its own: those of the other answers are left out."
ONLY_ANSWER = (
    "No other answer is written yet. Edit the rulebook if this one is wrong, or settle it if "
    "it is right."
)
WITHIN = "In {heading}"
MORE_RULES = Plural("{count:,} more rule", "{count:,} more rules")
READ_BY = "The rules that read the answer"

# Measuring
MEASURE = "Measure"
MEASURE_ALL = "Measure them all"
MEASURING_ALL = "Bots are playing each answer against the one that is played now…"
MEASURING = "Bots are playing each answer to “{name}”…"
RANKED = "Those that change play most come first."
STOPPED = "Stopped: some answers were not tried."
STALE = "The figures are from before your last edit."
AGAINST = "Against “{answer}”: {finding}"
SIZES = {
    "large": "Large effect",
    "medium": "Medium effect",
    "small": "Small effect",
    "games": "No figure shifts",
    "none": "No effect found",
}

# Settling
DECIDE = "Decide"
SETTLE = "Settle"
SETTLE_ALL = "Settle all as shown"
SETTLING = "Rewriting the rules, and running the examples…"
EDITED_MEANWHILE = "You edited the rulebook meanwhile, so it was left as it is. Try again."
UNDO = "Undo"

translatable(__name__)
