"""Reads and checks a rulebook's text by name or path, without loading the engine."""

import re
from pathlib import Path

from attrs import evolve

import dsl
from dsl.diagnostics.diagnostic import has_errors
from dsl.imports.attachments import file_holding
from interpreter.api.bundled_rulebooks import locate

_EXAMPLE = re.compile(r"^example .*\n(?:(?: .*)?\n)*", re.MULTILINE)


def read_document(rulebook: str) -> dsl.Document:
    """Parses a rulebook, whatever its faults. Raises RulebookError if the file cannot be read."""
    return dsl.parse(dsl.read(locate(rulebook)))


def skim_bundled(path: Path) -> dsl.Document:
    """A bundled rulebook for a listing. Its examples, half of its text, are not parsed."""
    source = dsl.read(path)
    # Blank lines stand for them, so that every span still fits the source.
    rules = _EXAMPLE.sub(lambda example: "\n" * example[0].count("\n"), source.text)
    return evolve(dsl.parse(evolve(source, text=rules)), source=source)


def read_valid_document(rulebook: str) -> dsl.Document:
    """Parses a rulebook. Raises RulebookError, with all its faults, if a line cannot be read."""
    return require_readable(read_document(rulebook))


def require_readable(document: dsl.Document) -> dsl.Document:
    if has_errors(document.diagnostics):
        require_no_errors(document)
    return document


def require_no_errors(document: dsl.Document) -> None:
    """Checks the whole rulebook. Raises RulebookError, with all its faults, if one is an error."""
    if has_errors(found := dsl.check(document, lint=False)):
        raise document.error(found)


def source_files(document: dsl.Document, path: Path) -> list[Path]:
    """The rulebook's `path`, and the paths of the files that it imports and of its translations."""
    names = [*map(file_holding, document.attachments), *document.translations.on_disk()]
    return [path, *(path.parent / name for name in names)]
