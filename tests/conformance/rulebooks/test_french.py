"""The four original games and the parts are wholly in French, and so is every game's blurb."""

import re

import polib
import pytest

import dsl
from dsl.imports.translations.messages import key_of
from dsl.translating.entries import entries_of
from tests.support.manual_pages import DOCS, ROOT

RULEBOOKS = ROOT / "rulebooks"
ORIGINALS = sorted(RULEBOOKS.glob("*.rules"))
PARTS = sorted(RULEBOOKS.glob("parts/*.rules"))


def translated(rules):
    """The keys of the entries that are neither empty, fuzzy nor set aside."""
    file = polib.pofile(rules.with_suffix(".fr.po"))
    return {key_of(entry.msgctxt, entry.msgid) for entry in file.translated_entries()}


@pytest.mark.parametrize("rules", [*ORIGINALS, *PARTS], ids=lambda path: path.stem)
def test_no_entry_is_missing_empty_fuzzy_or_stale(rules):
    entries = entries_of(dsl.parse(dsl.read(rules)))
    wanted = {key for key, entry in entries.items() if not entry.file}
    assert translated(rules) == wanted, f"Run: cardwright translate {rules} fr"


def test_the_title_and_description_of_each_classic_are_translated():
    for rules in RULEBOOKS.glob("classics/*.rules"):
        [opening] = re.findall(r'(?m)^game .*\n(?:  ".*\n)+', rules.read_text("utf-8"))
        wanted = {key_of(None, text) for text in re.findall(r'"(.*)"', opening)}
        assert wanted - translated(rules) == set(), rules.name


@pytest.mark.parametrize("rules", ORIGINALS, ids=lambda path: path.stem)
def test_an_authors_page_asks_each_open_question(rules):
    page = (DOCS / "fr" / f"{rules.stem}.md").read_text("utf-8")
    asked = re.findall(r"`(\w+)`", page.partition("## Les questions ouvertes")[2])
    assert sorted(asked) == sorted(re.findall(r"(?m)^ *ruling (\w+)", rules.read_text("utf-8")))
