"""Finds the `.po` files of a rulebook and of all that it brings in, when they are first needed."""

import os
import posixpath
from collections import ChainMap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path

from dsl.diagnostics.diagnostic import RulebookError
from dsl.diagnostics.faults import SourceFault
from dsl.imports.attachments import bundled_folder, path_inside
from dsl.imports.text_files import read
from dsl.imports.translations.lookup import UNTRANSLATED, Translation
from dsl.imports.translations.messages import Key, Parts, WrongText, key_of, read_translation
from dsl.imports.translations.reading import read_po
from dsl.languages import Language, current_language, installed_languages, language_named
from dsl.limits import MAX_TRANSLATION_BYTES
from dsl.text.source import Source
from dsl.text.span import BUNDLED, NOWHERE

MAX_CACHED = 16

_Usable = dict[Key, tuple[Parts, str]]
"""The first sound entry for each key: its parts, and its lines without their comments."""


def translation_name(rules: str, code: str) -> str:
    """`parts/combat.fr.po`, for `parts/combat.rules`."""
    stem = rules[: -len(".rules")] if rules.lower().endswith(".rules") else rules
    return f"{stem}.{code}.po"


def translation_paths(rules: Path) -> list[Path]:
    """Where the translations of a rules file would lie, in the order of the languages."""
    return [rules.with_name(translation_name(rules.name, code)) for code in installed_languages()]


def read_translation_file(folder: Path, name: str) -> Source | None:
    """None if there is none. Raises RulebookError, or SourceFault for a link out of the folder."""
    if not os.path.lexists(folder / name):
        return None
    return read(path_inside(folder, name, NOWHERE), MAX_TRANSLATION_BYTES)


class TranslationFiles:
    """The translations of one rulebook. A file or an entry with a fault counts as missing.

    A rulebook's own entries come before those of its parts. The bundled ones come last, and are
    always read from this installation, so that a stored game gains the languages added since.
    """

    def __init__(self, source: Source, imported: Iterable[str] = ()) -> None:
        self._source = source
        files = [*imported][::-1]
        self._bundled = [x.partition("/")[2] for x in files if x.startswith(f"{BUNDLED}/")]
        own = (file for file in files if not file.startswith(f"{BUNDLED}/"))
        self.rules = [os.path.basename(source.name), *own]
        """The rulebook, and the parts and base games in its folder."""
        self._read: dict[str, Translation] = {}

    def in_language(self, language: Language) -> Translation:
        code = language.code
        if code not in self._read:
            # A saved game and a copy of a bundled rulebook go by its file's name.
            namesakes = (posixpath.join(folder, self.rules[0]) for folder in ("", "classics"))
            bundled = _texts(bundled_folder(), [*namesakes, *self._bundled], code)
            usable = _usable([*self._own_texts(code), *bundled], code)
            entries = {key: parts for key, (parts, _) in usable.items()}
            has_effect = entries or language.typography
            self._read[code] = Translation(entries, language) if has_effect else UNTRANSLATED
        return self._read[code]

    def worded(self, pieces: Sequence[str], values: Sequence[str]) -> str:
        """A text in the current language. Any of its values may be a name."""
        words = self.in_language(current_language())
        return words.text(pieces, [words.name(value) for value in values])

    @cached_property
    def carried(self) -> dict[str, str]:
        """By language, the text of one `.po` file with all that the installation does not have."""
        texts = {}
        for code in installed_languages():
            if usable := _usable(self._own_texts(code), code):
                texts[code] = "".join(written for _, written in usable.values())
        return texts

    def on_disk(self) -> list[str]:
        """The names of the files that there may be in the rulebook's folder."""
        return [translation_name(x, code) for x in self.rules for code in installed_languages()]

    def _own_texts(self, code: str) -> list[str]:
        carried, folder = self._source.translations, self._source.folder
        if carried is not None:
            return [carried[code]] if code in carried else []
        if folder is None or folder.is_relative_to(bundled_folder()):
            return []
        return list(_texts(folder, self.rules, code))


def _texts(folder: Path, rules: Iterable[str], code: str) -> Iterator[str]:
    for each in rules:
        with suppress(RulebookError, SourceFault):
            if found := read_translation_file(folder, translation_name(each, code)):
                yield found.typed


def _usable(texts: Iterable[str], code: str) -> _Usable:
    """An earlier text's entries come before a later one's."""
    return dict(ChainMap(*(_usable_in(text, code) for text in texts)))


@lru_cache(MAX_CACHED)
def _usable_in(text: str, code: str) -> _Usable:
    usable: _Usable = {}
    with suppress(SourceFault):
        entries, _ = read_po(text, "")
        for entry in entries.translated_entries():
            key = key_of(entry.msgctxt, entry.msgid)
            if key is not None and key not in usable and entry.msgstr.strip():
                with suppress(WrongText):
                    parts = read_translation(entry.msgid, entry.msgstr, language_named(code))
                    usable[key] = parts, _written(entry.msgctxt, entry.msgid, entry.msgstr)
    return usable


def _written(*texts: str | None) -> str:
    from polib import escape

    fields = zip(("msgctxt", "msgid", "msgstr"), texts, strict=True)
    return "".join(f'{keyword} "{escape(text)}"\n' for keyword, text in fields if text)
