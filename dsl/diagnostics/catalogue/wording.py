"""The shape of an entry in the catalogue, and the words that all diagnostics share."""

from typing import Literal, NamedTuple

from dsl.diagnostics.catalogue.limits import stated
from dsl.languages import translatable
from dsl.limits import Limit

Severity = Literal["error", "warning"]

DID_YOU_MEAN = 'Did you mean "{name}"?'
QUOTED = '"{text}"'
HEADINGS = {
    "error": "{place}: error: {message} [{code}]",
    "warning": "{place}: warning: {message} [{code}]",
}


class Wording(NamedTuple):
    """A message and a hint, as `str.format` templates over the details of a diagnostic.

    With a `limit`, `{limit}` in either is the sentence that states it.
    """

    message: str
    hint: str
    severity: Severity = "error"
    limit: Limit | None = None

    def worded(self, /, *args: object, **details: object) -> tuple[str, str]:
        """The message and the hint, filled in."""
        if self.limit is not None:
            details["limit"] = stated(self.limit)
        return self.message.format(*args, **details), self.hint.format(*args, **details)


Wording.TEXTS = ("message", "hint")  # type: ignore[attr-defined]

translatable(__name__)
