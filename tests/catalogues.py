"""Writes or updates the product's own gettext files: `python -m tests.catalogues LANG [MODULE…]`.

A changed text keeps its old translation, marked as fuzzy. A removed text loses its entry.
"""

import importlib
import sys
from pathlib import Path

import polib

from dsl.languages import language_named
from dsl.languages.catalogues import Catalogue, file_of, with_texts

ROOT = Path(__file__).parents[1]


def sources():
    """The path of each module of the product, by its name."""
    paths = sorted(path for top in ("dsl", "interpreter") for path in (ROOT / top).rglob("*.py"))
    return {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in paths}


def catalogues():
    marked = (name for name, path in sources().items() if b"\ntranslatable(" in path.read_bytes())
    modules = [importlib.import_module(name) for name in marked]
    assert all(isinstance(module, Catalogue) for module in modules)
    return modules


def texts_of(catalogue):
    """Each text, by its context."""
    found = {}
    with_texts(catalogue, found.setdefault)
    return found


def updated(catalogue, code):
    path, language = file_of(catalogue, code), language_named(code)
    old = {entry.msgctxt: entry for entry in polib.pofile(path)} if path.exists() else {}
    by_english = {entry.msgid: entry for entry in old.values()}
    count = language.form_count
    new = polib.POFile(wrapwidth=0)
    new.metadata = {
        "Language": code,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": language.plural_forms,
    }
    for context, text in texts_of(catalogue).items():
        msgid, plural = (text, "") if isinstance(text, str) else text.forms
        entry = polib.POEntry(msgctxt=context, msgid=msgid, msgid_plural=plural)
        if plural:
            entry.msgstr_plural = dict.fromkeys(range(count), "")
        was = old.get(context) or by_english.get(msgid)
        if was is not None and bool(was.msgid_plural) == bool(plural):
            entry.msgstr, entry.msgstr_plural = was.msgstr, was.msgstr_plural
            entry.tcomment = was.tcomment
            if was.fuzzy or (was.msgid, was.msgid_plural) != (msgid, plural):
                entry.flags = ["fuzzy"]
        new.append(entry)
    return new


def main(code, *wanted):
    for catalogue in catalogues():
        path = file_of(catalogue, code)
        if not wanted or path.stem in wanted:
            file = updated(catalogue, code)
            path.parent.mkdir(exist_ok=True)
            file.save(path)
            left = len(file) - len(file.translated_entries())
            print(f"{path.relative_to(ROOT)}: {left} of {len(file)} to translate")


if __name__ == "__main__":
    main(*sys.argv[1:])
