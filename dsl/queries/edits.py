"""Text edits to a rulebook: respelling a name, and the quick fix for a diagnostic."""

from collections.abc import Iterable
from typing import NamedTuple

from dsl.diagnostics.diagnostic import Diagnostic
from dsl.document import Document
from dsl.parsing.tokens import QUOTES, scan
from dsl.text.span import Span
from dsl.text.spelling import spelling


class TextEdit(NamedTuple):
    """A replacement of `span`, which lies within one line, by `text`."""

    span: Span
    text: str


def apply(text: str, edits: Iterable[TextEdit]) -> str:
    lines = text.split("\n")
    for span, new in sorted(edits, reverse=True):
        line = lines[span.line - 1]
        lines[span.line - 1] = line[: span.column - 1] + new + line[span.end_column - 1 :]
    return "\n".join(lines)


def is_word(text: str) -> bool:
    tokens = scan(text, 1).tokens
    return len(tokens) == 1 and tokens[0].is_word and tokens[0].text == text


def respelt(document: Document, span: Span, name: str) -> TextEdit:
    """An edit that writes `name` like the name at `span`: in quotes, in a cell, or bare."""
    line = document.line_at(span)
    old = line[span.column - 1 : span.end_column - 1]
    if old[:1] in QUOTES:
        return TextEdit(span, old[0] + name.replace("_", " ") + old[-1])
    if line.lstrip().startswith("|"):
        return TextEdit(span, f'"{name}"' if "," in name or "|" in name else name)
    return TextEdit(span, spelling(name) if is_word(spelling(name)) else f'"{name}"')


def quick_fix(document: Document, fault: Diagnostic) -> TextEdit | None:
    """The edit that a diagnostic's "Did you mean…?" proposes."""
    span, meant = fault.span, fault.suggestion
    if meant is None or span.file or span.end_line != span.line:
        return None
    return respelt(document, span, meant)
