"""`cardwright replay`: a saved game in, its log and its result out."""

import click

from interpreter.cli.flags import json_flag
from interpreter.cli.output import Failure, say_json
from interpreter.lab.replay import replay
from interpreter.players.terminal.screen import Screen
from interpreter.players.terminal.sheet import show_result
from interpreter.players.terminal.table import show_table
from interpreter.records.catalogue import commands as words
from interpreter.records.saves import SaveError, read_save


@click.command("replay", help=words.REPLAY)
@click.argument("file")
@json_flag
def command(file: str, as_json: bool) -> None:
    try:
        saved = read_save(file)
        game, _ = replay(saved)
    except SaveError as error:
        raise Failure(error.in_file(file)) from None
    result, decisions = game.result, len(saved.moves)
    if as_json:
        say_json(
            {
                "title": game.rulebook.outline.title,
                "finished": result is not None,
                "winners": result.winners if result else [],
                "scores": result.scores if result else [],
                "decisions": decisions,
            }
        )
        return
    # Its players may yet go on with an unfinished game, so that one keeps its secrets.
    screen, view = Screen(), game.view("all" if result else None)
    screen.heading(view["title"])
    for line in view["log"]:
        screen.paragraph(line)
    if result:
        show_result(screen, view)
    else:
        show_table(screen, view)
        screen.line()
        screen.line(words.REPLAY_UNFINISHED.format(decisions=decisions))
