"""`cardwright replay`: shows a saved game's log and result, or explains its steps."""

import click
from attrs import evolve

from interpreter.catalogue import commands as words
from interpreter.catalogue import exploring
from interpreter.cli.declaring import argument, option, subcommand
from interpreter.cli.flags import json_flag
from interpreter.cli.output import say, say_json
from interpreter.cli.save_recovery import save_errors
from interpreter.lab.replay_report import replay_report
from interpreter.players.terminal.describing import with_shown_names
from interpreter.players.terminal.score_sheet import show_result
from interpreter.players.terminal.screen import Screen
from interpreter.players.terminal.table import show_table
from interpreter.publish.text.replay import closing_paragraphs, step_lines
from interpreter.records.saves import read_save
from interpreter.records.views import Json


@subcommand("replay", help=lambda: words.REPLAY)
@argument("file")
@option("--why", is_flag=True, help=lambda: exploring.WHY_FLAG)
@option("--step", type=click.IntRange(min=0), metavar="N", help=lambda: exploring.STEP_FLAG)
@json_flag
def command(file: str, why: bool, step: int | None, as_json: bool) -> None:
    with save_errors(file):
        report = replay_report(read_save(file))
    if step is not None and step > report.decisions:
        raise click.UsageError(exploring.NO_STEP.format(step=step, last=report.decisions))
    explained = why or step is not None
    if as_json:
        say_json(evolve(report, steps=list(report.explain(step))) if explained else report)
        return
    if explained:
        for explanation in report.explain(step):
            say("\n".join(step_lines(explanation, report)))
    else:
        _show(with_shown_names(report.view, report.game.rulebook.document.translation))
    for paragraph in closing_paragraphs(report, step, explained):
        say(f"\n{paragraph}")


def _show(view: Json) -> None:
    screen = Screen()
    screen.heading(view["title"])
    for line in view["log"]:
        screen.paragraph(line)
    if view["result"]:
        show_result(screen, view)
    else:
        show_table(screen, view)
