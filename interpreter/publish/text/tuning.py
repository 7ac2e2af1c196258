"""The report of `tune` as terminal text."""

from collections.abc import Iterator

from dsl.settings.values import written
from dsl.text.joining import joined
from dsl.text.printable import printable
from interpreter.catalogue import sweeps as words
from interpreter.lab.matches import distinct_bots
from interpreter.lab.sweep.findings import distinct_metrics
from interpreter.lab.sweep.wording import amount, with_interval
from interpreter.lab.tuning.results import Tuning, TuningTrial
from interpreter.publish.text.findings import finding_lines
from interpreter.publish.text.layout import GAP, aligned
from interpreter.support.shell import as_typed

MAX_TRIALS_SHOWN = 5


def tuning_lines(tuning: Tuning) -> Iterator[str]:
    yield words.TUNED.format(
        title=tuning.title,
        tried=len(tuning.trials),
        mixes=tuning.mixes,
        noun=words.VALUES if len(tuning.parameters) == 1 else words.MIXES,
        bots=joined(distinct_bots(tuning.seats)),
        seed=tuning.seed,
    )
    yield from ("", *finding_lines(tuning.findings))
    if tuning.best is None:
        return
    yield from ("", words.BEST_TRIALS, *(GAP + line for line in _best_trials(tuning)))
    if tuning.confirmed and tuning.present is not None:
        games = tuning.best.point.games
        yield from ("", words.CONFIRMED.format(games=games, seed=tuning.confirming_seed))
        yield from (GAP + line for line in _side_by_side(tuning, tuning.present, tuning.best))
    if tuning.flags:
        yield from ("", words.APPLY_FLAGS, GAP + as_typed(*tuning.flags))
    if tuning.edits:
        yield from ("", words.APPLY_EDITS, *(GAP + edit for edit in tuning.edits))


def _best_trials(tuning: Tuning) -> list[str]:
    playable = (trial for trial in tuning.trials if trial.loss is not None)
    best = sorted(playable, key=lambda trial: trial.loss or 0)[:MAX_TRIALS_SHOWN]
    aimed = (check.measurement.metric for check in best[0].checks if check.measurement)
    metrics = list(dict.fromkeys(aimed))
    names = [parameter.name for parameter in tuning.parameters]
    rows = [[*names, *(metric.label for metric in metrics)]]
    for trial in best:
        measurements = (trial.point.measurements.get(metric.name) for metric in metrics)
        figures = (amount(each.metric, each.figure.value) if each else "" for each in measurements)
        rows.append([*map(written, trial.point.values), *figures])
    return aligned([list(map(printable, row)) for row in rows], numbers_from=0)


def _side_by_side(tuning: Tuning, present: TuningTrial, best: TuningTrial) -> list[str]:
    """Compares the present and best values on every metric, as one aim may spoil another."""
    points = [present.point] if best.point.is_present else [present.point, best.point]
    rows = [list(words.BESIDE_HEADINGS[: 1 + len(points)])]
    for at, parameter in enumerate(tuning.parameters):
        rows.append([parameter.name, *(written(point.values[at]) for point in points)])
    for metric in distinct_metrics(tuning.metrics, points):
        measurements = (point.measurements.get(metric.name) for point in points)
        cells = (with_interval(each) if each else words.NO_FIGURE for each in measurements)
        rows.append([metric.label, *cells])
    return aligned([list(map(printable, row)) for row in rows])
