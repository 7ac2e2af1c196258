"""A stretch of a rulebook's text."""

from attrs import field, frozen


@frozen(order=True)
class Span:
    """Lines and columns count characters from 1. `end_column` is one past the last character.

    `file` is empty in the rulebook itself, or else names one of the files that it brings in.
    """

    line: int
    column: int
    end_line: int
    end_column: int
    file: str = ""
    cell: tuple[int, int] | None = field(default=None, eq=False, order=False, repr=False)
    """In a spreadsheet or a CSV file, the row and the column, from 1."""

    @property
    def is_written(self) -> bool:
        """False for NOWHERE, in any file."""
        return self.end_column > 1


BUNDLED = "(bundled)"
"""The folder, in a Span's `file`, of the rulebooks and parts that come with Cardwright."""

NOWHERE = Span(1, 1, 1, 1)
"""The place of what the language supplies by itself, such as the built-in events."""


def between(first: Span, last: Span) -> Span:
    return Span(first.line, first.column, last.end_line, last.end_column, first.file)


def end_of(span: Span) -> Span:
    return Span(span.end_line, span.end_column, span.end_line, span.end_column, span.file)
