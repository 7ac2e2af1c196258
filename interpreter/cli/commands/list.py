"""`cardwright list`: lists the bundled rulebooks, with their players and presets."""

from interpreter.catalogue import commands as words
from interpreter.cli.declaring import subcommand
from interpreter.cli.flags import json_flag
from interpreter.cli.output import say, say_json
from interpreter.lab.summaries import bundled_summaries
from interpreter.publish.text.rulebook_list import list_lines


@subcommand("list", help=lambda: words.LIST)
@json_flag
def command(as_json: bool) -> None:
    rulebooks = bundled_summaries()
    if as_json:
        say_json({"rulebooks": rulebooks})
    else:
        say("\n".join(list_lines(rulebooks)))
