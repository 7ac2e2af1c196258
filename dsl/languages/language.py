"""A language's conventions, and which language is in use.

Each language but English has a file in this folder, such as `fr.toml`.
"""

import locale
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, TypeVar

Result = TypeVar("Result")

FOLDER = Path(__file__).parent


class Language(NamedTuple):
    code: str
    name: str
    plural_forms: str = "nplurals=2; plural=n != 1;"
    """As in the header of a gettext file."""
    thousands_mark: str = ","
    decimal_mark: str = "."
    percent_sign: str = "%"
    vowels: str = ""
    elisions: Mapping[str, str] = {}
    """What a word becomes before a value that opens with one of the `vowels`."""
    contractions: Mapping[str, str] = {}
    """What a word and the first word of the value after it become."""
    typography: Mapping[str, str] = {}
    """Regular expressions, each with its replacement."""

    @property
    def form_count(self) -> int:
        return int(self.plural_forms.partition("=")[2].partition(";")[0])

    def form_for(self, count: int) -> int:
        """The index of the plural form that goes with `count`."""
        return _plural_rule(self.plural_forms)(abs(count))

    def typeset(self, text: str) -> str:
        """A plainly typed text, with this language's apostrophes and no-break spaces."""
        for pattern, replacement in self.typography.items():
            text = re.sub(pattern, replacement, text)
        return text


ENGLISH = Language("en", "English")

_current = ContextVar("language", default=ENGLISH)
current_language = _current.get


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Words everything in this language, until the block ends. Other threads keep their own."""
    token = _current.set(language_named(code))
    try:
        yield
    finally:
        _current.reset(token)


def in_this_language(function: Callable[..., Result]) -> Callable[..., Result]:
    """`function`, to be called on another thread, or pickled, and still speak as we do now."""
    return partial(_call_speaking, current_language().code, function)


def _call_speaking(code: str, function: Callable[..., Result], /, *args: object) -> Result:
    with speaking(code):
        return function(*args)


def in_every_language(word: Callable[[], Result]) -> tuple[Result, ...]:
    """What `word` gives in each language, by which to know a file that was written in any."""
    found = []
    for code in installed_languages():
        with speaking(code):
            found.append(word())
    return tuple(found)


@cache
def installed_languages() -> tuple[str, ...]:
    return (ENGLISH.code, *sorted(path.stem for path in FOLDER.glob("*.toml")))


@cache
def language_named(code: str) -> Language:
    if code == ENGLISH.code:
        return ENGLISH
    if code not in installed_languages():
        raise ValueError(f"There is no language {code!r}. The choices are {installed_languages()}.")
    import tomllib

    return Language(code, **tomllib.loads((FOLDER / f"{code}.toml").read_text("utf-8")))


def language_code(name: str) -> str | None:
    """The installed language that `name` stands for. `fr-CA` and `fr_FR.UTF-8` are `fr`."""
    code = re.split(r"[-_.@]", name.strip().lower())[0]
    return code if code in installed_languages() else None


def best_language(wanted: Iterable[str]) -> str:
    """The first of these that is installed, or else English."""
    return next(filter(None, map(language_code, wanted)), ENGLISH.code)


def system_language() -> str:
    """The language of the user's system, from the variables that gettext reads."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if wanted := os.environ.get(variable):
            return best_language(wanted.split(":"))
    return best_language([locale.normalize((locale.getlocale()[0] or "").partition("_")[0])])


@cache
def _plural_rule(plural_forms: str) -> Callable[[int], int]:
    import gettext

    return gettext.c2py(plural_forms.partition("plural=")[2].rstrip("; "))
