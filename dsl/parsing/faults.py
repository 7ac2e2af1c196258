"""How the steps of parsing tell of a fault: raised to give up a line, or noted to go on."""

from typing import Any

from dsl.diagnostics import Diagnostic, diagnose
from dsl.span import Span


class Fault(Exception):
    """A catalogue key, its place and its details."""

    def __init__(self, key: str, span: Span, /, **details: str | int | None) -> None:
        super().__init__(key, span)
        self.key = key
        self.span = span
        self.details = details

    def diagnostic(self, file: str) -> Diagnostic:
        details: dict[str, Any] = self.details
        return diagnose(file, self.span, self.key, **details)


class Report:
    """The diagnostics of one file."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.diagnostics: list[Diagnostic] = []

    def add(self, fault: Fault) -> None:
        self.diagnostics.append(fault.diagnostic(self.file))

    def note(self, key: str, span: Span, /, **details: str | int | None) -> None:
        self.add(Fault(key, span, **details))


def between(first: Span, last: Span) -> Span:
    return Span(first.line, first.column, last.end_line, last.end_column)


def end_of(span: Span) -> Span:
    return Span(span.end_line, span.end_column, span.end_line, span.end_column)
