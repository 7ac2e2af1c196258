"""The words of `test --coverage` and `test --mutate`."""

from dsl.languages import translatable

COVERAGE_FLAG = "Also list the rules that no example reaches."
MUTATE_FLAG = "Also make small changes to the rules, and list those that no example notices."
LINES_FLAG = "With --mutate, change only these lines, such as 12,40-55."
BAD_LINES = '"{typed}" is not a line or a range of lines, such as 12 or 40-55.'
NEEDS_MUTATE = "{flag} needs --mutate."

SURVEYING = "Following the examples"
MUTATING = "Changing the rules"

FINDING = "{file}:{line}:{column}: {text}"
MISSED = {
    "statement": "no example runs this line",
    "branch": "no example takes this side of the choice",
    "choice": "no example picks this",
    "effect": "this never takes effect in an example",
    "refusal": "this never refuses anything in an example",
    "display": "no example sees this",
    "definition": "no example uses this",
}
COVERED = "{file}: the examples reach {covered} of {rules} rules."

SWAPPED = 'no example notices if "{old}" becomes "{new}"'
WORD_DROPPED = 'no example notices if "{old}" is dropped'
DOER = "who did it"
LINE_DROPPED = "no example notices if this line is dropped"
KILLED = "{file}: the examples notice {killed} of {mutants} changes ({percent})."
INVALID = "{count} more did not pass check, and do not count."
NO_MUTANTS = "{file}: there is nothing to change."
AGAIN = "To try only the lines above: --lines {lines}"
FAILING = "{file}: no change was tried, since the examples must pass first."

translatable(__name__)
