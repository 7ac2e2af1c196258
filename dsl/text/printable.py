"""Makes untrusted text safe to print in a terminal or a CI log."""

import re
import unicodedata

# Controls, separators and the marks that turn the direction of the text after them.
_UNSAFE_CATEGORIES = frozenset({"Cc", "Cs", "Zl", "Zp"})
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# GitHub and Azure obey `::error::`, `##[error]` and `##vso[…]` wherever a job prints them.
_CI_COMMAND = re.compile(r"(?<!\w):(?=:[A-Za-z][\w-]*(?:::|\s))|#(?=#(?:vso)?\[)")


def printable(text: str) -> str:
    """`text` with a visible stand-in for each character that could steer a terminal or a CI job."""
    if "::" in text or "##" in text:
        text = _CI_COMMAND.sub("\N{REPLACEMENT CHARACTER}", text)
    if text.isprintable():
        return text
    return "".join(_stand_in(character) for character in text)


def _stand_in(character: str) -> str:
    if character == "\t":
        return " "
    unsafe = unicodedata.category(character) in _UNSAFE_CATEGORIES or character in _DIRECTION_MARKS
    return "\N{REPLACEMENT CHARACTER}" if unsafe else character
