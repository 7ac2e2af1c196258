"""`cardwright sweep`: a rulebook and what to vary in, plots of what that changes out."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from interpreter.catalogue import sweeps as words
from interpreter.cli import experiments
from interpreter.cli.flags import all_flag, csv_flag, html_flag, json_flag
from interpreter.cli.output import say, say_json
from interpreter.cli.progress import progress
from interpreter.cli.report_files import ReportFiles, with_report_files
from interpreter.cli.workers import with_workers
from interpreter.lab.seeds import fresh_seed
from interpreter.lab.sweep import export
from interpreter.lab.sweep.findings import telling
from interpreter.lab.sweep.results import Gauge, Subject, Sweep
from interpreter.lab.sweep.running import USUAL_VALUES, sweep
from interpreter.publish.text.layout import screen_width
from interpreter.publish.text.playtest import finding_lines
from interpreter.publish.text.plots import plot
from interpreter.support.workers import Workers


@click.command("sweep", help=words.SWEEP)
@experiments.experiment_flags
@all_flag(help=words.ALL_FLAG)
@csv_flag(help=words.CSV_FLAG)
@html_flag(help=words.HTML_FLAG)
@json_flag
@with_workers
@with_report_files
def command(
    games: int,
    seed: int | None,
    everything: bool,
    csv: Path | None,
    html: Path | None,
    as_json: bool,
    workers: Workers,
    reports: ReportFiles,
    **of_bench: Any,
) -> int:
    seed = fresh_seed() if seed is None else seed
    with experiments.as_usage_errors():
        bench = experiments.bench_of(USUAL_VALUES, **of_bench)
        reports.refuse_bad(bench.rulebook)
        with progress(words.SWEEPING) as reach:
            swept = sweep(bench, games, seed, workers, reach)
    if as_json:
        say_json(export.as_json(swept))
    else:
        say("\n".join(_lines(swept, everything)))
    if csv:
        from interpreter.publish.card_lists import as_csv

        reports.write(csv, as_csv(export.as_grid(swept)))
    if html:
        from interpreter.publish.html import sweep_page

        reports.write(html, sweep_page(swept, experiments.typed_again(seed)).encode())
    return experiments.exit_status(swept.points, swept.interrupted)


def _lines(swept: Sweep, everything: bool) -> Iterator[str]:
    yield words.SWEPT.format(
        title=swept.title,
        games=swept.games,
        noun=words.VALUE if len(swept.knobs) == 1 else words.MIX,
        bots=experiments.bots_named(swept.seats),
        seed=swept.seed,
    )
    yield from ("", *finding_lines(swept.findings))
    shown = swept.gauges if everything else _worth_a_plot(swept)
    for gauge in shown:
        yield from ("", *plot(gauge, swept.knobs, swept.points, screen_width()))
    if shown:
        yield from ("", words.LEGEND)
    if len(shown) < len(swept.gauges):
        yield words.MORE_PLOTS


def _worth_a_plot(swept: Sweep) -> Sequence[Gauge]:
    """Those that moved, or have a finding of their own. If none does, the first two."""
    gauges = telling(swept.gauges, swept.points)
    topics = {*swept.moved, *(finding.topic for finding in swept.findings)}
    usual = [each for each in gauges if each.subject is not Subject.DRAWS][:2]
    return [each for each in gauges if each.name in topics] or usual
