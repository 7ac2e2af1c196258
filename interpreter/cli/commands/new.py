"""`cardwright new`: creates a playable rulebook. It never overwrites a file."""

import os
from pathlib import Path

import click

from interpreter.api.new_rulebook import DEFAULT_KIND, copied_files, is_reserved, starter_text
from interpreter.catalogue import commands as words
from interpreter.catalogue import files as file_words
from interpreter.cli.declaring import argument, option, subcommand
from interpreter.cli.output import CommandError, say, unwritable
from interpreter.support.files import create_files
from interpreter.support.shell import as_typed


def _kind_help() -> str:
    kinds = (words.KIND.format(kind=kind, about=about) for kind, about in words.KINDS.items())
    return words.KIND_FLAG.format(kinds=words.BETWEEN_KINDS.join(kinds))


@subcommand("new", help=lambda: words.NEW)
@argument("name")
@option("--from", "original", metavar="RULEBOOK", help=lambda: words.FROM_FLAG)
@option("--kind", type=click.Choice(words.KIND_NAMES), metavar="KIND", help=_kind_help)
def command(name: str, original: str | None, kind: str | None) -> None:
    if kind and original is not None:
        raise click.UsageError(words.KIND_OR_FROM)
    stem = name.removesuffix(".rules")
    if not os.path.basename(stem).strip(". "):
        raise click.UsageError(words.NO_NAME)
    path = Path(f"{stem}.rules")
    if is_reserved(path.name):
        raise click.UsageError(file_words.RESERVED_NAME.format(name=path.name))
    if original is None:
        contents = {path: starter_text(path, kind or DEFAULT_KIND).encode()}
    else:
        contents = copied_files(original, path)
    for file in contents:
        if os.path.lexists(file):
            raise CommandError(words.EXISTS.format(file=file))
    try:
        create_files(contents)
    except OSError as error:
        raise unwritable(error.filename, error) from None
    say(words.WRITTEN.format(file=path, typed=as_typed(str(path))))
