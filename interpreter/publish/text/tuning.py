"""The report of `tune` as terminal text."""

from collections.abc import Iterator

from dsl.settings.values import written
from dsl.text.joining import joined
from dsl.text.printable import printable
from interpreter.catalogue import sweeps as words
from interpreter.lab.matches import distinct_bots
from interpreter.lab.sweep.findings import telling
from interpreter.lab.sweep.wording import amount, with_interval
from interpreter.lab.tuning.results import Trial, Tuning
from interpreter.publish.text.findings import finding_lines
from interpreter.publish.text.layout import GAP, aligned
from interpreter.support.shell import as_typed

RUNNERS_UP = 5


def tuning_lines(tuning: Tuning) -> Iterator[str]:
    yield words.TUNED.format(
        title=tuning.title,
        tried=len(tuning.trials),
        mixes=tuning.mixes,
        noun=words.VALUES if len(tuning.knobs) == 1 else words.MIXES,
        bots=joined(distinct_bots(tuning.seats)),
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
