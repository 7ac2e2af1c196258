"""`translate`, and the part of `check` that reads translations. Nothing here loads the engine."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from attrs import evolve, frozen

import dsl
from dsl.diagnostics.catalogue.limits import stated
from dsl.diagnostics.diagnostic import diagnose, has_errors
from dsl.diagnostics.faults import SourceFault
from dsl.imports.translations import translation_name, translation_paths
from dsl.imports.translations.files import read_translation_file
from dsl.imports.translations.reading import lines_in, read_po
from dsl.languages import Language, installed_languages, language_named
from dsl.limits import MAX_TRANSLATION_BYTES
from dsl.text.span import NOWHERE
from dsl.translating.checking import translation_faults
from dsl.translating.entries import entries_of
from dsl.translating.updating import Update, updated
from interpreter.api.documents import require_no_errors
from interpreter.api.readers import lacks_heading


@frozen
class UpdatedFile:
    path: Path
    update: Update
    is_changed: bool


def updated_files(path: Path, language: Language) -> list[UpdatedFile]:
    """The new translations of a rulebook and of its own parts. Raises RulebookError.

    The rules must have no error, since the texts of a broken line would become obsolete.
    """
    game = _parsed(os.fspath(path))
    if not lacks_heading(game.source):
        require_no_errors(game)
    elif has_errors(game.diagnostics):
        raise game.error(game.diagnostics)
    files = [_updated_file(_rules_of(game, name), language) for name in game.translations.rules]
    return [files[0], *(x for x in files[1:] if x.update.entries or x.update.obsolete)]


def settled_files(original: Path, path: Path, answers: Mapping[str, str]) -> list[UpdatedFile]:
    """The translations of `original`, for its rules as they have been settled in `path`.

    One that cannot be read is left for `check` to report.
    """
    files = []
    pairs = zip(translation_paths(original), translation_paths(path), strict=True)
    for code, (earlier, own) in zip(installed_languages(), pairs, strict=True):
        if os.path.lexists(start := own if os.path.lexists(own) else earlier):
            with suppress(dsl.RulebookError):
                rules = _parsed(os.fspath(path))
                files.append(_updated_file(rules, language_named(code), start, answers))
    return [file for file in files if file.is_changed]


def _updated_file(
    rules: dsl.Document,
    language: Language,
    start: Path | None = None,
    settled: Mapping[str, str] | None = None,
) -> UpdatedFile:
    path = Path(translation_name(rules.source.name, language.code))
    found = _read(start or path)
    earlier = found.typed if found else ""
    try:
        update = updated(rules, language, earlier, path.name, settled)
    except SourceFault as fault:
        text = "\n".join(lines_in(earlier))
        raise dsl.RulebookError([fault.diagnostic(str(path))], "", {path.name: text}) from None
    try:
        if len(update.text.encode()) > MAX_TRANSLATION_BYTES:
            raise SourceFault("bad-translation.large", NOWHERE, limit=stated(MAX_TRANSLATION_BYTES))
        read_po(update.text, "")
    except SourceFault as fault:  # It could never be read back.
        fault.span = NOWHERE
        raise dsl.RulebookError([fault.diagnostic(str(path))]) from None
    is_same = found is not None and found.encoding.startswith("utf-8") and update.text == earlier
    return UpdatedFile(path, update, not (is_same and path.exists()))


def checked_translations(
    game: dsl.Document, is_sound: bool
) -> Iterator[tuple[dsl.Diagnostic, str]]:
    """Each fault in the translations of a rulebook and of its own parts, with its file's text.

    Only where the rules are sound can an entry be told to be stale.
    """
    for name in game.translations.rules:
        rules, entries = os.path.join(os.path.dirname(game.source.name), name), None
        for code in installed_languages():
            try:
                file = _read(Path(translation_name(rules, code)))
            except dsl.RulebookError as error:
                yield from ((each, "") for each in error.diagnostics)
                continue
            if file is not None:
                if is_sound and entries is None:
                    entries = entries_of(_rules_of(game, name))
                text = "\n".join(lines_in(file.typed))
                faults = translation_faults(file, language_named(code), rules, entries)
                yield from ((each, text) for each in faults)


def _read(path: Path) -> dsl.Source | None:
    """Raises RulebookError."""
    try:
        return read_translation_file(path.parent, path.name)
    except SourceFault as fault:
        refusal = diagnose(str(path), NOWHERE, fault.key, name=path.name)
        raise dsl.RulebookError([refusal]) from None
    except dsl.RulebookError as error:
        raise dsl.RulebookError(evolve(x, file=str(path)) for x in error.diagnostics) from None


def _rules_of(game: dsl.Document, name: str) -> dsl.Document:
    """A part is read alone, since a game leaves out whatever it replaces."""
    if name == game.translations.rules[0]:
        return game
    return _parsed(os.path.join(os.path.dirname(game.source.name), name))


def _parsed(path: str) -> dsl.Document:
    source = dsl.read(path)
    return dsl.parse(source, as_part=lacks_heading(source))
