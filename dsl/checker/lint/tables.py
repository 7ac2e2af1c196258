"""Warns of the columns of a rulebook's own tables that would be misread in silence."""

from collections.abc import Iterator

from dsl.diagnostics.diagnostic import Diagnostic, diagnose
from dsl.document import Document
from dsl.imports.card_lists.doubtful_columns import doubtful_columns
from dsl.settings.variants import nested_declarations


def misread_columns(document: Document) -> Iterator[Diagnostic]:
    nested = [each for each, _ in nested_declarations(document.tree.declarations)]
    for sort, span, heading, word, suggestion in doubtful_columns(nested, of_files=False):
        if not span.file:
            key, file = f"misread-column.{sort}", document.source.name
            yield diagnose(file, span, key, heading=heading, word=word, suggestion=suggestion)
