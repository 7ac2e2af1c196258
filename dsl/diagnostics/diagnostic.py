"""The Diagnostic record: how one is built from the catalogue, and shown as text or JSON."""

import os
from collections.abc import Iterable, Mapping
from functools import lru_cache

from attrs import evolve, field, frozen

from dsl.diagnostics.catalogue import card_lists as list_words
from dsl.diagnostics.catalogue import wording as words
from dsl.diagnostics.catalogue import wordings
from dsl.diagnostics.catalogue.wording import Severity
from dsl.languages import ENGLISH, speaking
from dsl.text.printable import printable
from dsl.text.span import BUNDLED, Span, column_letters, split_sheet

EXCERPT_WIDTH = 120
"""A longer line is shown only around the place of its fault."""


@frozen(order=True)
class Diagnostic:
    """An error or a warning about a rulebook. Diagnostics sort by file and place."""

    file: str
    span: Span = field(order=lambda span: (span.file, span))  # A workbook's sheets stay apart.
    severity: Severity
    code: str
    message: str
    hint: str
    suggestion: str | None = field(default=None, eq=False, order=False)
    """The word that the hint offers in place of the one at `span`."""
    examples: tuple[int, ...] = field(default=(), eq=False, order=False)
    """The first line of each example that it breaks. Such a fault is only a warning."""
    gist: str = field(default="", eq=False, order=False, repr=False)
    """The message from its untranslated template. Compare this, so that no translation matters."""

    def as_json(self) -> dict[str, str | int]:
        _, sheet = split_sheet(self.span.file)
        return {
            "file": self.file,
            **({} if sheet is None else {"sheet": sheet}),
            "line": self.span.line,
            "column": self.span.column,
            "end_line": self.span.end_line,
            "end_column": self.span.end_column,
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            "hint": self.hint,
        }

    def render(self, text: str = "") -> str:
        """The text for a terminal: message, line of `text` with the place marked, and hint."""
        place = f"{self.file}:{self.span.line}:{self.span.column}"
        heading = words.HEADINGS[self.severity]
        lines = [heading.format(place=place, message=self.message, code=self.code)]
        lines += excerpt(text, self.span)
        if self.hint:
            lines.append(f"  {self.hint}")
        return "\n".join(printable(line) for line in lines)


class RulebookError(Exception):
    """A rulebook that cannot be read or built. `text` is its text, if it has any."""

    def __init__(
        self,
        diagnostics: Iterable[Diagnostic],
        text: str = "",
        attachments: Mapping[str, str] | None = None,
    ) -> None:
        self.diagnostics = tuple(diagnostics)
        self.text = text
        self.attachments = dict(attachments or {})
        super().__init__(self.diagnostics, text, self.attachments)

    def __str__(self) -> str:
        texts = {"": self.text, **self.attachments}
        return "\n\n".join(each.render(texts.get(each.span.file, "")) for each in self.diagnostics)


def diagnose(
    file: str, span: Span, key: str, /, *, suggestion: str | None = None, **details: object
) -> Diagnostic:
    """Builds a diagnostic by key. A `suggestion` opens the hint with "Did you mean…?"."""
    wording = wordings()[key]
    message, hint = wording.worded(**details)
    if suggestion is not None:
        hint = f"{words.DID_YOU_MEAN.format(name=suggestion)} {hint}".rstrip()
    code = key.partition(".")[0]
    with speaking(ENGLISH.code):
        gist = with_cell(span, wordings()[key].worded(**details)[0])
    path, placed = file_on_disk(span, file), with_cell(span, message)
    return Diagnostic(path, span, wording.severity, code, placed, hint, suggestion, gist=gist)


def with_cell(span: Span, message: str) -> str:
    """Opens a message about a card list with the sheet and the cell, as far as they are known."""
    if span.cell is not None:
        return f"{_cell_place(span.file, *span.cell)} {message}"
    _, sheet = split_sheet(span.file)
    return (
        message if sheet is None else f"{list_words.IN_WHOLE_SHEET.format(sheet=sheet)} {message}"
    )


def _cell_place(file: str, row: int, column: int) -> str:
    _, sheet = split_sheet(file)
    return (list_words.IN_CELL if sheet is None else list_words.IN_SHEET).format(
        sheet=sheet, row=row, column=column_letters(column)
    )


def file_of(span: Span, rulebook: str) -> str:
    """The path of the file that holds `span`, given the path of the rulebook."""
    if span.file.startswith(BUNDLED):
        return span.file
    return os.path.join(os.path.dirname(rulebook), span.file) if span.file else rulebook


def file_on_disk(span: Span, rulebook: str) -> str:
    """As `file_of`, but a sheet gives its workbook, which an editor or a CI service can open."""
    return file_of(evolve(span, file=split_sheet(span.file)[0]), rulebook)


def has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(diagnostic.severity == "error" for diagnostic in diagnostics)


@lru_cache(4)
def lines_of(text: str) -> tuple[str, ...]:
    """The lines of a text. Cached, since a long file may have as many errors as lines."""
    return tuple(text.split("\n"))


def excerpt(text: str, span: Span) -> list[str]:
    """The first line of `span`, numbered, above a row of carets. Nothing if the line is blank."""
    lines = lines_of(text)
    if span.line > len(lines) or not lines[span.line - 1].strip():
        return []
    line = printable(lines[span.line - 1].rstrip())
    start = span.column - 1
    end = span.end_column - 1 if span.end_line == span.line else len(line)
    if len(line) > EXCERPT_WIDTH:
        left = max(0, start - EXCERPT_WIDTH // 2)
        right = left + EXCERPT_WIDTH
        opening, closing = "…" * (left > 0), "…" * (right < len(line))
        line = opening + line[left:right] + closing
        start, end = start - left + len(opening), min(end, right) - left + len(opening)
    margin = " " * len(str(span.line))
    carets = " " * _width(line[:start].ljust(start)) + "^" * max(1, _width(line[start:end]))
    return [f"  {span.line} | {line}", f"  {margin} | {carets}"]


def _width(text: str) -> int:
    """How many cells of a terminal `text` fills."""
    from rich.cells import cell_len  # Only a faulty rulebook pays for this import.

    return cell_len(text)
