"""Runs `simulate --matchups`, and writes its reports."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from dsl import Settings
from interpreter.api.rulebook import Rulebook
from interpreter.catalogue import playtests
from interpreter.cli.exit_codes import EXIT_FAILURE, EXIT_INTERRUPTED, EXIT_OK
from interpreter.cli.flags import Decks
from interpreter.cli.progress import progress
from interpreter.cli.report_files import Reports
from interpreter.lab.matches import MAX_DECISIONS
from interpreter.lab.matchups import DeckStop, MatchupsError, matchups
from interpreter.publish.text.matchups import as_grid, json_fields, report_lines
from interpreter.support.shell import as_decks_flag, as_valued_flags
from interpreter.support.workers import Workers


def report_matchups(
    table: tuple[Rulebook, Settings, Decks, Sequence[str]],
    games: int | None,
    seed: int,
    workers: Workers,
    reports: Reports,
    again: Callable[..., str],
    **limits: Any,
) -> int:
    """`again` takes a verb, the seats, a seed and more flags, and gives a command line."""
    *_, decks, seats = table
    with progress(playtests.PROGRESS) as on_progress:
        try:
            report = matchups(*table, games, seed, workers, on_progress, **limits)
        except MatchupsError as error:
            raise click.UsageError(str(error)) from None

    def replay(each: DeckStop) -> str:
        return again("play", each.stop.seats, each.stop.seed, *as_decks_flag(each.decks))

    cap = limits["max_decisions"]
    reports.show(json_fields(report, replay), report_lines(report, replay, cap))
    if reports.csv:
        from interpreter.publish.card_lists import as_csv

        reports.write(reports.csv, as_csv(as_grid(report)))
    if reports.html:
        from interpreter.publish.html.matchups import matchups_page

        given = {"games": games, "max-decisions": None if cap == MAX_DECISIONS else cap}
        typed = as_valued_flags(given)
        command = again("simulate", seats, seed, "--matchups", *as_decks_flag(decks), *typed)
        reports.write(reports.html, matchups_page(report, command).encode())
    if report.interrupted:
        return EXIT_INTERRUPTED
    return EXIT_FAILURE if any(each.stop.fault for each in report.stops) else EXIT_OK
