"""What each built-in means, as a catalogue. The English stands in the table of built-ins."""

from dsl.checker import builtins
from dsl.languages import translatable

_MEMBERS = [member for members in builtins.MEMBERS.values() for member in members.values()]
_MEANINGS = [
    *(name.meaning for name in builtins.NAMES.values()),
    *(member.meaning for member in _MEMBERS),
    *(function.meaning for function in (*builtins.FUNCTIONS, builtins.LEFTOVER)),
]

MEANINGS = {meaning: meaning for meaning in _MEANINGS}
OF_FUNCTION = "{usage}: {meaning}"

translatable(__name__)
