"""`cardwright replay`: a saved game in, its log and its result out; or why each step went so."""

import click

from interpreter.api.game import Game, Reader
from interpreter.catalogue import commands as words
from interpreter.catalogue import exploring
from interpreter.cli import explaining
from interpreter.cli.flags import json_flag
from interpreter.cli.output import CommandError, say, say_json
from interpreter.lab.examples.positions import Origin
from interpreter.lab.explore import replay_finding
from interpreter.lab.replay import replay
from interpreter.players.terminal.score_sheet import show_result
from interpreter.players.terminal.screen import Screen
from interpreter.players.terminal.table import show_table
from interpreter.records.conceding import conceded_result
from interpreter.records.saves import SavedGame, SavedMove, SaveError, read_save
from interpreter.records.views import Json


@click.command("replay", help=words.REPLAY)
@click.argument("file")
@click.option("--why", is_flag=True, help=exploring.WHY_FLAG)
@click.option("--step", type=click.IntRange(min=0), metavar="N", help=exploring.STEP_FLAG)
@json_flag
def command(file: str, why: bool, step: int | None, as_json: bool) -> None:
    try:
        saved = read_save(file)
        game, unmade, fault = (
            replay_finding(saved) if saved.finding else (replay(saved)[0], None, "")
        )
    except SaveError as error:
        raise CommandError(error.in_file(file)) from None
    # Its players may yet go on with an unfinished game, so that one keeps its secrets.
    result = conceded_result(game.view(None), saved.concession)
    reader: Reader = "all" if result or fault else None
    steps = None
    if why or step is not None:
        steps = explaining.explained(Origin.of(game), saved, step, reader)
    if as_json:
        reasons = {} if steps is None else {"steps": explaining.as_json(steps)}
        say_json({**_as_json(game, saved, result), "fault": fault or None, **reasons})
        return
    if steps is None:
        _show(game.view(reader) | {"result": result}, unmade)
    for each in steps or ():
        say("\n".join(explaining.as_text(each, saved, reader)))
    if fault and step in (None, len(saved.moves)):
        say(f"\n{fault}")
    elif not result and not fault:
        say("\n" + words.REPLAY_UNFINISHED.format(decisions=len(saved.moves)))


def _as_json(game: Game, saved: SavedGame, result: Json | None) -> dict[str, object]:
    return {
        "title": game.rulebook.outline.title,
        "finished": result is not None,
        "winners": result["winners"] if result else [],
        "scores": result["scores"] if result else [],
        "decisions": len(saved.moves),
    }


def _show(view: Json, unmade: SavedMove | None) -> None:
    screen = Screen()
    screen.heading(view["title"])
    for line in view["log"]:
        screen.paragraph(line)
    if view["result"]:
        show_result(screen, view)
    else:
        show_table(screen, view)
    if unmade is not None:
        say("\n" + exploring.THEN_CHOOSES.format(player=unmade.seat + 1, label=unmade.label))
