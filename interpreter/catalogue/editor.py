"""The words of the language server."""

from dsl.languages import translatable

CHANGE_TO = 'Change to "{name}"'
FAILED_EXAMPLE = 'The example "{name}" fails: {happened}'
VALUE = "{written} is {value}"
IN_OTHER_FILE = "{file}, line {line}: {message}"
NOT_FORMATTED = "Line {line} cannot be read, so the rulebook was not laid out."
NOT_OPEN = "That file is not open."

translatable(__name__)
