"""`cardwright page`: writes a rulebook's page of the manual, in Markdown."""

from pathlib import Path

from interpreter.api.documents import read_valid_document
from interpreter.catalogue import commands as words
from interpreter.catalogue import files as file_words
from interpreter.cli.declaring import argument, subcommand
from interpreter.cli.flags import force_flag, output_flag, set_up_flags
from interpreter.cli.output import say
from interpreter.cli.overwriting import OutputFile
from interpreter.cli.streams import write_as_utf8
from interpreter.publish.text.game_page import is_page, page


@subcommand("page", help=lambda: words.PAGE)
@argument("rulebook")
@set_up_flags
@output_flag(help=lambda: words.OUTPUT_FLAG)
@force_flag
def command(
    rulebook: str,
    players: int | None,
    preset: str | None,
    options: dict[str, str],
    output: Path | None,
    force: bool,
) -> None:
    document = read_valid_document(rulebook)
    is_set_up = players is not None or preset is not None or options
    settings = document.outline.settle(players, preset, options) if is_set_up else None
    text = page(document, rulebook, settings)
    if output is None:
        write_as_utf8()
        say(text.rstrip("\n"))
        return
    file = OutputFile(output, force, lambda content: is_page(content.decode(errors="replace")))
    file.check(document)
    file.write(text.encode(errors="replace"))
    say(file_words.WROTE.format(file=output))
