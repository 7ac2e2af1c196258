"""Follows `settle`, which writes an answer into each text that had its ruling in braces."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from polib import POEntry

from dsl.diagnostics.catalogue import translations as words
from dsl.imports.translations.messages import (
    Field,
    Parts,
    WrongText,
    interleaved,
    read_translation,
    spelt,
    split,
)
from dsl.languages import ENGLISH, Language, speaking
from dsl.languages.templates import seamed


def with_answers(
    entries: Sequence[POEntry], answers: Mapping[str, str], language: Language
) -> Iterator[POEntry]:
    """A copy of each translated text that reads one of the settings, with the answer written in."""
    names = {x.msgid: x.msgstr for x in entries if x.msgctxt == "answer" and x.translated()}
    originals = {name: answer.replace("_", " ") for name, answer in answers.items()}
    with speaking(language.code):
        names = {"yes": words.VALUES["yes"], "no": words.VALUES["no"]} | names
    shown = {name: names.get(original, original) for name, original in originals.items()}
    for entry in (each for each in entries if each.translated() and not each.msgctxt):
        with suppress(WrongText):
            pieces, labels = split(entry.msgid)
            if not answers.keys().isdisjoint(labels):
                original = interleaved(pieces, map(Field, range(len(labels))))
                parts = read_translation(entry.msgid, entry.msgstr, language)
                with speaking(ENGLISH.code):  # The original gets no elision.
                    msgid = _filled_in(original, labels, originals, language)
                with speaking(language.code):
                    msgstr = _filled_in(parts, labels, shown, language)
                yield POEntry(msgid=msgid, msgstr=msgstr, tcomment=entry.tcomment)


def _filled_in(
    parts: Parts, labels: Sequence[str], values: Mapping[str, str], language: Language
) -> str:
    text = ""
    for part in parts:
        value = None if isinstance(part, str) else values.get(labels[part.position])
        if isinstance(part, str) or value is None:
            text += spelt([part], labels)
            continue
        if part.forms:
            value = part.forms[language.form_for(int(value) if value.isdecimal() else 1)]
        text = seamed(text, spelt([value], ()))
    return text
