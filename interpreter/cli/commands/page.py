"""`cardwright page`: a rulebook in, its page of the manual out."""

from pathlib import Path

import click

from interpreter.cli.documents import sound_document
from interpreter.cli.output import Failure, say, writing
from interpreter.cli.streams import write_as_utf8
from interpreter.publish.page import is_page, page
from interpreter.records.catalogue import commands as words
from interpreter.records.catalogue.files import WROTE
from interpreter.records.files import replace_file


@click.command("page", help=words.PAGE)
@click.argument("rulebook")
@click.option("-o", "--output", type=Path, metavar="FILE", help=words.OUTPUT_FLAG)
def command(rulebook: str, output: Path | None) -> None:
    text = page(sound_document(rulebook), rulebook)
    if output is None:
        write_as_utf8()
        say(text.rstrip("\n"))
        return
    with writing(output):
        earlier = output.read_text("utf-8", "replace") if output.is_file() else ""
        if earlier and not is_page(earlier):
            raise Failure(words.NOT_A_PAGE.format(file=output))
        replace_file(output, text.encode(errors="replace"))
    say(WROTE.format(file=output))
