"""The words of hover, completion, renaming and settling."""

from dsl.languages import translatable

_KINDS = (
    *("keyword", "built in", "function", "name", "parameter", "parameter of a trait"),
    *("option", "ruling", "answer", "preset", "variant", "table", "row", "column", "card"),
    *("zone", "track", "value", "phase", "event", "action", "trait", "category"),
    *("pattern", "ranking", "hand", "comparison"),
)
KINDS = {kind: kind for kind in _KINDS}
"""What completion calls each sort of thing that it offers."""

IS_OF_TYPE = "Here it is {type}."

NOT_RENAMABLE = "Only a name that the rulebook declares can be renamed."
FIXED_NAME = '"{name}" means something to the language here, so it cannot be exchanged.'
MADE_NAME = '"{name}" is made by its table\'s "every" line. Change the name there.'
IN_OTHER_FILE = '"{name}" is also written in {file}, which would not change.'
HAS_BROKEN_LINE = 'Line {line} holds "{name}" and cannot be read. Mend it first.'
NOT_A_NAME = '"{name}" cannot be a name. Use letters, digits and "_".'
TAKEN = '"{name}" is already declared, on line {line}.'
WOULD_BREAK = 'The name "{name}" would cause a fault on line {line}: {message}'
WOULD_CHANGE = 'The name "{name}" would change the meaning of line {line}.'
READS_AS = "Players read: {text}"

CONDITION = {"==": "is"} | {word: word for word in ("if", "is", "and", "or", "not", "players")}
"""How the condition of a line of a description is read out."""

NOT_SETTLED = (
    "The other answers cannot be taken out, since this line would then be at fault:\n"
    "  {line}\n"
    "{message}\n"
    "Nothing has changed. Change that line first, or only mark the ruling as decided."
)
NOT_DECIDED = (
    "With that answer, this line would be at fault:\n  {line}\n{message}\nNothing has changed."
)

translatable(__name__)
