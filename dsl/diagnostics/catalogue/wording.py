"""The shape of an entry in the catalogue."""

from typing import Literal, NamedTuple

Severity = Literal["error", "warning"]

DID_YOU_MEAN = 'Did you mean "{name}"?'


class Wording(NamedTuple):
    """A message and a hint, as `str.format` templates over the details of a diagnostic."""

    message: str
    hint: str
    severity: Severity = "error"
