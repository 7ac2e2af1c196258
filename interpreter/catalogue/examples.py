"""The words of a failed example: what was expected, and what happened."""

from dsl.languages import translatable

CAUSES = {"setup": "The set-up no longer fits.", "outcome": "The outcome differs."}

EXAMPLES = {
    "settings-start": "a game starts with these settings",
    "settings-refused": 'the settings are refused because "{words}"',
    "started": "A game starts with them.",
    "refused": "They are refused: {reason}",
    "untrue": "It is not so.",
    "over": "The game is already over: it ended at line {line} of the example. {ending}",
    "two-questions": "It asks a question while another one is still open.",
    "not-asked": "{player} is not being asked anything.",
    "asked": "{player} is being asked: {prompt}",
    "not-offered": '"{word}" is not on offer to {player}.',
    "refused-choice": '"{word}" is refused: {reason}',
    "no-reason": '"{word}" is not on offer to {player}, but no rule refuses it.',
    "offered": '"{word}" is on offer to {player}.',
    "also-offered": "{player} is also offered {others}.",
    "not-read": 'No line of the log that {player} reads holds "{word}".',
    "read": "{player} reads: {line}",
    "not-seen": '{player} does not see "{word}".',
    "seen": '{player} sees "{word}".',
    "invariant": 'The "always" on line {line} no longer holds. {reason}',
    "unending": "The run is not over after {count} random answers.",
    "unworded": "A text of the question on line {line} cannot be worked out.",
    "unreadable": "(cannot be worked out)",
    "all.fails": "false for {items}",
    "all.holds": "true for all",
    "any.holds": "true for {items}",
    "any.fails": "false for all",
    "routine": "{role} {call}",
    "hook.forbid": "forbid {call}",
    "hook.before": "before {call}",
    "hook.instead": "instead of {call}",
    "hook.after": "after {call}",
    "skipped": "{hook} is skipped: a hook cannot set itself off again while it runs",
    "of-trait": "{trait}: {hook}",
}

translatable(__name__)
