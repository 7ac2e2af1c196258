"""The words of play: log lines, prompts, labels, refusals and explanations.

A key in PHRASES is the value of a Phrase, or that and one of its wordings (`moved.several`). Its
template takes the Phrase's arguments by position.
"""

from dsl.languages import translatable

PHRASES = {
    "created": "{0} is put in {1}.",
    "created.several": "{0} are put in {1}.",
    "moved": "{0} goes from {1} to {2}.",
    "moved.several": "{0} go from {1} to {2}.",
    "moved.face-down": "{0} goes from {1} to {2}, face down.",
    "moved.face-down.several": "{0} go from {1} to {2}, face down.",
    "moved.within": "{0} moves within {1}.",
    "moved.within.several": "{0} move within {1}.",
    "turned": "{0} turns into {1}.",
    "shuffled": "The cards in {0} are shuffled.",
    "revealed": "{1} reveals {0}.",
    "revealed.ownerless": "{0} is revealed.",
    "revealed.ownerless.several": "{0} are revealed.",
    "shown": "{0} is shown to {1}.",
    "shown.several": "{0} are shown to {1}.",
    "track-changed": "{0}: {2} (was {1}).",
    "track-revealed": "{0}, revealed: {1}.",
    "took": '{0} chooses "{1}": {2}.',
    "took.bare": '{0} chooses "{1}".',
    "chose": "{0} chooses {1}.",
    "passed": "{0} passes.",
    "used": "{0} uses {1}.",
    "used.table": "{1} takes effect.",
    "given": "{0} gains {1}.",
    "given.table": "{1} begins.",
    "lapsed": "{0} loses {1}.",
    "lapsed.table": "{1} is over.",
    "forbidden": "{0} does not happen. {1}",
    "no-target": "{0} has no target for {1}.",
    "no-target.table": "{1} has no target.",
    "eliminated": "{0} is out of the game.",
    "out-until": "{0} is out until the end of {1}.",
    "back-in": "{0} is back in.",
    "phase-ended": "End of {0}. {1}",
    "game-ended": "The game is over. {1} {0} wins.",
    "game-ended.several": "The game is over. {1} {0} win.",
    "game-ended.nobody": "The game is over. {1} Nobody wins.",
    "unworded": "(This text could not be worked out.)",
    "cut": "…",
    "pick": "Choose: {0}.",
    "pick.for-action": 'Choose for "{1}": {0}.',
    "pick-several": "{0} Pick {1}.",
    "pick-several.begun": "{0} Pick {1}. So far: {2}.",
    "menu": "What do you do?",
    "reading": "How do you count {0}?",
    "reading.unpicked": "How do you count these cards?",
    "may": "Use {1} of {0}?",
    "may.table": "Use {1}?",
    "may.rule": "Do you want to?",
    "may.prompted": "{1} of {0}: {2}",
    "may.prompted.table": "{1}: {2}",
    "answer": "Do you answer {0}?",
    "stands-for": "{0}, with the wild card as {1}",
    "stands-for.several": "{0}, with the wild cards as {1}",
    "use": "{1} of {0}",
    "done": "Done",
    "pass": "Pass",
    "not-allowed": "The rules do not allow that now.",
    "nothing-to-pick": 'There is no "{0}" to pick.',
    "no-fit": "That does not lead to any {0}.",
}

WORDS = {
    "player": "Player {number}",
    "team": "Team {number}",
    "yes": "yes",
    "no": "no",
    "none": "none",
    "nothing": "nothing",
    "full-stop": "{text}.",
    "worded-use": "{name}: {text}",
    "unseen": "a card",
    "unseen.several": "{count} cards",
    "face-down": "a face-down card",
    "face-down.several": "{count} face-down cards",
    "other": "another card",
    "other.several": "{count} other cards",
    "comma": ", ",
    "of-holder": "{holder}'s {name}",
    "of-holder.with-article": "{name} of {holder}",
    "detailed": "{name} ({details})",
    "quoted": '"{text}"',
    "position": "no. {number}",
    "exactly": "{least}",
    "at-least": "{least} or more",
    "up-to": "up to {most}",
    "between": "{least} to {most}",
    "hidden": "hidden",
    "step": "{subject}: {value}",
    "step.printed": "{subject}, as printed: {value}",
    "step.left-out": "{subject}: does not apply",
    "withheld": "That depends on something that you cannot see.",
}

# A name in a sentence, where neither the rulebook's translation nor NOUNS gives its article.
NAMED = {
    "zone": "the {name}",
    "zone.cell": "{name}",
    "zone.held": "{holder}'s {name}",
    "zone.own": "their {name}",
    "pattern": "the {name}",
    "pattern.held": "{holder}'s {name}",
    "pattern.own": "their {name}",
    "track": "the {name}",
    "track.title": "{name}",
    "track.held": "{holder}'s {name}",
    "phase": "the {name}",
    "phase.title": "{name}",
}

DIRECTIONS = {name: name for name in ("direction", "clockwise", "counterclockwise")}
"""The track that `direction` makes, and its two values."""

BUILT_IN = {
    "setup": "setup",
    "play": "play",
    "move": "move",
    "aim": "aim",
    "aim player": "aim player",
    "use": "use",
}
"""The phases and events that every game has."""

NOUNS = "hand, the hand, their hand"
"""A line for each usual name of a zone, a track or a phase, so that a rulebook that is written in
the language reads well with no translation. A plural may end with its singular. English needs none.
"""

OPENERS = "a |another |the |nothing|none"
"""How our own words begin. They take a capital at the start of a line; a designer's never do."""

MISUSE = {
    "over": "The game is over.",
    "not-a-choice": "A choice is an index or one of a decision's choices, not {given}.",
    "out-of-range": "There is no choice {index}: they go from 0 to {last}.",
    "stale": "That choice belongs to a decision that is not open in this game.",
    "unknown-choice": '"{wanted}" is not on offer.',
    "nothing-to-undo": "{player} has no half-made pick to take back.",
    "bad-clock": "The clock is a whole number of seconds, from 0 to {most}, not {given}.",
    "bad-seed": "A seed is a whole number, not {given}.",
    "bad-script": "A script is a list of whole numbers, not {given}.",
    "bad-names": "The names are a list of texts, one for each seat, not {given}.",
    "bad-seat": "There is no seat {given}: they go from 0 to {last}.",
    "unknown-rule": 'This game has no value, column or comparison called "{name}".',
    "subject-count": '"{name}" takes these subjects: {sorts}. It was given {given}.',
    "bad-subject": "{given} is not a {sort} in this game.",
    "unknown-rulebook": 'There is no file and no bundled rulebook called "{name}".',
    "known-rulebooks": "The bundled rulebooks are {names}.",
}

translatable(__name__)
