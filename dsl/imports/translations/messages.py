"""What an entry of a `.po` file translates, and the `{…}` fields in its two texts.

An entry with no context is a text. The context of a name is its sort, such as `zone`, and that of
a form of a name is `zone hand: the`.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple, TypeAlias

from dsl.diagnostics.catalogue.limits import stated
from dsl.languages import Language
from dsl.limits import MAX_TEXT_LENGTH
from dsl.text.printable import printable
from dsl.text.source import clean

Key: TypeAlias = tuple[str, ...]
"""A sort, which is empty for a text, and then the text's pieces, the name, or the form."""

_FIELD = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_SPACES = re.compile(r"\s+")


class Field(NamedTuple):
    """The original's field at `position`. With `forms`, the word that agrees with its number."""

    position: int
    forms: tuple[str, ...] = ()


Parts: TypeAlias = tuple[str | Field, ...]


class WrongText(Exception):
    """A translation that cannot be used. `key` is that of the diagnostic."""

    def __init__(self, key: str, **details: str | int) -> None:
        self.key, self.details = key, details


def comparable(text: str) -> str:
    """Without the differences of spacing and typography that do not make it another text."""
    return _SPACES.sub(" ", printable(clean(text).replace("\n", " ")))


def text_key(pieces: Iterable[str]) -> Key:
    return "", *map(comparable, pieces)


def name_key(sort: str, name: str) -> Key:
    return sort, comparable(name).replace("_", " ")


def form_key(sort: str, form: str, name: str, fields: int) -> Key:
    return *name_key(sort, name), form, str(fields)


def form_context(sort: str, form: str, name: str) -> str:
    return f"{sort} {name}: {form}"


def key_of(context: str | None, original: str) -> Key | None:
    """None if the original is none that `translate` could have written."""
    try:
        pieces, labels = split(original)
    except WrongText:
        return None
    if not original:
        return None
    if not context:
        return text_key(pieces)
    sort, _, rest = context.partition(" ")
    name, _, form = rest.rpartition(": ")
    if rest:
        return form_key(sort, form, name, len(labels))
    return None if labels else name_key(sort, pieces[0])


def split(text: str) -> tuple[list[str], list[str]]:
    """The pieces of a text, and what the braces between them hold. Raises WrongText."""
    pieces: list[list[str]] = [[]]
    fields, start = [], 0
    for found in _FIELD.finditer(text):
        pieces[-1].append(text[start : found.start()])
        start = found.end()
        if found[1] is not None:
            fields.append(found[1])
            pieces.append([])
        elif len(found[0]) == 2:
            pieces[-1].append(found[0][0])
        else:
            raise WrongText("bad-translation.brace")
    pieces[-1].append(text[start:])
    return ["".join(each) for each in pieces], fields


def spelt(parts: Iterable[str | Field], labels: Sequence[str]) -> str:
    """A text as it stands in a file, with these labels for the original's fields."""
    return "".join(
        part.replace("{", "{{").replace("}", "}}")
        if isinstance(part, str)
        else f"{{{labels[part.position]}{':' * bool(part.forms)}{'|'.join(part.forms)}}}"
        for part in parts
    )


def interleaved(pieces: Sequence[str], fields: Iterable[Field]) -> Parts:
    return tuple(x for x in chain.from_iterable(zip_longest(pieces, fields)) if x is not None)


def read_translation(original: str, translation: str, language: Language) -> Parts:
    """Raises WrongText, above all for a field that the original lacks."""
    if len(translation) > MAX_TEXT_LENGTH:
        raise WrongText("bad-translation.large", limit=stated(MAX_TEXT_LENGTH))
    positions: dict[str, list[int]] = {}
    for position, label in enumerate(split(original)[1]):
        positions.setdefault(comparable(label).strip(), []).append(position)
    pieces, written = split(translation)
    fields, uses = [], Counter[str]()
    for each in written:
        label, colon, words = each.partition(":")
        label, forms = comparable(label).strip(), tuple(words.split("|")) if colon else ()
        if label not in positions:
            known = ", ".join(f"{{{name}}}" for name in positions)
            key = "bad-translation.field" if known else "bad-translation.no-fields"
            raise WrongText(key, field=f"{{{label}}}", known=known)
        if colon and len(forms) != language.form_count:
            details = {"field": f"{{{each}}}", "name": label}
            raise WrongText("bad-translation.forms", count=language.form_count, **details)
        # Two fields that are written alike may have different values, so each keeps its turn.
        fields.append(Field(positions[label][min(uses[label], len(positions[label]) - 1)], forms))
        uses[label] += not forms
    return interleaved(pieces, fields)
