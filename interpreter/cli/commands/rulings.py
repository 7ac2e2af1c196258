"""`cardwright rulings`: a rulebook in, the questions for its author out."""

from textwrap import fill

import click

from dsl import Question
from dsl.settings import one_of, written
from interpreter.cli.documents import sound_document
from interpreter.cli.flags import json_flag
from interpreter.cli.output import say, say_json
from interpreter.players.terminal.layout import screen_width
from interpreter.records.catalogue import commands as words


@click.command("rulings", help=words.RULINGS)
@click.argument("rulebook")
@json_flag
def command(rulebook: str, as_json: bool) -> None:
    rulings = sound_document(rulebook).outline.rulings
    if as_json:
        say_json({"rulings": [_as_json(ruling) for ruling in rulings]})
    else:
        say("\n\n".join(map(_as_text, rulings)) or words.NO_RULINGS)


def _as_json(ruling: Question) -> dict[str, object]:
    """Answers are spelt as `--set` takes them."""
    return {
        "name": ruling.name,
        "question": ruling.description,
        "default": written(ruling.default),
        "alternatives": [written(answer) for answer in ruling.alternatives],
        "range": ruling.range,
        "line": ruling.line,
    }


def _as_text(ruling: Question) -> str:
    answers = words.RULING_DEFAULT.format(default=written(ruling.default))
    if ruling.range:
        others = words.RANGE.format(least=ruling.range[0], most=ruling.range[1])
    else:
        others = one_of(ruling.alternatives) if ruling.alternatives else ""
    if others:
        answers += " " + words.RULING_OTHERS.format(alternatives=others)
    body = (
        fill(text, screen_width(), initial_indent="  ", subsequent_indent="  ")
        for text in (ruling.description, answers)
        if text
    )
    return "\n".join([words.RULING.format(name=ruling.name, line=ruling.line), *body])
