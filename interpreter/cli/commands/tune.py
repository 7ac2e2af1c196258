"""`cardwright tune`: searches for the values of parameters that meet some aims."""

from importlib.util import find_spec
from typing import Any

from dsl.limits import MAX_RANGE_LENGTH
from interpreter.catalogue import sweeps as words
from interpreter.cli import experiments
from interpreter.cli.declaring import option, subcommand
from interpreter.cli.flags import COUNT, html_flag
from interpreter.cli.output import CommandError
from interpreter.cli.progress import progress
from interpreter.cli.report_files import Reports, report_command
from interpreter.lab.seeds import fresh_seed
from interpreter.lab.sweep.parameters import count_combinations
from interpreter.lab.tuning.aims import read_aims
from interpreter.lab.tuning.running import tune
from interpreter.publish.text.experiments import tuning_lines
from interpreter.support.shell import install_line
from interpreter.support.workers import Workers


@subcommand("tune", help=lambda: words.TUNE)
@option("--aim", "aims", multiple=True, metavar="AIM", help=lambda: words.AIM_FLAG)
@experiments.experiment_flags
@option(
    "--trials",
    type=COUNT,
    default=30,
    show_default=True,
    metavar="N",
    help=lambda: words.TRIALS_FLAG,
)
@option("--confirm", type=COUNT, metavar="N", help=lambda: words.CONFIRM_FLAG)
@html_flag(help=lambda: words.HTML_FLAG)
@report_command
def command(
    aims: tuple[str, ...],
    games: int | None,
    seed: int | None,
    trials: int,
    confirm: int | None,
    workers: Workers,
    reports: Reports,
    **given: Any,
) -> int:
    seed = fresh_seed() if seed is None else seed
    with experiments.as_usage_errors():
        experiment = experiments.experiment_from_flags(MAX_RANGE_LENGTH, **given)
        wanted = read_aims(aims, experiment)
    reports.refuse_bad(experiment.rulebook)
    if (mixes := count_combinations(experiment.parameters)) > trials and not find_spec("optuna"):
        raise CommandError(words.NEEDS_EXTRA.format(mixes=mixes, command=install_line("tune")))
    with progress(words.TUNING) as on_progress:
        tuning = tune(experiment, wanted, games, trials, confirm, seed, workers, on_progress)
    reports.show(tuning, tuning_lines(tuning))
    if reports.html:
        from interpreter.publish.html.experiments import tuning_page

        reports.write(
            reports.html, tuning_page(tuning, experiments.command_to_repeat(seed)).encode()
        )
    played = [trial.point for trial in (*tuning.trials, tuning.best, tuning.present) if trial]
    return experiments.exit_status(played, tuning.interrupted)
