"""The reports of `sweep` and `tune` as terminal text."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from rich.cells import cell_len

from dsl.settings.values import written
from dsl.text.printable import printable
from interpreter.catalogue import sweeps as words
from interpreter.lab.metrics import registry
from interpreter.lab.metrics.registry import Measurement, Metric
from interpreter.lab.sweep.findings import distinct_metrics
from interpreter.lab.sweep.results import Sweep
from interpreter.lab.sweep.wording import amount, interval, with_interval
from interpreter.lab.tuning.results import Tuning, TuningTrial
from interpreter.publish.text.layout import GAP, aligned, padded, screen_width
from interpreter.publish.text.playtest import finding_lines
from interpreter.support.shell import as_typed

MAX_TRIALS_SHOWN = 5
MIN_PLOT_WIDTH, MAX_PLOT_WIDTH = 12, 48
DOT, BAR, FAIR = "●", "─", "┊"


def sweep_lines(swept: Sweep, everything: bool) -> Iterator[str]:
    yield words.SWEPT["value" if len(swept.parameters) == 1 else "mix"].format(
        title=swept.label,
        games=swept.games,
        seed=swept.seed,
    )
    yield from wrap(swept.setup.heading(), screen_width())
    yield from ("", *finding_lines(swept.findings))
    shown = swept.metrics if everything else _worth_a_plot(swept)
    for metric in shown:
        yield from ("", *_plot(metric, swept))
    if shown:
        yield from ("", words.LEGEND)
    if len(shown) < len(swept.metrics):
        yield words.MORE_PLOTS


def _worth_a_plot(swept: Sweep) -> Sequence[Metric]:
    """Selects the metrics that moved or have a finding. If none does, the first two."""
    metrics = distinct_metrics(swept.metrics, swept.points)
    topics = {*swept.moved, *(finding.topic for finding in swept.findings)}
    usual = [each for each in metrics if each.kind is not registry.DRAWS][:2]
    return [each for each in metrics if each.name in topics] or usual


def _plot(metric: Metric, swept: Sweep) -> list[str]:
    """Plots a row for each point. The axis spans all the intervals and the fair value."""
    parameters, points = swept.parameters, swept.points
    measurements = [point.measurements.get(metric.name) for point in points]
    rows = [[*(printable(parameter.name) for parameter in parameters), "", "", ""]]
    for point, measurement in zip(points, measurements, strict=True):
        cells = [words.NOT_PLAYED if point.refusal else words.NO_FIGURE, ""]
        if measurement is not None:
            cells = [amount(metric, measurement.figure.value), interval(measurement)]
        rows.append([*map(written, point.values), words.NOW if point.is_present else "", *cells])
    lines = aligned(rows, numbers_from=0)
    margin = max(map(cell_len, lines)) + len(GAP)
    room = max(MIN_PLOT_WIDTH, min(MAX_PLOT_WIDTH, screen_width() - margin - len(GAP)))
    ends = [end for measurement in measurements if measurement for end in _ends(measurement)]
    least, most = min(ends, default=0), max(ends, default=0)
    drawn = [""] * len(lines)
    if least < most:
        left, right = amount(metric, least), amount(metric, most)
        drawn = [left + right.rjust(max(room - len(left), len(right) + 1))]
        drawn += (_bar(each, least, most, room) if each else "" for each in measurements)
    pairs = zip(lines, drawn, strict=True)
    return [metric.label, *((GAP + padded(line, margin) + bar).rstrip() for line, bar in pairs)]


def _ends(measurement: Measurement) -> list[float]:
    figure = measurement.figure
    ends = figure.value, figure.low, figure.high, measurement.fair
    return [end for end in ends if end is not None]


def _bar(measurement: Measurement, least: float, most: float, room: int) -> str:
    def column(value: float) -> int:
        return round((value - least) / (most - least) * (room - 1))

    cells, figure = [" "] * room, measurement.figure
    if figure.low is not None and figure.high is not None:
        for at in range(column(figure.low), column(figure.high) + 1):
            cells[at] = BAR
    if measurement.fair is not None:
        cells[column(measurement.fair)] = FAIR
    cells[column(figure.value)] = DOT
    return "".join(cells)


def tuning_lines(tuning: Tuning) -> Iterator[str]:
    yield words.TUNED["value" if len(tuning.parameters) == 1 else "mix"].format(
        title=tuning.label,
        tried=len(tuning.trials),
        mixes=tuning.mixes,
        seed=tuning.seed,
    )
    yield from wrap(tuning.setup.heading(), screen_width())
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
