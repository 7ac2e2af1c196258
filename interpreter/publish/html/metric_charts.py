"""The chart and the table of one metric over the points of a sweep or a search."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

from dsl.languages import formatted
from dsl.settings.values import Answer, written
from interpreter.catalogue import html_reports as words
from interpreter.catalogue import sweeps as sweep_words
from interpreter.lab.metrics import registry
from interpreter.lab.metrics.registry import Metric
from interpreter.lab.sweep.parameters import Parameter
from interpreter.lab.sweep.results import Point
from interpreter.publish.html.charts import ChartRow, Reference, bar_chart, line_chart
from interpreter.publish.html.document import collapsed, table
from interpreter.publish.html.markup import Content, el
from interpreter.publish.html.panels import MAX_ROWS, Panel, panel_chart, ranked
from interpreter.publish.html.scales import ChartUnit

MIN_POINTS_PER_LINE = 3
MAX_LINES = 6
MAX_POINTS = 80
"""The most points in all the line charts of one metric."""
FAIR_TOLERANCE = 0.01
"""Fair shares that differ by less than this, as they do with the draws, are drawn as one."""


def _unit(metric: Metric) -> ChartUnit:
    if metric.kind is registry.CARD:
        return ChartUnit.POINTS
    return ChartUnit.SHARE if metric.is_rate else ChartUnit.NUMBER


def _row(metric: Metric, point: Point, label: str, flag: str = "") -> ChartRow:
    if (measurement := point.measurements.get(metric.name)) is None:
        return ChartRow(label, [None], flag)
    return ChartRow(label, [measurement.figure], flag, fair=measurement.fair)


def _with_reference(
    metric: Metric, rows: list[ChartRow], aim: Reference | None
) -> tuple[list[ChartRow], Reference | None]:
    """Returns the rows and what to compare them with: the aim, or else the fair value."""
    fairs = [row.fair for row in rows if row.fair is not None]
    if aim or not fairs:
        return rows, aim
    label = words.NO_EFFECT if metric.kind is registry.CARD else words.EVEN
    if max(fairs) - min(fairs) < FAIR_TOLERANCE:
        return [row._replace(fair=None) for row in rows], Reference(fmean(fairs), label)
    return [row._replace(aside=row.fair is None) for row in rows], Reference(fairs[0], label)


def metric_chart(
    metric: Metric,
    parameters: Sequence[Parameter],
    points: Sequence[Point],
    aim: Reference | None = None,
) -> Content:
    """Draws line charts along the numeric parameter with the most values, or else bars."""
    rows = [_row(metric, each, each.label, words.NOW if each.is_present else "") for each in points]
    rows, reference = _with_reference(metric, rows, aim)
    along = max(
        range(len(parameters)),
        key=lambda at: parameters[at].is_numeric * len(parameters[at].values),
    )
    curves = defaultdict[tuple[Answer, ...], list[tuple[Answer, ChartRow]]](list)
    for point, row in zip(points, rows, strict=True):
        others = point.values[:along] + point.values[along + 1 :]
        curves[others].append((point.values[along], row))
    suits_lines = len(points) >= MIN_POINTS_PER_LINE * len(curves) and len(curves) <= MAX_LINES
    if not (parameters[along].is_numeric and suits_lines):
        is_ranked = len(rows) > MAX_ROWS
        rows = ranked(rows) if is_ranked else rows
        panel = Panel("metric", metric.label, rows, _unit(metric), reference, ranked=is_ranked)
        return panel_chart(panel)

    step, charts = math.ceil(len(points) / MAX_POINTS), []
    names = [parameter.name for at, parameter in enumerate(parameters) if at != along]
    for others, curve in curves.items():
        ordered = sorted(((int(value), row) for value, row in curve), key=lambda each: each[0])
        kept = [each for at, each in enumerate(ordered) if at % step == 0 or each[1].flag]
        settings = (f"{name}={written(value)}" for name, value in zip(names, others, strict=True))
        charts.append(
            line_chart(
                [row._replace(label=ChartUnit.NUMBER.tick(value)) for value, row in kept],
                [value for value, _ in kept],
                _unit(metric),
                ", ".join((metric.label, *settings)),
                parameters[along].name,
                reference,
                beside=rows,
            )
        )
    return charts, el("p.muted", words.SOME_VALUES.format(step=step)) if step > 1 else None


def present_and_best_chart(
    metric: Metric, points: Sequence[Point], aim: Reference | None = None
) -> Content:
    rows = [
        _row(metric, it, (words.PRESENT if it.is_present else words.BEST).format(point=it.label))
        for it in points
    ]
    rows, reference = _with_reference(metric, rows, aim)
    return bar_chart(rows, _unit(metric), metric.label, reference)


def metric_tables(metrics: Iterable[Metric], points: Sequence[Point]) -> Content:
    def row(metric: Metric, point: Point) -> tuple[str, ...]:
        if (measurement := point.measurements.get(metric.name)) is None:
            why = sweep_words.NOT_PLAYED if point.refusal else sweep_words.NO_FIGURE
            return point.label, why, "", ""
        figure = measurement.figure
        return point.label, *_unit(metric).cells(figure), formatted(figure.games, ",")

    tables = (
        table((metric.label, *words.HEADINGS), [row(metric, point) for point in points])
        for metric in metrics
    )
    return collapsed(words.FIGURES, tables)
