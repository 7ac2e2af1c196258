"""Writes styled lines to a terminal or a pipe, and reads typed lines."""

import codecs
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum
from textwrap import wrap

import click
from rich.cells import cell_len, set_cell_size

from dsl.text.printable import printable
from interpreter.publish.text.layout import screen_width

_CLEAR_WITH_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


class Style(Enum):
    PLAIN = "plain"
    STRONG = "strong"
    FAINT = "faint"
    QUESTION = "question"
    WARNING = "warning"


def _styled(text: str, style: Style) -> str:
    colour = {Style.QUESTION: "cyan", Style.WARNING: "yellow"}.get(style)
    is_bold = style in (Style.STRONG, Style.QUESTION)
    return click.style(text, colour, bold=is_bold or None, dim=style is Style.FAINT or None)


class Screen:
    def __init__(self, plain: bool = False) -> None:
        self._is_terminal = sys.stdout.isatty()
        self._has_styles = (
            self._is_terminal
            and not os.environ.get("NO_COLOR")
            and os.environ.get("TERM") != "dumb"
        )
        self.is_interactive = self._is_terminal and sys.stdin.isatty()
        self.allows_fullscreen = (
            self.is_interactive
            and not plain
            and os.environ.get("TERM") != "dumb"
            and codecs.lookup(sys.stdout.encoding).name == "utf-8"
        )
        """Whether a full-screen player may take over. It draws and reads only UTF-8."""
        if self.is_interactive:
            with suppress(ImportError):  # Windows edits a line by itself.
                import readline  # noqa: F401  Once imported, it gives `input` its arrow keys.

    @property
    def width(self) -> int:
        return screen_width()

    def line(self, text: str = "", style: Style = Style.PLAIN) -> None:
        if self._has_styles and style is not Style.PLAIN:
            click.echo(_styled(printable(text), style), sys.stdout)
        else:
            print(printable(text))

    def paragraph(self, text: str, style: Style = Style.PLAIN) -> None:
        """Prints text, wrapped in a terminal. A pipe gets one line, so it can be searched."""
        if not self._is_terminal:
            self.line(text, style)
            return
        for line in wrap(text, self.width, subsequent_indent="  "):
            self.line(line, style)

    def heading(self, title: str) -> None:
        self.line()
        self.line(f"── {title} " + "─" * (self.width - cell_len(title) - 4), Style.STRONG)

    @contextmanager
    def status(self, text: str) -> Iterator[None]:
        """Shows a status line during a wait, and then erases it."""
        if not (self.is_interactive and self._has_styles):
            yield
            return
        shown = set_cell_size(printable(text), self.width - 1)
        click.echo(_styled(shown, Style.FAINT), sys.stdout, nl=False)
        try:
            yield
        finally:
            click.echo(f"\r{' ' * cell_len(shown)}\r", sys.stdout, nl=False)

    def clear(self) -> None:
        """Clears the screen and the input history, which the next person could call up."""
        if readline := sys.modules.get("readline"):
            readline.clear_history()
        if self._is_terminal:
            click.clear()
            click.echo(_CLEAR_WITH_SCROLLBACK, sys.stdout, nl=False)

    def read(self, prompt: str) -> str | None:
        """A line, or None at the end of the input. A piped one is echoed, as a typed one is."""
        try:
            typed = input(printable(prompt))
        except (EOFError, OSError):  # Such as under `nohup`, or once the terminal has gone.
            self.line()
            return None
        if not sys.stdin.isatty():
            self.line(typed.strip())
        return typed.strip().lstrip("\ufeff")
