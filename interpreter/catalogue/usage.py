"""The words that every command's help and usage errors share."""

from dsl.languages import translatable

HELP_FLAG = "Show this message and exit."
VERSION_FLAG = "Show the version and exit."
LANG_FLAG = "The language to write in: {known}. By default, the system's."
UNKNOWN_LANGUAGE = 'There is no language "{typed}". The languages are {known}.'

_PLACEHOLDERS = (
    "ADDRESS AIM ANSWER ARGS BOT COMMAND DECK FILE FOLDER KEY KIND LANG NAME NEW OLD OPTIONS PATH "
    "RULEBOOK SAVE TABLE VALUE VALUES or"
)
PLACEHOLDERS = {word: word for word in _PLACEHOLDERS.split()}
"""What stands in help for the words that the user is to type."""

_CLICK = (
    "Usage:",
    "Options",
    "Commands",
    "default: {default}",
    "required",
    "Error: {message}",
    "Try '{command} {option}' for help.",
    "Missing command.",
    "Missing argument",
    "Missing option",
    "No such command {name!r}.",
    "No such option {name!r}.",
    "Did you mean {possibility}?",
    "(Did you mean one of: {possibilities}?)",
    "Got unexpected extra argument ({args})",
    "Got unexpected extra arguments ({args})",
    "Option {name!r} does not take a value.",
    "Option {name!r} requires an argument.",
    "Invalid value: {message}",
    "Invalid value for {param_hint}: {message}",
    "{value!r} is not {choice}.",
    "{value!r} is not one of {choices}.",
    "{value} is not in the range {range}.",
    "{value!r} is not a valid {number_type}.",
    "file",
    "path",
    "{name} {filename!r} is a directory.",
    "{name} {filename!r} is not readable.",
)
CLICK = {text: text for text in _CLICK}
"""The messages of click that our commands can give, each under the text that click asks for."""

translatable(__name__)
