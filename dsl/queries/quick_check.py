"""A rulebook and one of its lines in; out, a check under the variants that hold that line.

A full check goes through every mix of variants. One mix is enough to answer a keystroke.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from dsl import syntax
from dsl.checker.context import CheckContext
from dsl.checker.program import check_book
from dsl.checker.variant_combinations import settings_with
from dsl.diagnostics.diagnostic import Diagnostic
from dsl.document import Document
from dsl.settings.values import Settings, SettingsError
from dsl.settings.variants import active_declarations, nested_declarations
from dsl.text.span import Span


class Findings(NamedTuple):
    """`checked` are the declarations that were looked at. Others may have faults of their own."""

    faults: list[Diagnostic]
    checked: list[Span]


def check_near(document: Document, line: int) -> Findings:
    book = checked_book(document, *_run_for(document, line))
    checked = [
        each.span
        for each in book.declarations
        if not isinstance(each, syntax.Example) or holds_line(each.span, line)
    ]
    return Findings(sorted([*document.diagnostics, *book.diagnostics]), checked)


def book_near(document: Document, line: int) -> CheckContext:
    """With its readings."""
    return checked_book(document, *_run_for(document, line), with_readings=True)


def checked_book(
    document: Document, settings: Settings, examples: Mapping[int, int], with_readings: bool = False
) -> CheckContext:
    declarations = active_declarations(document, settings)
    book = CheckContext(document, settings, declarations, readings=[] if with_readings else None)
    check_book(book, examples)
    return book


def holds_line(span: Span, line: int) -> bool:
    return not span.file and span.line <= line <= span.end_line


def _run_for(document: Document, line: int) -> tuple[Settings, dict[int, int]]:
    for example in document.outline.examples:
        if holds_line(example.node.span, line):
            with suppress(SettingsError):
                settings = document.outline.settle_example(example)
                return settings, {example.line: settings.players}
    nest = tuple(
        each
        for each, _ in nested_declarations(document.tree.declarations)
        if isinstance(each, syntax.Variant) and holds_line(each.span, line)
    )
    return settings_with(document.outline, nest), {}
