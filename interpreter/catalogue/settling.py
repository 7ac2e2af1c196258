"""The words of `settle`, and of the examples that were written for another answer."""

from dsl.languages import Plural, translatable

SETTLE = "Answer rulings for good, and take the other answers out of the rulebook."
DEFAULTS_FLAG = "Settle all the other rulings too, each at its default."
KEEP_FLAG = "Only mark the rulings as decided. The rules and examples of other answers stay."
DRY_RUN_FLAG = "Show what would change, and write nothing."
NOTHING_ASKED = (
    "Give a ruling and its answer as NAME=ANSWER, or --defaults. To list them: cardwright rulings"
)
NOT_AN_ANSWER = '"{typed}" is not of the form NAME=ANSWER.'
TWO_ANSWERS = '"{name}" is given two answers.'
COPY_EXISTS = (
    "{name} comes with Cardwright, so it is settled in a copy, but {file} already exists. "
    "To settle that file, write {typed} in place of {name}."
)
CHANGED_MEANWHILE = "{file} was changed while it was being settled. Nothing was written: try again."
PLAYS_DIFFERENTLY = (
    'Without the other answers, the example "{name}" would no longer pass. Nothing has changed. '
    "Remove that example first, or only mark the ruling as decided."
)

SETTLED = "Settled: {answers}."
DECIDED = "Marked as decided: {answers}."
WHY_DECIDED = (
    "These stay declared, since another file or a line that is not a test still names them."
)
IDLE = "No rule reads these any more, so they went too: {names}."
PRESETS_REMOVED = (
    "These presets had nothing left to set, or would start no game, so they went: {names}."
)
PRESETS_CHANGED = "These presets had another answer, and now play with yours: {names}."
EXAMPLES_REMOVED = "Removed {examples} of other answers."
EXAMPLES_UNFIT = "Removed {examples} that held only with the rules that went:"
EXAMPLES_PINNED = 'Added the old answer to the "with" line of {examples}:'
STILL_FAILING = "Still failing, as before: {examples}."
NEW_WARNING = "New warning on line {line}: {message}"
REREAD = "Texts and comments are as you wrote them. See that none still tells of the old answer."
NO_CHANGE = "There is nothing to change."
LEFT = Plural("{count:,} open question left.", "{count:,} open questions left.")
EXAMPLES = Plural("{count:,} example", "{count:,} examples")
WRITTEN = "Wrote {file}."
WRITTEN_AS_COPY = "{name} comes with Cardwright, so the result is in a copy: {file}."
BACKED_UP = "The rulebook as it was is in {file}."
NOT_WRITTEN = "Nothing was written."

SETTLE_ACTION = "Settle {name} = {answer}, and remove the other answers"
DECIDE_ACTION = "Mark {name} = {answer} as decided"
EDITED_MEANWHILE = "The rulebook was edited while it was being settled. Try again."
MEND_FIRST = "Mend the error on line {line} first."

EXAMPLE_AT = "line {line}: {name}"
RUN_WITH = "{file}: these examples were written before you decided, and pass with {answers}:"
WOULD_PASS_WITH = "{file}: these failing examples would pass with {answers}:"
UNNAMED = '"{word}" stands for the answer that the ruling no longer lists.'
SAY_SO = 'If they are about that answer, add "{answers}" to their "with" line.'
OR_SETTLE = '"cardwright settle" with --keep does that for you, and without it removes them.'

translatable(__name__)
