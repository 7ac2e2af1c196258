"""`cardwright rulings`: a rulebook in, the questions for its author out."""

from textwrap import fill
from typing import Any

import click

from dsl import Question
from dsl.settings.values import one_of, written
from interpreter.catalogue import changes as impact_words
from interpreter.catalogue import commands as words
from interpreter.cli.documents import sound_document
from interpreter.cli.exit_codes import EXIT_INTERRUPTED, EXIT_OK
from interpreter.cli.flags import (
    json_flag,
    limit_flags,
    seats_flag,
    settings_flags,
    settle,
    time_limit,
    workers_flags,
)
from interpreter.cli.output import say, say_json
from interpreter.cli.progress import progress
from interpreter.cli.workers import open_workers
from interpreter.lab.seeds import fresh_seed
from interpreter.publish.text.layout import screen_width
from interpreter.support.json_output import to_json


@click.command("rulings", help=words.RULINGS)
@click.argument("rulebook")
@click.option("--impact", is_flag=True, help=impact_words.IMPACT_FLAG)
@limit_flags(impact_words.IMPACT_SECONDS_FLAG, impact_words.IMPACT_GAMES_FLAG)
@settings_flags
@seats_flag(impact_words.SEATS_FLAG, people=False)
@json_flag
@workers_flags
def command(rulebook: str, impact: bool, as_json: bool, **play: Any) -> int:
    if impact:
        return _rank(rulebook, as_json, **play)
    if any(given not in (None, (), {}) for given in play.values()):
        raise click.UsageError(impact_words.ONLY_WITH_IMPACT)
    rulings = sound_document(rulebook).outline.rulings
    if as_json:
        say_json({"rulings": [_as_json(ruling) for ruling in rulings]})
    else:
        say("\n\n".join(map(_as_text, rulings)) or words.NO_RULINGS)
    return EXIT_OK


def _rank(
    rulebook: str,
    as_json: bool,
    seconds: float | None,
    games: int | None,
    players: int | None,
    preset: str | None,
    options: dict[str, str],
    seed: int | None,
    seats: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
) -> int:
    # A plain list of the rulings does not load the engine.
    from interpreter.api.rulebook import load
    from interpreter.lab.diff.ruling_impact import rank_rulings
    from interpreter.publish.text.impact import impact_lines

    seconds, rules = time_limit(seconds, games), load(rulebook)
    settings, seats = settle(rules.outline, players, preset, options, seats)
    seed = fresh_seed() if seed is None else seed
    with open_workers(jobs, scheduler) as workers:  # If they fail, that is told after the report.
        with progress(impact_words.PROGRESS) as reach:
            ranked, interrupted = rank_rulings(
                rules,
                settings,
                seed=seed,
                seconds=None if games else seconds,
                games=games,
                seats=seats,
                progress=reach,
                workers=workers,
            )
        if as_json:
            rulings = [_as_json(each.ruling) | to_json(each) for each in ranked]
            say_json({"rulings": rulings, "seed": seed, "interrupted": interrupted})
        else:
            say("\n".join(impact_lines(ranked, settings, seed, interrupted)))
    return EXIT_INTERRUPTED if interrupted else EXIT_OK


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
