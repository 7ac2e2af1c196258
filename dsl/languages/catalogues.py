"""Makes a module of English texts a catalogue, whose constants are read in the current language.

The French of `catalogue/play.py` is the gettext file `catalogue/fr/play.po`. An entry's context is
the name of its constant, and then its keys: `PHRASES.moved`.
"""

import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from dsl.languages.language import ENGLISH, current_language, language_named
from dsl.languages.templates import Plural, Template

Text = str | Plural


class Catalogue(ModuleType):
    def __getattribute__(self, name: str) -> Any:
        language = current_language()
        if language is ENGLISH or not name.isupper():
            return super().__getattribute__(name)
        texts = _translated(self, language.code)
        return texts[name] if name in texts else super().__getattribute__(name)


def translatable(name: str) -> None:
    """The last line of a catalogue module: `translatable(__name__)`."""
    sys.modules[name].__class__ = Catalogue


def file_of(catalogue: ModuleType, code: str) -> Path:
    source = Path(catalogue.__file__ or "")
    return source.parent / code / f"{source.stem}.po"


def with_texts(catalogue: ModuleType, change: Callable[[str, Text], Text]) -> dict[str, Any]:
    """The catalogue's constants, with `change(context, text)` in place of each text in them.

    A named tuple may list, in `TEXTS`, which of its fields are texts.
    """

    def changed(context: str, value: Any) -> Any:
        match value:
            case Plural() | str():
                return change(context, value) if value else value
            case dict():
                return {key: changed(f"{context}.{key}", each) for key, each in value.items()}
            case tuple() if hasattr(value, "_fields"):
                named: Any = value
                fields = getattr(named, "TEXTS", named._fields)
                texts = {
                    name: changed(f"{context}.{name}", getattr(named, name)) for name in fields
                }
                return named._replace(**texts)
            case tuple():
                return tuple(changed(f"{context}.{n}", each) for n, each in enumerate(value))
        return value

    names = (name for name in vars(catalogue) if name.isupper() and not name.startswith("_"))
    return {name: changed(name, vars(catalogue)[name]) for name in names}


@cache
def _translated(catalogue: ModuleType, code: str) -> dict[str, Any]:
    """A text with no translation, or with one of an older English, stays in English."""
    import polib

    path = file_of(catalogue, code)
    entries = polib.pofile(path, encoding="utf-8").translated_entries() if path.exists() else []
    by_text = {(entry.msgctxt, entry.msgid): entry for entry in entries}

    def translate(context: str, text: Text) -> Text:
        entry = by_text.get((context, text if isinstance(text, str) else text.forms[0]))
        if entry is None:
            return text
        if isinstance(text, str):
            return Template(entry.msgstr) if "{" in entry.msgstr else entry.msgstr
        forms = (Template(form) for _, form in sorted(entry.msgstr_plural.items()))
        return Plural(*forms, language=language_named(code))

    return with_texts(catalogue, translate)
