"""The report of `tune` as an HTML page."""

import math
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from interpreter.catalogue import html_reports as words
from interpreter.catalogue import sweeps as sweep_words
from interpreter.catalogue.formats import listed
from interpreter.lab.matches import distinct_bots
from interpreter.lab.metrics.registry import Metric
from interpreter.lab.sweep.findings import distinct_metrics
from interpreter.lab.sweep.results import Point
from interpreter.lab.sweep.wording import with_interval
from interpreter.lab.tuning.results import AimCheck, Tuning, TuningTrial
from interpreter.publish.html.bars import ChartRow, Reference, bar_chart
from interpreter.publish.html.document import KeyFinding, legend_section, page, section, tables
from interpreter.publish.html.markup import el
from interpreter.publish.html.metric_charts import (
    metric_chart,
    metric_table,
    row_of,
    unit_of,
    with_fair_reference,
)
from interpreter.support.shell import as_typed


def tuning_page(tuning: Tuning, command: str) -> str:
    """Returns the page. `command` makes the same report again."""
    found = map(KeyFinding.of, tuning.findings)
    counts = {"tried": len(tuning.trials), "mixes": tuning.mixes}
    about = words.TUNED.format(bots=listed(distinct_bots(tuning.seats)), seed=tuning.seed, **counts)
    body = _sections(tuning, tuning.best) if tuning.best else None
    return page(words.TUNING, tuning.title, [about], found, body, command)


def _sections(tuning: Tuning, best: TuningTrial) -> Iterator[Element]:
    if tuning.flags or tuning.edits:
        flags = [el("p", sweep_words.APPLY_FLAGS), el("pre.command", as_typed(*tuning.flags))]
        yield section("change", words.WHAT_TO_CHANGE, tuning.edits, flags if tuning.flags else None)
    yield legend_section(words.KEY_AIM)
    has_both = tuning.confirmed and tuning.present and not best.point.is_present
    points = [tuning.present.point, best.point] if tuning.present and has_both else [best.point]
    aimed = {check.measurement.metric: check for check in best.checks if check.measurement}
    for at, (metric, check) in enumerate(aimed.items()):
        assert check.measurement is not None
        verdict = {
            "verdict": sweep_words.VERDICTS[check.verdict],
            "value": with_interval(check.measurement),
        }
        yield section(
            f"aim-{at}",
            words.IS_AIM_MET.format(aim=check.aim),
            [words.AIM_VERDICT[tuning.confirmed].format(**verdict)],
            bar_chart(
                _present_and_best(metric, points), unit_of(metric), metric.label, _band(check)
            ),
            tables([metric_table(metric, points)]),
        )
    others = [each for each in distinct_metrics(tuning.metrics, points) if each not in aimed]
    if others and has_both:
        figures = tables(metric_table(each, points) for each in others)
        charts = (_side_by_side_chart(each, points) for each in others)
        yield section("others", words.WHAT_ELSE, [words.MAY_SPOIL], charts, figures)
    if aimed:
        tried = [each.point for each in tuning.trials]
        search = (
            metric_chart(it, tuning.parameters, tried, _band(check)) for it, check in aimed.items()
        )
        figures = tables(metric_table(each, tried) for each in aimed)
        yield section("search", words.WHAT_WAS_TRIED, [words.TRIED], search, figures)


def _present_and_best(metric: Metric, points: Sequence[Point]) -> list[ChartRow]:
    return [row_of(metric, it, words.SIDES[it.is_present].format(it.label)) for it in points]


def _side_by_side_chart(metric: Metric, points: Sequence[Point]) -> Element:
    rows, reference = with_fair_reference(metric, _present_and_best(metric, points))
    return bar_chart(rows, unit_of(metric), metric.label, reference)


def _band(check: AimCheck) -> Reference:
    least = -math.inf if check.least is None else check.least
    return Reference(least, words.AIM, math.inf if check.most is None else check.most)
