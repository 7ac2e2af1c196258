"""`cardwright list`: the bundled rulebooks, with their players and presets."""

import click

from dsl import Outline
from interpreter.api.bundled_rulebooks import bundled
from interpreter.catalogue import commands as words
from interpreter.catalogue.figures import from_to
from interpreter.cli.documents import read_document
from interpreter.cli.flags import json_flag
from interpreter.cli.output import say, say_json
from interpreter.publish.text.layout import aligned, flowed, screen_width


@click.command("list", help=words.LIST)
@json_flag
def command(as_json: bool) -> None:
    outlines = {name: read_document(str(path)).outline for name, path in bundled().items()}
    if as_json:
        say_json({"rulebooks": [_as_json(name, outline) for name, outline in outlines.items()]})
        return
    rows = [(name, outline.title, _players(outline)) for name, outline in outlines.items()]
    heading, *lines = aligned([words.LIST_HEADINGS, *rows])
    say(heading)
    for line, outline in zip(lines, outlines.values(), strict=True):
        say(line)
        if presets := [preset.name for preset in outline.presets]:
            say("\n".join(flowed(f"  {words.PRESETS} ", presets, ", ", screen_width())))


def _as_json(name: str, outline: Outline) -> dict[str, object]:
    return {
        "name": name,
        "title": outline.title,
        "description": outline.description,
        "players": [outline.least_players, outline.most_players],
        "presets": [preset.name for preset in outline.presets],
    }


def _players(outline: Outline) -> str:
    least, most = outline.least_players, outline.most_players
    return str(least) if least == most else from_to(least, most)
