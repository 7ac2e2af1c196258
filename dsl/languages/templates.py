"""Fills translated templates, with the language's numbers, plurals, elisions and contractions."""

import re
from collections.abc import Mapping, Sequence, Sized
from string import Formatter
from typing import Any

from dsl.languages.language import ENGLISH, Language, current_language

_FORMATTER = Formatter()
_LAST_WORD = re.compile(r"(?<![\w’'-])[\w’]+(?= \Z)")


class Template(str):
    """A translated `str.format` template.

    `{count:partie|parties}` gives the plural form that goes with that field's number.
    """

    __slots__ = ()

    def format(self, *args: object, **kwargs: object) -> str:
        return _filled(self, args, kwargs)

    def format_map(self, mapping: Any) -> str:
        return _filled(self, (), mapping)


class Plural:
    """A template in each of its plural forms: `Plural("{count} game", "{count} games")`."""

    def __init__(self, *forms: str, language: Language = ENGLISH) -> None:
        self.forms = forms
        self.language = language

    def format(self, count: int, **fields: object) -> str:
        form = int(count != 1) if self.language is ENGLISH else self.language.form_for(count)
        return self.forms[form].format(count=count, **fields)


def formatted(value: object, spec: str = "") -> str:
    """As the built-in `format`, with a number spelt as the current language does."""
    text, language = format(value, spec), current_language()
    if language is ENGLISH or not isinstance(value, int | float):
        return text
    marks = {",": language.thousands_mark, ".": language.decimal_mark, "%": language.percent_sign}
    return "".join(marks.get(letter, letter) for letter in text)


def seamed(before: str, after: str) -> str:
    """Joins a template's words to the value after them: `de ` and `le talon` give `du talon`."""
    language = current_language()
    found = _LAST_WORD.search(before, max(0, len(before) - 20))
    if found is None or not after:
        return before + after
    word, (first, space, rest) = found[0].lower(), after.partition(" ")
    if joint := language.contractions.get(f"{word} {first}"):
        after = space + rest
    elif not (after[0].lower() in language.vowels and (joint := language.elisions.get(word))):
        return before + after
    return before[: found.start()] + (joint.capitalize() if found[0].istitle() else joint) + after


def _filled(template: str, args: Sequence[object], kwargs: Mapping[str, object]) -> str:
    text, position = "", 0
    for literal, name, spec, conversion in _FORMATTER.parse(template):
        text += literal
        if name is None:
            continue
        if not name:
            name, position = str(position), position + 1
        value = _FORMATTER.convert_field(_FORMATTER.get_field(name, args, kwargs)[0], conversion)
        if spec and "|" in spec:
            form = spec.split("|")[current_language().form_for(_number_in(value))]
            words = _filled(form, args, kwargs)
        else:
            words = formatted(value, _filled(spec, args, kwargs) if spec else "")
        text = seamed(text, words) if literal else text + words
    return text


def _number_in(value: object) -> int:
    """The whole number that a value stands for, even if it is already spelt, as `2 000` is."""
    if isinstance(value, int | float):
        return int(value)
    if isinstance(value, str):
        found = re.search(r"\d{1,9}", value.replace(current_language().thousands_mark, ""))
        if found is None:  # A `{points}` that has no value yet reads best as a plural.
            return 2 if value.startswith("{") else 1
        return int(found[0])
    return len(value) if isinstance(value, Sized) else 1
