"""`cardwright check`: reports the faults of rulebooks, and with `--deep` those found in play."""

from functools import partial

import click

import dsl
from dsl.diagnostics.diagnostic import has_errors
from interpreter.api.targets import targets
from interpreter.catalogue import commands as words
from interpreter.catalogue import exploring
from interpreter.cli import flags
from interpreter.cli.declaring import option, subcommand
from interpreter.cli.exit_codes import EXIT_FAILURE, EXIT_OK
from interpreter.cli.output import say, say_json, warn
from interpreter.cli.progress import progress
from interpreter.cli.watch import keep_running
from interpreter.lab.checking import CheckResult, DeepCheck, check_json, check_rulebook
from interpreter.publish.text.check import check_cases, check_text, check_warnings, target_notes
from interpreter.publish.text.ci_formats import JUNIT, ci_lines

DEEP_SECONDS, DEEP_GAMES = 10, 2000
"""With no budget given, `--deep` stops at whichever comes first."""


@subcommand("check", help=lambda: words.CHECK)
@flags.files_to_check
@option("--deep", is_flag=True, help=lambda: exploring.DEEP_FLAG)
@flags.seconds_flag(help=lambda: exploring.SECONDS_FLAG.format(seconds=DEEP_SECONDS))
@flags.games_flag(help=lambda: exploring.GAMES_FLAG)
@flags.seed_flag(help=lambda: exploring.SEED_FLAG)
@option("--keep", metavar="FOLDER", help=lambda: exploring.KEEP_FLAG)
@flags.watch_flag
@flags.format_flag
@flags.json_flag
def command(
    rulebooks: tuple[str, ...],
    changed: bool,
    deep: bool,
    seconds: float | None,
    games: int | None,
    seed: int | None,
    keep: str | None,
    watch: bool,
    ci_format: str | None,
    as_json: bool,
) -> int:
    names = flags.given_files(rulebooks, changed)
    flags.check_formats(as_json, ci_format, watch)
    if not deep and (seconds, games, seed, keep) != (None, None, None, None):
        raise click.UsageError(exploring.NEEDS_DEEP)
    deep_check = partial(_explore, games, seconds, seed or 0, keep) if deep else None
    run = partial(_check, names, changed, deep_check, ci_format, as_json)
    return keep_running(run, names) if watch else run()


def _explore(
    games: int | None,
    seconds: float | None,
    seed: int,
    folder: str | None,
    name: str,
    document: dsl.Document,
) -> CheckResult:
    # A plain check does not load the engine.
    from interpreter.lab.deep_check import deep_check
    from interpreter.lab.explore import ExplorationBudget

    if games is None and seconds is None:
        games, seconds = DEEP_GAMES, DEEP_SECONDS
    with progress(exploring.EXPLORING.format(file=name)) as on_progress:
        return deep_check(
            name, document, ExplorationBudget(games, seconds), seed, folder, on_progress
        )


def _check(
    names: tuple[str, ...],
    changed: bool,
    deep_check: DeepCheck | None,
    ci_format: str | None,
    as_json: bool,
) -> int:
    results = {}
    for target in targets(names, changed):
        result = results[target.name] = check_rulebook(target, deep_check, render=not as_json)
        for warning in check_warnings(result):
            warn(warning)
        if not as_json and ci_format != JUNIT:
            say("\n".join([*target_notes(target), check_text(result)]))
    if as_json:
        say_json(check_json(results.values(), deep=deep_check is not None))
    for line in ci_lines(ci_format, {name: check_cases(each) for name, each in results.items()}):
        print(line)
    found = (fault.diagnostic for result in results.values() for fault in result.faults)
    return EXIT_FAILURE if has_errors(found) else EXIT_OK
