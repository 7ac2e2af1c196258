"""Shows a numbered menu of choices, and interprets what the player types."""

import re
import unicodedata
from collections.abc import Sequence

from dsl.languages import ENGLISH, speaking
from interpreter.catalogue import terminal as words
from interpreter.players.terminal.screen import Screen, Style
from interpreter.publish.text.layout import in_columns

MAX_IN_ONE_COLUMN = 8
PROMPT = "> "
UNDO, HELP, QUIT, SUGGEST = "undo", "help", "quit", "suggest"
_NUMBER = re.compile("-?[0-9]{1,12}")


class BadAnswer(Exception):
    """A typed line that fits no choice. `str()` tells the player what to do instead."""


class Menu:
    """A list of choices, numbered from 1. A person who is asked for a number just types it."""

    def __init__(self, screen: Screen, labels: Sequence[str]) -> None:
        self._screen = screen
        self._labels = labels
        self._is_numbered = not (screen.is_interactive and all(map(_NUMBER.fullmatch, labels)))

    def named(self, index: int) -> str:
        """A choice with what to type for it."""
        label = self._labels[index]
        return words.NUMBERED.format(label=label, number=index + 1) if self._is_numbered else label

    def show(self, prompt: str) -> None:
        screen, items = self._screen, list(self._labels)
        if self._is_numbered:
            digits = len(str(len(items)))
            items = [f"{number:>{digits}}. {label}" for number, label in enumerate(items, 1)]
        if screen.is_interactive and (len(items) > MAX_IN_ONE_COLUMN or not self._is_numbered):
            items = in_columns(items, screen.width - 2)
        screen.line()
        screen.paragraph(prompt, Style.QUESTION)
        for item in items:
            screen.line(f"  {item}")

    def exact_match(self, typed: str) -> int | None:
        """The choice with that number or that whole label."""
        labels = self._labels
        if not typed:
            return 0 if len(labels) == 1 else None
        if self._is_numbered and _NUMBER.fullmatch(number := typed.removesuffix(".")):
            return int(number) - 1 if 1 <= int(number) <= len(labels) else None
        if typed in labels:
            return labels.index(typed)
        same = [at for at, label in enumerate(labels) if normalised(label) == normalised(typed)]
        return same[0] if len(same) == 1 else None

    def prefix_match(self, typed: str, refused: Sequence[tuple[str, str]] = ()) -> int:
        """The one choice whose label starts so. `refused` pairs other labels with their reasons.

        Raises BadAnswer if there is none.
        """
        labels = [*self._labels, *(label for label, _ in refused)]
        wanted = "" if _NUMBER.fullmatch(typed) and self._is_numbered else normalised(typed)
        fitting = [at for at, label in enumerate(labels) if wanted and normalised(label) == wanted]
        if not fitting and not _NUMBER.fullmatch(typed):
            fitting = [at for at, each in enumerate(labels) if _starts(normalised(each), wanted)]
        if not fitting:
            problem = words.NOT_A_CHOICE.format(typed=typed[:60]) if typed else ""
            raise BadAnswer(f"{problem} {self._hint()}".lstrip())
        if len(fitting) > 1:
            meant = ", ".join(labels[at] for at in fitting)
            raise BadAnswer(words.SEVERAL_FIT.format(typed=typed, labels=meant))
        if fitting[0] >= len(self._labels):
            label, reason = refused[fitting[0] - len(self._labels)]
            raise BadAnswer(words.REFUSED.format(label=label, reason=reason))
        return fitting[0]

    def _hint(self) -> str:
        if not self._is_numbered:
            return words.PICK_A_VALUE
        count = len(self._labels)
        return words.PICK_THE_ONE if count == 1 else words.PICK_A_NUMBER.format(count=count)


def normalised(text: str) -> str:
    """Normalises typed text: no capitals, accents, quotes or spare spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("_", " ").replace("’", "'"))
    return " ".join(
        "".join(c for c in letters if not unicodedata.combining(c)).strip('"«»').split()
    )


def command_in(typed: str) -> str | None:
    """The English words work in any language, so that a script of answers does."""
    own = words.TYPED
    with speaking(ENGLISH.code):
        listed = [*own.items(), *words.TYPED.items()]
    return next(
        (key for key, each in listed if normalised(typed) in normalised(each).split()), None
    )


def command_help() -> list[tuple[str, str]]:
    return [(words.TYPED[key].split()[0], text) for key, text in words.COMMANDS.items()]


def pick_from(screen: Screen, prompt: str, labels: Sequence[str]) -> str | None:
    """Asks until it gets one of the labels. None if the player leaves."""
    menu = Menu(screen, labels)
    menu.show(prompt)
    while (typed := screen.read(PROMPT)) is not None:
        if (index := menu.exact_match(typed)) is not None:
            return labels[index]
        if (command := command_in(typed)) == QUIT:
            break
        if command == HELP:
            screen.paragraph(words.ABOUT_ANSWERS)
            continue
        try:
            return labels[menu.prefix_match(typed)]
        except BadAnswer as bad:
            screen.paragraph(str(bad), Style.WARNING)
    return None


def _starts(label: str, wanted: str) -> bool:
    """Whether the label, from any of its words on, starts with what was typed."""
    return bool(wanted) and f" {wanted}" in f" {label}"
