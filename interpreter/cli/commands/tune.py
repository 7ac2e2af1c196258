"""`cardwright tune`: a rulebook, what to vary and some aims in; the values that meet them out."""

from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from dsl.limits import MAX_RANGE_LENGTH
from dsl.settings.values import written
from dsl.text.printable import printable
from interpreter.catalogue import sweeps as words
from interpreter.cli import experiments
from interpreter.cli.flags import COUNT, html_flag, json_flag
from interpreter.cli.output import CommandError, say, say_json
from interpreter.cli.progress import progress
from interpreter.cli.report_files import ReportFiles, with_report_files
from interpreter.cli.workers import with_workers
from interpreter.lab.seeds import fresh_seed
from interpreter.lab.sweep.findings import telling
from interpreter.lab.sweep.wording import amount, with_interval
from interpreter.lab.tuning import export
from interpreter.lab.tuning.aims import read_aims
from interpreter.lab.tuning.results import Trial, Tuning
from interpreter.lab.tuning.running import tune
from interpreter.lab.tuning.searching import mixes_of
from interpreter.publish.text.layout import GAP, aligned
from interpreter.publish.text.playtest import finding_lines
from interpreter.support.shell import as_typed, install_line
from interpreter.support.workers import Workers

RUNNERS_UP = 5


@click.command("tune", help=words.TUNE)
@click.option("--aim", "aims", multiple=True, metavar="AIM", help=words.AIM_FLAG)
@experiments.experiment_flags
@click.option(
    "--trials", type=COUNT, default=30, show_default=True, metavar="N", help=words.TRIALS_FLAG
)
@click.option("--confirm", type=COUNT, metavar="N", help=words.CONFIRM_FLAG)
@html_flag(help=words.HTML_FLAG)
@json_flag
@with_workers
@with_report_files
def command(
    aims: tuple[str, ...],
    games: int,
    seed: int | None,
    trials: int,
    confirm: int | None,
    html: Path | None,
    as_json: bool,
    workers: Workers,
    reports: ReportFiles,
    **of_bench: Any,
) -> int:
    seed = fresh_seed() if seed is None else seed
    with experiments.as_usage_errors():
        bench = experiments.bench_of(MAX_RANGE_LENGTH, **of_bench)
        wanted = read_aims(aims, bench)
    reports.refuse_bad(bench.rulebook)
    if (mixes := mixes_of(bench.knobs)) > trials and not find_spec("optuna"):
        raise CommandError(words.NEEDS_EXTRA.format(mixes=mixes, command=install_line("tune")))
    with progress(words.TUNING) as reach:
        tuning = tune(bench, wanted, games, trials, confirm, seed, workers, reach)
    if as_json:
        say_json(export.as_json(tuning))
    else:
        say("\n".join(_lines(tuning)))
    if html:
        from interpreter.publish.html import tuning_page

        reports.write(html, tuning_page(tuning, experiments.typed_again(seed)).encode())
    played = [trial.point for trial in (*tuning.trials, tuning.best, tuning.present) if trial]
    return experiments.exit_status(played, tuning.interrupted)


def _lines(tuning: Tuning) -> Iterator[str]:
    yield words.TUNED.format(
        title=tuning.title,
        tried=len(tuning.trials),
        mixes=tuning.mixes,
        noun=words.VALUES if len(tuning.knobs) == 1 else words.MIXES,
        bots=experiments.bots_named(tuning.seats),
        seed=tuning.seed,
    )
    yield from ("", *finding_lines(tuning.findings))
    if tuning.best is None:
        return
    yield from ("", words.BEST_TRIALS, *(GAP + line for line in _runners_up(tuning)))
    if tuning.confirmed and tuning.present is not None:
        games = tuning.best.point.games
        yield from ("", words.CONFIRMED.format(games=games, seed=tuning.confirming_seed))
        yield from (GAP + line for line in _side_by_side(tuning, tuning.present, tuning.best))
    if tuning.flags:
        yield from ("", words.APPLY_FLAGS, GAP + as_typed(*tuning.flags))
    if tuning.edits:
        yield from ("", words.APPLY_EDITS, *(GAP + edit for edit in tuning.edits))


def _runners_up(tuning: Tuning) -> list[str]:
    playable = (trial for trial in tuning.trials if trial.loss is not None)
    best = sorted(playable, key=lambda trial: trial.loss or 0)[:RUNNERS_UP]
    aimed = (check.reading.gauge for check in best[0].checks if check.reading)
    gauges = list(dict.fromkeys(aimed))
    rows = [[*(knob.name for knob in tuning.knobs), *(gauge.label for gauge in gauges)]]
    for trial in best:
        readings = (trial.point.readings.get(gauge.name) for gauge in gauges)
        figures = (amount(each.gauge, each.figure.value) if each else "" for each in readings)
        rows.append([*map(written, trial.point.values), *figures])
    return aligned([list(map(printable, row)) for row in rows], numbers_from=0)


def _side_by_side(tuning: Tuning, present: Trial, best: Trial) -> list[str]:
    """Every figure, since what meets an aim may spoil something else."""
    points = [present.point] if best.point.is_present else [present.point, best.point]
    rows = [list(words.BESIDE_HEADINGS[: 1 + len(points)])]
    for at, knob in enumerate(tuning.knobs):
        rows.append([knob.name, *(written(point.values[at]) for point in points)])
    for gauge in telling(tuning.gauges, points):
        readings = (point.readings.get(gauge.name) for point in points)
        rows.append([gauge.label, *(with_interval(r) if r else words.NO_FIGURE for r in readings)])
    return aligned([list(map(printable, row)) for row in rows])
