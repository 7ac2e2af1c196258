"""The checker: a parsed rulebook in; its faults, or its typed form under some settings, out."""

from collections.abc import Iterable
from contextlib import suppress

from dsl import syntax, typed

# Importing these registers their nodes with `infer` and `lower`.
from dsl.checker import choices, control, expressions, members, statements  # noqa: F401
from dsl.checker.book import Book
from dsl.checker.program import check_book
from dsl.diagnostics import Diagnostic, RulebookError, has_errors
from dsl.document import Document
from dsl.settings import Settings, SettingsError
from dsl.variants import (
    active_declarations,
    is_on,
    nested_declarations,
    settings_to_check,
    variants_never_on,
)


def check(document: Document) -> list[Diagnostic]:
    """Every fault of the rulebook, in any variant or example, once each and in file order."""
    tried = settings_to_check(document)
    everything = nested_declarations(document.tree.declarations)
    variants = [each for each, _ in everything if isinstance(each, syntax.Variant)]

    def mix(settings: Settings) -> tuple[bool, ...]:
        return tuple(is_on(variant, settings) for variant in variants)

    # Types depend on the variants alone, so one check serves every example that has the same mix.
    runs: dict[tuple[bool, ...], tuple[Settings, dict[int, int]]] = {}
    for settings in tried:
        runs.setdefault(mix(settings), (settings, {}))
    for example in document.outline.examples:
        with suppress(SettingsError):  # Either expected by the example, or already reported.
            settings = document.outline.settle_example(example)
            runs.setdefault(mix(settings), (settings, {}))[1][example.line] = settings.players

    # One slip may be worded differently under different variants. The first wording stands.
    faults: dict[object, Diagnostic] = {}
    for settings, examples in runs.values():
        book = Book(document, settings, active_declarations(document, settings))
        check_book(book, examples)
        for fault in sorted(book.diagnostics):
            faults.setdefault((fault.span, fault.code), fault)
    return sorted([*document.diagnostics, *variants_never_on(document, tried), *faults.values()])


def build(document: Document, settings: Settings, examples: Iterable[int] = ()) -> typed.Program:
    """The rulebook under `settings`, with the examples that start on the given lines.

    Raises RulebookError if it has an error under these settings.
    """
    book = Book(document, settings, active_declarations(document, settings))
    program = check_book(book, dict.fromkeys(examples, settings.players))
    faults = sorted([*document.diagnostics, *book.diagnostics])
    if program is None or has_errors(faults):
        raise RulebookError(faults, document.source.text, document.attachments)
    return program
