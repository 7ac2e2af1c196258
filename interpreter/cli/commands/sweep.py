"""`cardwright sweep`: plays the same games at several values of a parameter."""

from typing import Any

from interpreter.catalogue import sweeps as words
from interpreter.cli import experiments
from interpreter.cli.declaring import subcommand
from interpreter.cli.flags import all_flag, csv_flag, html_flag
from interpreter.cli.progress import progress
from interpreter.cli.report_files import Reports, report_command
from interpreter.lab.seeds import fresh_seed
from interpreter.lab.sweep.results import as_grid
from interpreter.lab.sweep.running import USUAL_VALUES, sweep
from interpreter.publish.text.experiments import sweep_lines
from interpreter.support.workers import Workers


@subcommand("sweep", help=lambda: words.SWEEP)
@experiments.experiment_flags
@all_flag(help=lambda: words.ALL_FLAG)
@csv_flag(help=lambda: words.CSV_FLAG)
@html_flag(help=lambda: words.HTML_FLAG)
@report_command
def command(
    games: int | None,
    seed: int | None,
    everything: bool,
    workers: Workers,
    reports: Reports,
    **given: Any,
) -> int:
    seed = fresh_seed() if seed is None else seed
    with experiments.as_usage_errors():
        experiment = experiments.experiment_from_flags(USUAL_VALUES, **given)
        reports.refuse_bad(experiment.rulebook)
        with progress(words.SWEEPING) as on_progress:
            swept = sweep(experiment, games, seed, workers, on_progress)
    reports.show(swept, sweep_lines(swept, everything))
    if reports.csv:
        from interpreter.publish.card_lists import as_csv

        reports.write(reports.csv, as_csv(as_grid(swept)))
    if reports.html:
        from interpreter.publish.html.experiments import sweep_page

        reports.write(reports.html, sweep_page(swept, experiments.command_to_repeat(seed)).encode())
    return experiments.exit_status(swept.points, swept.interrupted)
