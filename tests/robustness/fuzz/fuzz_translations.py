"""`.po` files with odd translations or damaged, through `check`, `translate` and the lookup."""

from functools import cache

import polib

import dsl
from dsl.diagnostics.diagnostic import has_errors
from dsl.diagnostics.faults import SourceFault
from dsl.imports.text_files import decode
from dsl.imports.translations import TranslationFiles
from dsl.imports.translations.reading import lines_in, read_po
from dsl.languages import language_named, speaking
from dsl.text.printable import printable
from dsl.translating.checking import translation_faults
from dsl.translating.entries import entries_of
from dsl.translating.updating import updated
from tests.robustness.fuzz.mutations import ODDITIES, chances, spoil_word, spoilt
from tests.robustness.fuzz.target import Target
from tests.support.translations import MARKET

STAGES = ("unreadable", "broken", "faulty", "sound")
FIELDS = (
    *("{", "}", "{{", "}}", "{}", "{0}", "{me}", "{me.__class__}", "{me!r}", "{me:>9}", "{me:|}"),
    *("{count:a|b}", "{count:{count}|b}", "{card:::x::|!}", "{player[0]}", "de ", "\\", '"', "\n"),
)
WORDS = (*FIELDS, "msgid", "msgstr", "msgctxt", "msgid_plural", "msgstr[0]", "#~", "#|", "fuzzy")
LINES = (
    "#, fuzzy",
    "#~",
    "#~ x",
    '#~| msgid "a"',
    '#| "a"',
    "#|",
    'msgid ""',
    'msgstr[1] "a"',
    "#.",
)
FRENCH = language_named("fr")


@cache
def _game():
    document = dsl.parse(dsl.Source("market.rules", MARKET))
    return document, entries_of(document), updated(document, FRENCH, "", "").text


def structured(chance):
    file = polib.pofile(_game()[2], wrapwidth=chance.choice((0, 20, 79)))
    file[:] = chance.sample(list(file), 12)
    for entry in file:
        entry.msgstr, odds = f"l’é {entry.msgid}", chance.random()
        if odds < 0.08:
            entry.msgstr += chance.choice((*FIELDS, *ODDITIES))
        elif odds < 0.12:
            entry.msgid = spoil_word(entry.msgid, chance, FIELDS)
        entry.fuzzy, entry.obsolete = chance.random() < 0.02, chance.random() < 0.05
    return str(file).encode(errors="replace")


def mutated(chance):
    return spoilt(structured(chance).decode(), chance, WORDS, LINES)


def _read_through(source, entries):
    """All that a reader could be shown."""
    words, shown = TranslationFiles(source).in_language(FRENCH), []
    with speaking("fr"):
        for sort, *key in entries:
            if not sort:
                shown.append(words.text(key, ["{0}", "le 2", "A"][: len(key) - 1]))
            elif len(key) == 1:
                shown.append(words.name(key[0], sort))
            else:
                shown.append(words.form(sort, key[1], key[0], *"1A"[: int(key[2])]) or "")
    return shown


def attempt(data, _folder):
    document, entries, _ = _game()
    try:
        text, _ = decode("market.fr.po", data)
    except dsl.RulebookError:
        return "unreadable"
    faults = translation_faults(dsl.Source("market.fr.po", text), FRENCH, "market.rules", entries)
    assert all(fault.render("\n".join(lines_in(text))).encode() for fault in faults)
    source = dsl.Source("market.rules", "", translations={"fr": text})
    shown = _read_through(source, entries)
    assert all(each == printable(each) for each in shown)
    carried = dsl.Source("market.rules", "", translations=TranslationFiles(source).carried)
    assert _read_through(carried, entries) == shown, "a save's copy reads as the file did"
    try:
        new = updated(document, FRENCH, text, "").text
    except SourceFault:
        assert has_errors(faults)
        return "broken"
    old, kept = ({entry.msgstr for entry in read_po(x, "")[0] if entry.msgstr} for x in (text, new))
    assert {x for x in old if "{" not in x} <= kept, "none is lost"
    assert updated(document, FRENCH, new, "").text == new, "a second update changes nothing"
    return "faulty" if faults else "sound"


TARGETS = [
    Target("translations: structured", chances.map(structured), attempt, STAGES, 1),
    Target("translations: mutated", chances.map(mutated), attempt, STAGES, 2),
]
