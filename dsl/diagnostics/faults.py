"""How parsing reports errors: raised to abandon a piece of text, or noted to carry on."""

import re
from typing import Any

from attrs import evolve

from dsl.diagnostics.diagnostic import Diagnostic, diagnose
from dsl.syntax import Broken
from dsl.text.span import Span

_WORD = re.compile(r"(?:\w|\b'\b|[\u0300-\u1dff])+")  # With the marks that `\w` leaves out.


class SourceFault(Exception):
    """An error in a source file, not yet worded: a catalogue key, a span and details."""

    def __init__(self, key: str, span: Span, /, **details: str | int | None) -> None:
        super().__init__(key, span)
        self.key = key
        self.span = span
        self.details = details

    def diagnostic(self, file: str) -> Diagnostic:
        details: dict[str, Any] = self.details
        return diagnose(file, self.span, self.key, **details)


class FaultReport:
    """The diagnostics of one rulebook, and the parts of it that could not be read."""

    def __init__(self, file: str, is_stored: bool = False) -> None:
        self.file, self.is_stored = file, is_stored
        self.diagnostics: list[Diagnostic] = []
        self.broken: list[Broken] = []

    def add(self, fault: SourceFault) -> None:
        self.diagnostics.append(fault.diagnostic(self.file))

    def doubt(self, fault: SourceFault) -> bool:
        """Reports what can mean two things, and says whether that was an error.

        In a stored rulebook, which nobody can edit any more, it is only a warning.
        """
        found = fault.diagnostic(self.file)
        self.diagnostics.append(evolve(found, severity="warning") if self.is_stored else found)
        return not self.is_stored

    def give_up(self, text: str, span: Span, keyword: str = "") -> Broken:
        """Marks `text` as unread, so that what it may have declared is not reported missing."""
        self.broken.append(Broken(keyword, frozenset(_WORD.findall(text)), span=span))
        return self.broken[-1]

    def note(self, key: str, span: Span, /, **details: str | int | None) -> None:
        self.add(SourceFault(key, span, **details))
