"""Brings a `.po` file into line with its rulebook, and loses nothing that a translator wrote."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from difflib import SequenceMatcher
from typing import NamedTuple

from polib import POEntry, POFile

from dsl.diagnostics.catalogue import translations as words
from dsl.document import Document
from dsl.imports.translations.messages import (
    Key,
    WrongText,
    key_of,
    read_translation,
    spelt,
    split,
)
from dsl.imports.translations.reading import read_po
from dsl.languages import Language
from dsl.text.printable import printable
from dsl.text.span import split_sheet
from dsl.translating.answers import with_answers
from dsl.translating.entries import Entry, entries_of

LEAST_LIKENESS = 0.6
MAX_COMPARISONS = 50_000
"""Past that many pairs of an old and a new text, the old ones left only become obsolete."""
COMPARED_LENGTH = 150


class Update(NamedTuple):
    """The file's new text. Each of its `entries` is `translated`, `fuzzy` or empty."""

    text: str
    entries: int
    translated: int
    fuzzy: int
    obsolete: int


def updated(
    document: Document,
    language: Language,
    earlier: str,
    file: str,
    settled: Mapping[str, str] | None = None,
) -> Update:
    """Updates the text of a file, which may be empty. Raises SourceFault if it is broken.

    `settled` has the answers that have just been written into the rulebook's texts.
    """
    old, last_comment = read_po(earlier, file)
    wanted, rulebook = entries_of(document), printable(os.path.basename(document.source.name))
    missing = wanted.keys() - {key_of(x.msgctxt, x.msgid) for x in old if x.translated()}
    old += [x for x in with_answers(old, settled or {}, language) if key_of("", x.msgid) in missing]
    kept: dict[Key, POEntry] = {}
    left: list[POEntry] = []
    for each in sorted(old, key=lambda x: (not x.msgstr, bool(x.obsolete), x.fuzzy)):
        key = key_of(each.msgctxt, each.msgid)
        if key in wanted and key not in kept and not each.msgid_plural:
            kept[key] = _relabelled(each, wanted[key].original, language)
        elif each.msgstr or each.tcomment or any(each.msgstr_plural.values()):
            left.append(each)
    # The entries of a part are in its own file, unless this one overrides them.
    wanted = {key: entry for key, entry in wanted.items() if not entry.file or key in kept}
    for key, each in _alike([x for x in wanted if x not in kept], left, wanted):
        kept[key], each.flags = each, list(dict.fromkeys(["fuzzy", *each.flags]))
        each.previous_msgctxt, each.previous_msgid = each.msgctxt, each.msgid

    new = POFile(wrapwidth=0)
    opening = old.header or words.HEADER.format(file=rulebook)
    new.header = "\n".join(filter(None, (opening, last_comment)))
    new.metadata = old.metadata | {
        "Language": language.code,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": language.plural_forms,
    }
    new.extend(_placed(kept.get(key, POEntry()), wanted[key], rulebook) for key in wanted)
    counts = len(new), len(new.translated_entries()), len(new.fuzzy_entries())
    reused = set(map(id, kept.values()))
    for each in left:
        if id(each) not in reused:
            each.obsolete, each.previous_msgctxt, each.previous_msgid = True, None, None
            new.append(each)
    text = str(new).replace("\n", "\r\n") if "\r\n" in earlier else str(new)
    return Update(text, *counts, len(new) - counts[0])


def _placed(written: POEntry, entry: Entry, rulebook: str) -> POEntry:
    file, sheet = split_sheet(entry.span.file)
    written.msgctxt = entry.context  # type: ignore[assignment]  # polib's stubs lack None.
    written.msgid, written.obsolete = entry.original, False
    written.comment = "\n".join(map(printable, entry.comment.split("\n")))
    line = "" if sheet is not None else str(entry.span.line)
    written.occurrences = [(printable(file) or rulebook, line)]
    return written


def _relabelled(written: POEntry, original: str, language: Language) -> POEntry:
    """Where only what stands in braces has changed, the translation follows it."""
    labels = split(original)[1]
    if labels != split(written.msgid)[1] and written.msgstr:
        with suppress(WrongText):
            parts = read_translation(written.msgid, written.msgstr, language)
            written.msgstr = spelt(parts, labels)
    return written


def _alike(
    missing: list[Key], left: list[POEntry], wanted: dict[Key, Entry]
) -> Iterator[tuple[Key, POEntry]]:
    """Pairs each translation that has just lost its original with the most similar new one."""
    free: dict[Key, dict[Key, str]] = {}
    for key in missing:
        free.setdefault(_sort(key), {})[key] = _compared(key)
    pairs, budget = [], MAX_COMPARISONS
    for number, each in enumerate(left):
        lost = key_of(each.msgctxt, each.msgid)
        if lost is None or lost in wanted or each.obsolete or not each.msgstr:
            continue
        candidates = free.get(_sort(lost), {})
        if (budget := budget - len(candidates)) < 0:
            break
        matcher = SequenceMatcher(None, "", _compared(lost), autojunk=False)
        for key, text in candidates.items():
            matcher.set_seq1(text)
            if matcher.quick_ratio() >= LEAST_LIKENESS:
                budget -= len(text) // 10
                pairs.append((-matcher.ratio(), number, key))
    taken: set[Key | int] = set()
    for unlikeness, number, key in sorted(pairs):
        if -unlikeness >= LEAST_LIKENESS and taken.isdisjoint((number, key)):
            taken |= {number, key}
            yield key, left[number]


def _sort(key: Key) -> Key:
    """Only a text is like a text, and only the same form of the same sort is like a form."""
    return (key[0], *key[2:3]) if key[0] else ()


def _compared(key: Key) -> str:
    return (key[1] if key[0] else "…".join(key[1:]))[:COMPARED_LENGTH]
