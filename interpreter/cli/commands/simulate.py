"""`cardwright simulate`: has bots play many games, and reports on balance."""

from collections.abc import Sequence
from pathlib import Path

import click

from interpreter.api.game import load
from interpreter.bots import RANDOM, UnknownBot, bot_named
from interpreter.catalogue import playtests as words
from interpreter.cli.exit_codes import EXIT_FAILURE, EXIT_INTERRUPTED, EXIT_OK
from interpreter.cli.flags import (
    all_flag,
    csv_flag,
    games_flag,
    html_flag,
    json_flag,
    max_decisions_flag,
    seats_flag,
    settings_flags,
    settle,
)
from interpreter.cli.output import say, say_json
from interpreter.cli.progress import progress
from interpreter.cli.report_files import ReportFiles, with_report_files
from interpreter.cli.workers import with_workers
from interpreter.lab.matches import MAX_DECISIONS
from interpreter.lab.metrics.headline import Stop
from interpreter.lab.playtest import export, playtest
from interpreter.lab.playtest.output import playtest_output
from interpreter.lab.seeds import fresh_seed
from interpreter.publish.text.playtest import report_lines
from interpreter.support.json_output import to_json
from interpreter.support.shell import as_typed
from interpreter.support.workers import Workers


def _read_bot(_context: click.Context, _flag: click.Parameter, typed: str | None) -> str | None:
    if typed is None:
        return None
    try:
        bot_named(name := typed.strip().lower())
    except UnknownBot as error:
        raise click.BadParameter(str(error)) from None
    if name == RANDOM:
        raise click.BadParameter(words.RANDOM_HAS_NO_SKILL)
    return name


@click.command("simulate", help=words.SIMULATE)
@click.argument("rulebook")
@games_flag(help=words.GAMES_FLAG)
@settings_flags
@seats_flag(words.SEATS_FLAG, people=False)
@max_decisions_flag(default=MAX_DECISIONS, help=words.MAX_DECISIONS_FLAG)
@click.option(
    "--watch-games", "watch", type=click.IntRange(min=0), metavar="N", help=words.WATCH_FLAG
)
@click.option("--skill-bot", metavar="BOT", callback=_read_bot, help=words.SKILL_BOT_FLAG)
@click.option("--skill-games", type=click.IntRange(min=0), metavar="N", help=words.SKILL_GAMES_FLAG)
@all_flag(help=words.ALL_FLAG)
@csv_flag(help=words.CSV_FLAG)
@html_flag(help=words.HTML_FLAG)
@json_flag
@with_workers
@with_report_files
def command(
    rulebook: str,
    games: int | None,
    players: int | None,
    preset: str | None,
    options: dict[str, str],
    seed: int | None,
    seats: tuple[str, ...],
    max_decisions: int,
    watch: int | None,
    skill_bot: str | None,
    skill_games: int | None,
    everything: bool,
    csv: Path | None,
    html: Path | None,
    as_json: bool,
    workers: Workers,
    reports: ReportFiles,
) -> int:
    rules = load(rulebook)
    settings, seats = settle(rules.outline, players, preset, options, seats)
    reports.refuse_bad(rules)
    seed = fresh_seed() if seed is None else seed
    with progress(words.PROGRESS) as on_progress:
        report = playtest(
            *(rules, settings, seats, games, seed, workers, on_progress),
            most_decisions=max_decisions,
            watch=watch,
            skill_bot=skill_bot,
            skill_games=skill_games,
        )

    def again(verb: str, seats: Sequence[str], seed: int, *others: str) -> str:
        flags = ["--preset", preset] if preset else []
        for name, value in options.items():
            flags += ["--set", f"{name}={value}"]
        seating = "--seats", ",".join(seats), "--seed", str(seed)
        return as_typed("cardwright", verb, rulebook, *flags, *seating, *others)

    def replay(stop: Stop) -> str:
        return again("play", stop.seats, stop.seed)

    if as_json:
        say_json(to_json(playtest_output(report, replay)))
    else:
        say("\n".join(report_lines(report, replay, everything)))
    if csv:
        from interpreter.publish.card_lists import as_csv

        reports.write(csv, as_csv(export.as_grid(report, replay)))
    if html:
        from interpreter.publish.html import playtest_page

        given = {
            "games": games,
            "watch-games": watch,
            "skill-bot": skill_bot,
            "skill-games": skill_games,
        }
        given["max-decisions"] = None if max_decisions == MAX_DECISIONS else max_decisions
        flags = [f"--{flag}={value}" for flag, value in given.items() if value is not None]
        page = playtest_page(report, again("simulate", report.seats, seed, *flags))
        reports.write(html, page.encode())
    if report.interrupted:
        return EXIT_INTERRUPTED
    return EXIT_FAILURE if any(stop.fault for stop in report.headline.stops) else EXIT_OK
