"""Finds the language of a command line, and has click speak it."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

import click

from dsl.languages import installed_languages, language_code, language_named
from dsl.text.joining import joined
from interpreter.catalogue import usage as words

_GIVEN = "cardwright.language"


def asked_language(arguments: Sequence[str]) -> str | None:
    """The last `--lang`, if it is installed. Help and usage errors come before click reads it."""
    typed = [*takewhile(lambda word: word != "--", arguments), ""]
    asked = None
    for word, following in pairwise(typed):
        flag, equals, value = word.partition("=")
        if flag == "--lang":
            asked = language_code(value if equals else following)
    return asked


def check_language(context: click.Context, _flag: click.Parameter, typed: str | None) -> None:
    if typed is None:
        return
    if language_code(typed) is None:
        raise click.BadParameter(words.UNKNOWN_LANGUAGE.format(typed=typed, known=_known("and")))
    context.meta[_GIVEN] = language_code(typed)


def given_language() -> str | None:
    """The running command's `--lang`, which overrides the language of a browser or an editor."""
    code: str | None = click.get_current_context().meta.get(_GIVEN)
    return code


def flag_help() -> str:
    return words.LANG_FLAG.format(known=_known("or"))


def _known(conjunction: str) -> str:
    named = (f"{code} ({language_named(code).name})" for code in installed_languages())
    return joined(named, conjunction)


def translate_click() -> None:
    """click asks `gettext` for its words, which knows one language for the whole process."""

    def gettext(text: str) -> str:
        return words.CLICK.get(text, text)

    def ngettext(one: str, several: str, count: int) -> str:
        return gettext(one if count == 1 else several)

    for module in (click.core, click.exceptions, click.formatting, click.parser, click.types):
        vars(module).update(_=gettext, ngettext=ngettext)
