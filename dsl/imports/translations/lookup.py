"""Gives a rulebook's texts and names in one language. What has no translation is only typeset."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

from dsl.imports.translations.messages import (
    Field,
    Key,
    Parts,
    form_key,
    name_key,
    spelt,
    text_key,
)
from dsl.languages import ENGLISH, Language, Template
from dsl.limits import MAX_TEXT_LENGTH
from dsl.text.printable import printable

SORTS = (
    *("card", "answer", "pattern", "trait", "zone", "track", "action", "phase", "event"),
    *("parameter", "column", "value", "category", "table", "ranking", "comparison"),
    *("option", "preset", "variant", "deck"),
)
"""The sorts of name, in the order in which they are tried for a name of no known sort."""

_NUMBERED = ("zone", "card")
"""`lane 2`, `map C2` and `Fire 14` are translated as `lane`, `map` and `Fire` are."""


class Translation:
    """The words of one rulebook in one language. All that it translates comes out printable."""

    def __init__(self, entries: Mapping[Key, Parts], language: Language = ENGLISH) -> None:
        self._entries = entries
        # A rulebook is read with plain apostrophes and spaces, so that its names always match.
        self._typeset = lru_cache(4096)(language.typeset)
        self._name = lru_cache(4096)(self._find_name)
        self._text = lru_cache(4096)(self._find_text)

    def __bool__(self) -> bool:
        return bool(self._entries)

    def name(self, name: str, *sorts: str) -> str:
        """A name of one of these SORTS. With none, it may be any name, or a plain text."""
        return (self._entries and self._name(name, sorts)) or self._typeset(name)

    def plain(self, text: str) -> str:
        """A text with no `{…}`. It has line breaks only if the original has some."""
        parts = self._text((text,)) if self._entries else None
        if parts is None:
            return self._typeset(text)
        if "\n" not in text:
            return _filled(parts, ()) or text
        return "\n".join(map(printable, str(parts[0]).split("\n")))

    def text(self, pieces: Sequence[str], values: Sequence[str]) -> str:
        """A text, with one of the `values` between each two of its `pieces`."""
        parts = self._text(tuple(pieces)) if self._entries else None
        if parts is not None and (filled := _filled(parts, values)) is not None:
            return filled
        first, *others = map(self._typeset, pieces)
        pairs = zip(values, others, strict=True)
        return first + "".join(value + piece for value, piece in pairs)

    def form(self, sort: str, form: str, name: str, *values: object) -> str | None:
        """A phrase that holds a name, such as the form `the` of a zone, if it has an entry."""
        parts = self._entries and self._entries.get(form_key(sort, form, name, len(values)))
        return _filled(parts, [str(value) for value in values]) if parts else None

    @cached_property
    def names_by_sort(self) -> dict[str, dict[str, str]]:
        """Each name that has a translation. The originals have spaces for `_`."""
        found: dict[str, dict[str, str]] = {}
        for sort, name, *form in self._entries:
            if sort in SORTS and not form:
                found.setdefault(sort, {})[name] = self.name(name, sort)
        return found

    @cached_property
    def names(self) -> dict[str, str]:
        by_sort = (self.names_by_sort.get(sort, {}) for sort in reversed(SORTS))
        return {name: shown for names in by_sort for name, shown in names.items()}

    def _find_name(self, name: str, sorts: tuple[str, ...]) -> str | None:
        if parts := self._first(name, sorts or SORTS):
            return _filled(parts, ())
        if not sorts and (parts := self._entries.get(text_key([name]))):
            return _filled(parts, ())
        stem, _, number = name.rpartition(" ")
        numbered = [sort for sort in _NUMBERED if sort in (sorts or SORTS)]
        if number[-1:].isdigit() and (parts := self._first(stem, numbered)):
            return f"{_filled(parts, ())} {printable(number)}"
        return None

    def _find_text(self, pieces: tuple[str, ...]) -> Parts | None:
        found = self._entries.get(text_key(pieces))
        return self._first(pieces[0], ("card", "deck")) if not found and len(pieces) == 1 else found

    def _first(self, name: str, sorts: Sequence[str]) -> Parts | None:
        _, key = name_key("", name)
        return next(filter(None, (self._entries.get((sort, key)) for sort in sorts)), None)


UNTRANSLATED = Translation({})


def _filled(parts: Parts, values: Sequence[str]) -> str | None:
    """None if it is too long: nested texts that each repeat a field would grow without end."""
    repeated = sum(len(values[x.position]) for x in parts if isinstance(x, Field) and not x.forms)
    if repeated > sum(map(len, values)) + MAX_TEXT_LENGTH:
        return None
    # Only numbers stand for the fields, so `format` can read nothing but the values.
    # Without a bar, the only form of some language would be taken for a format.
    barred = (
        x if isinstance(x, str) or not x.forms else Field(x.position, (*x.forms, "")) for x in parts
    )
    template = spelt(barred, [str(position) for position in range(len(values))])
    return Template(printable(template.replace("\n", " "))).format(*values)
