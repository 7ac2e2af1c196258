"""Labels in, a numbered list out; and a typed line in, what it means out."""

import re
import unicodedata
from collections.abc import Sequence

from interpreter.catalogue import terminal as words
from interpreter.players.terminal.screen import Screen, Style
from interpreter.publish.text.layout import in_columns

MAX_IN_ONE_COLUMN = 8
_NUMBER = re.compile("-?[0-9]{1,12}")


class BadAnswer(Exception):
    """`str()` tells the player what to do instead."""


class Menu:
    """Choices are numbered from 1, except that a person who is asked for a number just types it."""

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

    def exactly(self, typed: str) -> int | None:
        """The choice with that number or that whole label."""
        labels = self._labels
        if not typed:
            return 0 if len(labels) == 1 else None
        if self._is_numbered and _NUMBER.fullmatch(number := typed.removesuffix(".")):
            return int(number) - 1 if 1 <= int(number) <= len(labels) else None
        if typed in labels:
            return labels.index(typed)
        same = [at for at, label in enumerate(labels) if plain(label) == plain(typed)]
        return same[0] if len(same) == 1 else None

    def roughly(self, typed: str, refused: Sequence[tuple[str, str]] = ()) -> int:
        """The one choice whose label starts so. `refused` pairs other labels with their reasons.

        Raises BadAnswer if there is none.
        """
        labels = [*self._labels, *(label for label, _ in refused)]
        wanted = "" if _NUMBER.fullmatch(typed) and self._is_numbered else plain(typed)
        fitting = [at for at, label in enumerate(labels) if wanted and plain(label) == wanted]
        if not fitting and not _NUMBER.fullmatch(typed):
            fitting = [at for at, each in enumerate(labels) if _starts(plain(each), wanted)]
        if not fitting:
            problem = words.NOT_A_CHOICE.format(typed=typed[:60]) if typed else ""
            raise BadAnswer(f"{problem} {self._advice()}".lstrip())
        if len(fitting) > 1:
            meant = ", ".join(labels[at] for at in fitting)
            raise BadAnswer(words.SEVERAL_FIT.format(typed=typed, labels=meant))
        if fitting[0] >= len(self._labels):
            label, reason = refused[fitting[0] - len(self._labels)]
            raise BadAnswer(words.REFUSED.format(label=label, reason=reason))
        return fitting[0]

    def _advice(self) -> str:
        if not self._is_numbered:
            return words.PICK_A_VALUE
        count = len(self._labels)
        return words.PICK_THE_ONE if count == 1 else words.PICK_A_NUMBER.format(count=count)


def plain(text: str) -> str:
    """As it may be typed: without capitals, accents, quotes or spare spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("_", " ").replace("’", "'"))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).strip('"').split())


def command_in(typed: str) -> str | None:
    word = words.ALIASES.get(plain(typed), plain(typed))
    return word if word in words.COMMANDS else None


def pick_from(screen: Screen, prompt: str, labels: Sequence[str]) -> str | None:
    """Asks until it gets one of the labels. None if the player leaves."""
    menu = Menu(screen, labels)
    menu.show(prompt)
    while (typed := screen.read(words.PROMPT)) is not None:
        if (index := menu.exactly(typed)) is not None:
            return labels[index]
        if (command := command_in(typed)) == words.QUIT:
            break
        if command == words.HELP:
            screen.paragraph(words.ABOUT_ANSWERS)
            continue
        try:
            return labels[menu.roughly(typed)]
        except BadAnswer as bad:
            screen.paragraph(str(bad), Style.WARNING)
    return None


def _starts(label: str, wanted: str) -> bool:
    """Whether the label, from any of its words on, starts with what was typed."""
    return bool(wanted) and f" {wanted}" in f" {label}"
