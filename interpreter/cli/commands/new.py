"""`cardwright new`: a name in, a playable rulebook out. It never overwrites a file."""

import os
import re
from importlib.resources import files
from pathlib import Path

import click

from dsl.diagnostics import printable
from dsl.span import BUNDLED
from interpreter.cli.documents import read_document
from interpreter.cli.output import Failure, as_typed, say
from interpreter.records.catalogue import commands as words


@click.command("new", help=words.NEW)
@click.argument("name")
@click.option("--from", "original", metavar="RULEBOOK", help=words.FROM_FLAG)
def command(name: str, original: str | None) -> None:
    stem = name.removesuffix(".rules")
    if not os.path.basename(stem).strip(". "):
        raise click.UsageError(words.NO_NAME)
    path = Path(f"{stem}.rules")
    texts = {path: _starter(path)} if original is None else _copy(original, path)
    for file in texts:
        if os.path.lexists(file):
            raise Failure(words.EXISTS.format(file=file))
    for file, text in texts.items():
        _create(file, text)
    say(words.WRITTEN.format(file=path, typed=as_typed(str(path))))


def _starter(path: Path) -> str:
    # Quotes, braces and backslashes would mean something inside the title's own quotes.
    title = " ".join(re.sub(r'[-_"“”«»{}\\]', " ", printable(path.stem)).split()) or "?"
    filled = {"TITLE": title[0].upper() + title[1:], "FILE": printable(as_typed(path.name))}
    template = files("interpreter.cli").joinpath("starter.rules").read_text(encoding="utf-8")
    return re.sub("TITLE|FILE", lambda found: filled[found[0]], template)


def _copy(original: str, path: Path) -> dict[Path, str]:
    """The rulebook, and in another folder, the parts and card lists that lay beside it."""
    document = read_document(original)
    texts = {path: document.source.text}
    if document.source.folder != path.absolute().parent:
        for file, text in document.attachments.items():
            if not file.startswith(f"{BUNDLED}/"):
                texts[path.parent / file] = text
    return texts


def _create(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise Failure(words.UNWRITABLE.format(file=path, reason=error.strerror)) from None
