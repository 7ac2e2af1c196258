"""`cardwright new`: a name in, a playable rulebook out. It never overwrites a file."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from importlib.resources import files
from pathlib import Path

import click

from dsl.imports.attachments import file_holding
from dsl.text.printable import printable
from dsl.text.span import BUNDLED
from interpreter.api.bundled_rulebooks import locate
from interpreter.catalogue import commands as words
from interpreter.catalogue.files import RESERVED_NAME
from interpreter.cli.documents import read_document
from interpreter.cli.output import CommandError, say, writing
from interpreter.support.files import create_file
from interpreter.support.shell import as_typed

_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *\..*", re.IGNORECASE)
"""Refused on every system, since a rulebook is made to be sent to others."""
_NOT_ON_WINDOWS = frozenset('<>:"|?*')


@click.command("new", help=words.NEW)
@click.argument("name")
@click.option("--from", "original", metavar="RULEBOOK", help=words.FROM_FLAG)
def command(name: str, original: str | None) -> None:
    stem = name.removesuffix(".rules")
    if not os.path.basename(stem).strip(". "):
        raise click.UsageError(words.NO_NAME)
    path = Path(f"{stem}.rules")
    if _DEVICE.fullmatch(path.name) or (sys.platform == "win32" and _NOT_ON_WINDOWS & {*path.name}):
        raise click.UsageError(RESERVED_NAME.format(name=path.name))
    contents = {path: _starter(path).encode()} if original is None else _copy(original, path)
    for file in contents:
        if os.path.lexists(file):
            raise CommandError(words.EXISTS.format(file=file))
    _create(contents)
    say(words.WRITTEN.format(file=path, typed=as_typed(str(path))))


def _starter(path: Path) -> str:
    # Quotes, braces and backslashes would mean something inside the title's own quotes.
    title = " ".join(re.sub(r'[-_"“”«»{}\\]', " ", printable(path.stem)).split()) or "?"
    filled = {"TITLE": title[0].upper() + title[1:], "FILE": printable(as_typed(path.name))}
    template = files("interpreter.cli").joinpath("starter.rules").read_text(encoding="utf-8")
    return re.sub("TITLE|FILE", lambda found: filled[found[0]], template)


def _copy(original: str, path: Path) -> dict[Path, bytes]:
    """The rulebook, and in another folder, the parts and card lists that lay beside it."""
    document = read_document(original)
    contents, folder = {path: locate(original).read_bytes()}, document.source.folder
    if folder is not None and folder != path.absolute().parent:
        for name in document.attachments:
            if not name.startswith(f"{BUNDLED}/"):
                file = file_holding(name)
                contents[path.parent / file] = (folder / file).read_bytes()
    return contents


def _create(contents: dict[Path, bytes]) -> None:
    """All the files or none, so that the same command can be given again."""
    with ExitStack() as undoing:
        for file, content in contents.items():
            with writing(file):
                for folder in reversed(file.parents):
                    if not os.path.lexists(folder):
                        folder.mkdir()
                        undoing.callback(_remove, folder.rmdir)
                create_file(file, content)
            undoing.callback(_remove, file.unlink)
        undoing.pop_all()


def _remove(removal: Callable[[], None]) -> None:
    with suppress(OSError):
        removal()
