"""The shape of an entry in the catalogue."""

from typing import Literal, NamedTuple

Severity = Literal["error", "warning"]

DID_YOU_MEAN = 'Did you mean "{name}"?'


class Wording(NamedTuple):
    """`message` and `hint` are `str.format` templates over a diagnostic's details."""

    message: str
    hint: str
    severity: Severity = "error"
