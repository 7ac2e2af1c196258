"""One module for each command, imported only when it runs. Each defines `command`."""

from importlib import import_module

import click

from interpreter.catalogue import commands as words
from interpreter.catalogue import usage
from interpreter.cli.declaring import Command, language_flag, option

NAMES = (
    "list",
    "new",
    "check",
    "test",
    "serve",
    "play",
    "replay",
    "simulate",
    "report",
    "sweep",
    "tune",
    "diff",
    "rulings",
    "settle",
    "translate",
    "fmt",
    "lsp",
    "export",
    "page",
    "print",
)
"""In the order in which a designer meets them."""


class _LazyGroup(Command, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*NAMES]  # Once that command is imported, `list` here is its module.

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in NAMES:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in NAMES and not args[0].startswith("-"):
            from dsl.text.spelling import closest

            if meant := closest(args[0], NAMES):
                ctx.fail(words.UNKNOWN_COMMAND.format(name=args[0], meant=meant))
        return super().resolve_command(ctx, args)


def _show_version(context: click.Context, _flag: click.Parameter, asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        click.echo(f"cardwright, version {version('cardwright')}")
        context.exit()


@click.group(
    cls=_LazyGroup,
    about=lambda: words.ABOUT,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@language_flag
@option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help=lambda: usage.VERSION_FLAG,
)
def cardwright() -> None:
    pass
