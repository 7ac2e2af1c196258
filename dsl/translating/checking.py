"""Finds the faults of a `.po` file: broken lines, wrong `{…}` and stale entries."""

import os
from collections.abc import Iterator, Mapping
from itertools import islice
from textwrap import shorten

from polib import POEntry

from dsl.diagnostics.diagnostic import Diagnostic
from dsl.diagnostics.faults import SourceFault
from dsl.imports.text_files import encoding_warnings
from dsl.imports.translations.messages import (
    Field,
    Key,
    WrongText,
    key_of,
    read_translation,
    split,
)
from dsl.imports.translations.reading import line_span, lines_in, read_po
from dsl.languages import Language
from dsl.limits import MAX_FAULTS
from dsl.text.source import Source
from dsl.text.span import Span
from dsl.translating.entries import Entry

QUOTED_LENGTH = 60


def translation_faults(
    file: Source, language: Language, rulebook: str, entries: Mapping[Key, Entry] | None
) -> list[Diagnostic]:
    """`rulebook` is the path of the rules beside the file. Without `entries`, none is stale."""
    name = os.path.basename(file.name)
    try:
        faults = _Checker(file.typed, name, language, rulebook, entries).faults()
        found = [fault.diagnostic(rulebook) for fault in islice(faults, MAX_FAULTS)]
    except SourceFault as fault:
        found = [fault.diagnostic(rulebook)]
    return sorted([*encoding_warnings(file, rulebook, name), *found])


class _Checker:
    def __init__(
        self,
        text: str,
        name: str,
        language: Language,
        rulebook: str,
        entries: Mapping[Key, Entry] | None,
    ) -> None:
        self._written, _ = read_po(text, name)
        self._lines, self._name = lines_in(text), name
        self._language, self._rulebook, self._entries = language, rulebook, entries

    def faults(self) -> Iterator[SourceFault]:
        first_lines: dict[Key, int] = {}
        for each in self._written:
            if each.obsolete or not (each.msgstr.strip() or any(each.msgstr_plural.values())):
                continue
            key, span = key_of(each.msgctxt, each.msgid), self._line(each, "msgid")
            text = shorten(each.msgid[: 2 * QUOTED_LENGTH], QUOTED_LENGTH, placeholder="…")
            is_gone = self._entries is not None and key not in self._entries
            if key is None or is_gone or each.msgid_plural:
                details = {"rulebook": self._rulebook, "language": self._language.code}
                yield SourceFault("stale-translation", span, text=text, **details)
            elif each.fuzzy:
                yield SourceFault("stale-translation.fuzzy", span, text=text)
            elif first_lines.setdefault(key, span.line) != span.line:
                yield SourceFault("stale-translation.twice", span, text=text, line=first_lines[key])
            else:
                yield from self._field_faults(each, (self._entries or {}).get(key))

    def _field_faults(self, written: POEntry, entry: Entry | None) -> Iterator[SourceFault]:
        span = self._line(written, "msgstr")
        try:
            parts = read_translation(written.msgid, written.msgstr, self._language)
        except WrongText as wrong:
            yield SourceFault(wrong.key, span, **wrong.details)
            return
        labels = split(written.msgid)[1]
        used = {labels[part.position] for part in parts if isinstance(part, Field)}
        for position, label in enumerate(labels):
            if entry is not None and label not in used and position not in entry.optional:
                yield SourceFault("incomplete-translation", span, field=f"{{{label}}}")
                return

    def _line(self, written: POEntry, keyword: str) -> Span:
        """polib gives only an entry's first line, and 0 if the file opens with it."""
        numbers = range(written.linenum or 1, len(self._lines) + 1)
        found = (n for n in numbers if self._lines[n - 1].lstrip().startswith(keyword))
        return line_span(self._lines, next(found, numbers[0]), self._name)
