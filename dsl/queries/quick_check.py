"""Checks a rulebook under only the variants that hold one line.

A full check goes through every combination of variants. One is enough to answer a keystroke.
"""

from contextlib import suppress
from typing import NamedTuple

from dsl import syntax, typed
from dsl.checker.broken_examples import example_faults
from dsl.checker.context import CheckContext
from dsl.checker.program import check_program
from dsl.checker.variant_combinations import settings_with
from dsl.diagnostics.diagnostic import Diagnostic
from dsl.diagnostics.examples import merged
from dsl.document import Document
from dsl.settings.values import Settings, SettingsError
from dsl.settings.variants import nested_declarations
from dsl.text.span import Span


class Findings(NamedTuple):
    """The diagnostics of a quick check, and the declarations that it looked at.

    The `program` is sound only if there is no error, but even then it lists the cards and decks.
    """

    faults: list[Diagnostic]
    checked: list[Span]
    program: typed.Program | None = None


def check_near(document: Document, line: int) -> Findings:
    context, program = check_program(document, *_run_for(document, line))
    checked = [
        each.span
        for each in context.declarations
        if not isinstance(each, syntax.Example) or holds_line(each.span, line)
    ]
    unread = {each.line for each in document.outline.broken_examples}
    of_examples = (x for x in example_faults(context) if unread.isdisjoint(x.examples))
    faults = merged([*document.diagnostics, *context.diagnostics, *of_examples])
    return Findings(faults, checked, program)


def context_near(document: Document, line: int) -> CheckContext:
    """The context of a quick check, with an ExpressionInfo for each expression."""
    return check_program(document, *_run_for(document, line), for_editor=True)[0]


def holds_line(span: Span, line: int) -> bool:
    return not span.file and span.line <= line <= span.end_line


def _run_for(document: Document, line: int) -> tuple[Settings, dict[int, int]]:
    for example in document.outline.all_examples:
        if holds_line(example.node.span, line):
            with suppress(SettingsError):
                settings = document.outline.settle_example(example)
                return settings, {example.line: settings.players}
    path = tuple(
        each
        for each, _ in nested_declarations(document.tree.declarations)
        if isinstance(each, syntax.Variant) and holds_line(each.span, line)
    )
    return settings_with(document.outline, path), {}
