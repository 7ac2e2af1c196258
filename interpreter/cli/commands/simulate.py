"""`cardwright simulate`: has bots play many games, and reports on balance."""

from collections.abc import Sequence

import click

from interpreter.api.rulebook import load
from interpreter.bots import RANDOM, UnknownBot, bot_named
from interpreter.catalogue import matchups as matchup_words
from interpreter.catalogue import playtests as words
from interpreter.cli import flags
from interpreter.cli.declaring import argument, option, subcommand
from interpreter.cli.exit_codes import EXIT_FAILURE, EXIT_INTERRUPTED, EXIT_OK
from interpreter.cli.progress import progress
from interpreter.cli.report_files import Reports, report_command
from interpreter.engine.backends import Backend
from interpreter.lab.matches import MAX_DECISIONS
from interpreter.lab.metrics.headline import Stop
from interpreter.lab.playtest import export, playtest
from interpreter.lab.seeds import fresh_seed
from interpreter.publish.text.playtest import report_lines
from interpreter.support.shell import as_decks_flag, as_typed, as_valued_flags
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


@subcommand("simulate", help=lambda: words.SIMULATE)
@argument("rulebook")
@flags.games_flag(help=lambda: words.GAMES_FLAG)
@flags.settings_flags
@flags.seats_flag(lambda: words.SEATS_FLAG, people=False)
@flags.decks_flag
@option("--matchups", is_flag=True, help=lambda: matchup_words.FLAG)
@flags.max_decisions_flag(default=MAX_DECISIONS, help=lambda: words.MAX_DECISIONS_FLAG)
@option(
    "--watch-games", "watch", type=click.IntRange(min=0), metavar="N", help=lambda: words.WATCH_FLAG
)
@option("--skill-bot", metavar="BOT", callback=_read_bot, help=lambda: words.SKILL_BOT_FLAG)
@option(
    "--skill-games", type=click.IntRange(min=0), metavar="N", help=lambda: words.SKILL_GAMES_FLAG
)
@flags.all_flag(help=lambda: words.ALL_FLAG)
@flags.csv_flag(help=lambda: words.CSV_FLAG)
@flags.html_flag(help=lambda: words.HTML_FLAG)
@flags.backend_flag
@report_command
def command(
    rulebook: str,
    games: int | None,
    players: int | None,
    preset: str | None,
    options: dict[str, str],
    seed: int | None,
    seats: tuple[str, ...],
    decks: flags.Decks,
    matchups: bool,
    max_decisions: int,
    watch: int | None,
    skill_bot: str | None,
    skill_games: int | None,
    everything: bool,
    backend: Backend | None,
    workers: Workers,
    reports: Reports,
) -> int:
    rules = load(rulebook)
    seated = () if matchups else decks
    settings, seats = flags.settle(rules.outline, players, preset, options, seats, seated)
    reports.refuse_bad(rules)
    seed = fresh_seed() if seed is None else seed

    def again(verb: str, seats: Sequence[str], seed: int, *others: str) -> str:
        typed = [*(["--preset", preset] if preset else []), *as_decks_flag(seated)]
        for name, value in options.items():
            typed += ["--set", f"{name}={value}"]
        seating = ("--seats", ",".join(seats)) if seats else ("--players", str(settings.players))
        return as_typed(
            "cardwright", verb, rulebook, *typed, *seating, "--seed", str(seed), *others
        )

    if matchups:
        from interpreter.cli.matchups import report_matchups

        idle = {"--watch-games": watch, "--skill-bot": skill_bot, "--skill-games": skill_games}
        if flag := next((flag for flag, value in idle.items() if value), None):
            raise click.UsageError(matchup_words.NOT_WITH.format(flag=flag))
        return report_matchups(
            *((rules, settings, decks, seats), games, seed, workers, reports, again),
            max_decisions=max_decisions,
            backend=backend,
        )
    with progress(words.PROGRESS) as on_progress:
        report = playtest(
            *(rules, settings, seats, games, seed, workers, on_progress),
            max_decisions=max_decisions,
            watch=watch,
            skill_bot=skill_bot,
            skill_games=skill_games,
            backend=backend,
        )

    def replay(stop: Stop) -> str:
        return again("play", stop.seats, stop.seed)

    reports.show(export.json_fields(report, replay), report_lines(report, replay, everything))
    if reports.csv:
        from interpreter.publish.card_lists import as_csv

        reports.write(reports.csv, as_csv(export.as_grid(report, replay)))
    if reports.html:
        from interpreter.publish.html.playtest import playtest_page

        given = {
            "games": games,
            "watch-games": watch,
            "skill-bot": skill_bot,
            "skill-games": skill_games,
        }
        given["max-decisions"] = None if max_decisions == MAX_DECISIONS else max_decisions
        typed = as_valued_flags(given)
        page = playtest_page(report, again("simulate", seats, seed, *typed))
        reports.write(reports.html, page.encode())
    if report.interrupted:
        return EXIT_INTERRUPTED
    return EXIT_FAILURE if any(stop.fault for stop in report.stops) else EXIT_OK
