"""The wording of faults in `did`, `during`, `afterwards`, `after I …` and changes that last."""

from dsl.diagnostics.catalogue.wording import Wording
from dsl.languages import translatable

# What players read on a card or beside a player, before the amount in brackets.
CHANGED = "{name} change"
SET = "new {name}"
WITHOUT_OWN = "without {name}"
UNTOUCHED = "safe from {name}"
GIVEN_BY = "{trait}: {effect}"

_UNKNOWN = "What {what} will be afterwards cannot be told before the move is made: "
_TEST_NOW = 'Say what must hold now, with a plain "require".'

WORDINGS = {
    "wrong-arguments.times": Wording(
        '"times" counts how often something has happened.',
        'Write "times(round)" or "times(me did lay this turn)", for example.',
    ),
    "wrong-arguments.no-card": Wording(
        '"{name}" is not about a card: none of its parameters is one.',
        'To test who did it, write "I" in a hook, or a player before "did".',
    ),
    "wrong-arguments.card-twice": Wording(
        'This is the first card of "{name}", which the brackets give too.',
        'Write "anyone" here, or "anything" in the brackets.',
    ),
    "wrong-arguments.dot": Wording(
        '"{name}" takes several things, so no one thing can stand before its dot.',
        'Write a rule that tests them with "if", as in "change {name} by 1 if …".',
    ),
    "missing-holder.altered": Wording(
        'A change that lasts is made to a card or a player. Whose "{name}" is meant?',
        'Write "card.{name}" or "my {name}", for a column, or a value of one card or player.',
    ),
    "unexpected.altered": Wording(
        "Only a column or a value can be set or changed.",
        'Write "change this.rank by 1" or "set rank to 0 if …", for example.',
    ),
    "unexpected.did-not": Wording(
        '"not" goes before the whole test.', 'Write "not me did lay this turn", for example.'
    ),
    "missing-word.period": Wording(
        'A "did" must say when.', 'Go on with "this turn", "this game" or "since" and a phase.'
    ),
    "missing-word.duration": Wording(
        "Among statements, this must say how long it lasts.",
        'Add "this round" or "this game". A rule that always applies stands alone, or in a trait.',
    ),
    "misplaced.bearer": Wording(
        '"{word}" stands for the bearer of a trait, and this rule is not in a trait.',
        'Drop it. In a rule of the game, "me" is whoever is acting.',
    ),
    "misplaced.during": Wording(
        'The event "{name}" has no lines of its own, so nothing happens during it.',
        'A rule may answer it, as in "after {name}".',
    ),
    "misplaced.during-itself": Wording(
        '"during" cannot follow "{name}", which may both run inside itself and be ended early.',
        'Test a phase that runs it, or repeat it with "repeat".',
    ),
    "misplaced.given-did": Wording(
        'A "given" says that one thing has happened.',
        "Write a line for each thing. What no line gives has not happened.",
    ),
    "unpredictable": Wording(
        _UNKNOWN + "it may depend on what line {line} does.",
        '"afterwards" follows moves and changes to tracks, but no later choice, loop, chance or '
        "hook. Make a choice a parameter of the action, or say what must hold now.",
    ),
    "unpredictable.indirect": Wording(
        _UNKNOWN + "line {line} may change it through traits, wild cards or other rules.",
        _TEST_NOW + ' A "let" above this line keeps a value as it is now.',
    ),
}

translatable(__name__)
