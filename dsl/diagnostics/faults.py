"""How parsing reports errors: raised to abandon a piece of text, or noted to carry on."""

import re
from typing import Any

from attrs import evolve

from dsl.diagnostics.diagnostic import Diagnostic, diagnose
from dsl.diagnostics.examples import of_example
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
        self.of_examples: list[Diagnostic] = []
        self.broken_examples: dict[Span, Broken] = {}
        self._examples: dict[tuple[str, int], Broken] = {}

    def expect_example(self, text: str, span: Span) -> None:
        """Says where an example stands. A fault on its lines will then break only the example."""
        whole = Broken("example", frozenset(_WORD.findall(text)), span=span)
        self._examples |= {(span.file, n): whole for n in range(span.line, span.end_line + 1)}

    def example_at(self, span: Span) -> Broken | None:
        """The example that holds all of `span`, as it would stand if it were broken."""
        example = self._examples.get((span.file, span.line))
        return example if example and span.end_line <= example.span.end_line else None

    def faults_like(self, span: Span) -> list[Diagnostic]:
        """The faults so far of examples, if `span` is in one, or else of the rules."""
        return self.of_examples if self.example_at(span) else self.diagnostics

    def add(self, fault: SourceFault) -> None:
        found = fault.diagnostic(self.file)
        example = self.example_at(fault.span)
        if example is None or found.severity != "error":
            self.diagnostics.append(found)
            return
        if example.span.file:  # The examples of other files are never brought in.
            self.of_examples.append(evolve(found, severity="warning"))
        else:
            self.of_examples.append(of_example(found, example.span.line))
            self.broken_examples[example.span] = example

    def doubt(self, fault: SourceFault) -> bool:
        """Reports what can mean two things, and says whether that was an error.

        In a stored rulebook, which nobody can edit any more, it is only a warning.
        """
        found = fault.diagnostic(self.file)
        self.diagnostics.append(evolve(found, severity="warning") if self.is_stored else found)
        return not self.is_stored

    def give_up(self, text: str, span: Span, keyword: str = "") -> Broken:
        """Marks `text` as unread, so that what it may have declared is not reported missing."""
        broken = Broken(keyword, frozenset(_WORD.findall(text)), span=span)
        if self.example_at(span) is None:  # An example declares nothing.
            self.broken.append(broken)
        return broken

    def note(self, key: str, span: Span, /, **details: str | int | None) -> None:
        self.add(SourceFault(key, span, **details))
