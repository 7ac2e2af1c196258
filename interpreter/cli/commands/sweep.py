"""`cardwright sweep`: plays the same games at several values of a parameter."""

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
from interpreter.lab.sweep.running import USUAL_VALUES, sweep
from interpreter.publish.text.sweep import sweep_lines
from interpreter.support.json_output import to_json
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
    **flags: Any,
) -> int:
    seed = fresh_seed() if seed is None else seed
    with experiments.as_usage_errors():
        experiment = experiments.experiment_from_flags(USUAL_VALUES, **flags)
        reports.refuse_bad(experiment.rulebook)
        with progress(words.SWEEPING) as on_progress:
            swept = sweep(experiment, games, seed, workers, on_progress)
    if as_json:
        say_json(to_json(swept))
    else:
        say("\n".join(sweep_lines(swept, everything)))
    if csv:
        from interpreter.publish.card_lists import as_csv

        reports.write(csv, as_csv(export.as_grid(swept)))
    if html:
        from interpreter.publish.html import sweep_page

        reports.write(html, sweep_page(swept, experiments.command_to_repeat(seed)).encode())
    return experiments.exit_status(swept.points, swept.interrupted)
