"""Declares commands, flags and arguments whose help is worded when it is shown.

A command is declared on import, before its reader is known, so `help` is a function here.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import click

from interpreter.catalogue import usage as words
from interpreter.cli.language import check_language, flag_help

Help = Callable[[], str]


def placeholders(text: str) -> str:
    """`RULEBOOK...` or `NAME=VALUE`, in the current language."""
    return re.sub(r"\w+", lambda word: words.PLACEHOLDERS.get(word[0], word[0]), text)


class Command(click.Command):
    def __init__(self, *args: Any, about: Help, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._about = about

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.help = self._about()
        super().format_help_text(ctx, formatter)

    def get_short_help_str(self, limit: int = 45) -> str:
        self.help = self._about()
        return super().get_short_help_str(limit)

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [placeholders(piece) for piece in super().collect_usage_pieces(ctx)]

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if flag := super().get_help_option(ctx):  # click keeps it from one run to the next.
            flag.help = words.HELP_FLAG
        return flag


class _Option(click.Option):
    def __init__(self, *args: Any, help: Help | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._about = help

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        self.help = self._about() if self._about else None
        return super().get_help_record(ctx)

    def make_metavar(self, ctx: click.Context) -> str:
        return placeholders(super().make_metavar(ctx))


class _Argument(click.Argument):
    def get_error_hint(self, ctx: click.Context | None) -> str:
        return placeholders(super().get_error_hint(ctx))


option = partial(click.option, cls=_Option)
argument = partial(click.argument, cls=_Argument)


def subcommand(name: str, help: Help) -> Callable[[Callable[..., Any]], Command]:
    """Declares a command, with the flag that every command has."""

    def declare(run: Callable[..., Any]) -> Command:
        declared = click.command(name, cls=Command, about=help)(run)
        language_flag(declared)
        return declared

    return declare


language_flag = option(
    "--lang", metavar="LANG", expose_value=False, callback=check_language, help=flag_help
)
