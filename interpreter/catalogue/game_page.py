"""The words of a game's page in the manual. They are Markdown."""

from dsl.languages import translatable

TO_PLAY = "For {players}. To play: {command}"
SET_FOR = "These rules are set for {players}. To play: {command}"
MADE_BY = "*This page is made from the rulebook by* {command}."

HOW_TO_PLAY = "How to play"
PRESETS = "Presets"
OPTIONS = "Options"
CARDS = "Cards"
TABLES = "Tables"
TRAITS = "Traits"
OTHER_WAYS = "Other ways to play"
WITH_OTHER_SETTINGS = "With other settings"
QUESTIONS = "Questions for the author"

ABOUT_PRESETS = "Pick one with `--preset NAME`."
ABOUT_OPTIONS = "Change one with `--set NAME=VALUE`."
ABOUT_LIMITS = "Some settings do not mix:"
ABOUT_QUESTIONS = (
    "Here the game's own text is silent or contradicts itself, or content was invented. "
    "Try another answer with `--set NAME=VALUE`."
)
PRESET_HEADINGS = ("Preset", "About", "Settings")
OPTION_HEADINGS = ("Option", "About", "Default", "Other values")
RULING_HEADINGS = ("Ruling", "Question", "Default", "Alternatives")
HERE = "Here"
TRAIT_HEADINGS = ("Trait", "Categories", "Text")
ALSO = ("Trait", "Also", "Text")
"""The headings of the traits of one category, which may be in others too."""
CATEGORY = "{name} traits"
OTHER_TRAITS = "Other traits"
DECKS = "Decks"
DECK_HEADINGS = ("Deck", "Cards")
NAME, COPIES = "Name", "Copies"
YES, NO = "yes", "no"

WHEN = "When {conditions}:"
BOTH = "{one} and {other}"

SETUP = "Set-up"
PLAY = "Play"
ENDING = "The game ends"
SCORING = "Scoring"
HANDS = "From best to worst: {hands}."
HIGHEST_WINS = "The score counts: {lines}. Unless a rule names a winner, the highest wins."
LOWEST_WINS = "The score counts: {lines}. Unless a rule names a winner, the lowest wins."
SHARED_SCORE = "There is one score for the whole table. It counts: {lines}."
TIE_BREAKS = "Ties go by: {lines}."

translatable(__name__)
