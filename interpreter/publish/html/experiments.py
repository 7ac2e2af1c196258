"""The reports of `sweep` and `tune` as HTML pages."""

import math
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from interpreter.catalogue import html_reports as words
from interpreter.catalogue import sweeps as sweep_words
from interpreter.catalogue.formats import counted, listed
from interpreter.lab.metrics.registry import Metric
from interpreter.lab.sweep.findings import distinct_metrics
from interpreter.lab.sweep.results import Sweep
from interpreter.lab.sweep.wording import with_interval
from interpreter.lab.tuning.results import AimCheck, Tuning, TuningTrial
from interpreter.publish.html.charts import Reference
from interpreter.publish.html.document import collapsed, key_finding, legend_section, page, section
from interpreter.publish.html.markup import el
from interpreter.publish.html.metric_charts import (
    metric_chart,
    metric_tables,
    present_and_best_chart,
)
from interpreter.support.shell import as_typed

MAX_EXPANDED = 3
MAX_STEADY_POINTS = 400
"""The most points charted for all the metrics that do not move, to keep the page small."""


def sweep_page(sweep: Sweep, command: str) -> str:
    """Returns the page. `command` makes the same report again."""
    topics = {each.topic for each in sweep.findings} | set(sweep.moved)
    metrics = distinct_metrics(sweep.metrics, sweep.points)
    with_findings = {f"figure-{at}": each for at, each in enumerate(metrics) if each.name in topics}
    steady = [each for each in metrics if each.name not in topics]
    anchors = {metric.name: anchor for anchor, metric in with_findings.items()}
    anchors |= {"steady": "steady"} if steady else {}
    found = (key_finding(it.text, it.tone, anchors.get(it.topic)) for it in sweep.findings)
    body = [
        legend_section(words.KEY_CURVE) if metrics else None,
        (_metric_section(anchor, metric, sweep) for anchor, metric in with_findings.items()),
        _steady_section(steady, sweep) if steady else None,
    ]
    about = words.SWEPT.format(
        games=counted(sweep.games, "game"),
        parameters=listed([parameter.name for parameter in sweep.parameters]),
        seed=sweep.seed,
    )
    return page(words.SWEEP, sweep.label, [sweep.setup.heading(), about], found, body, command)


def _metric_section(anchor: str, metric: Metric, sweep: Sweep) -> Element:
    parameters = listed([each.name for each in sweep.parameters], 3)
    return section(
        anchor,
        words.HOW_IT_MOVES.format(metric=metric.label, parameters=parameters),
        (each.text for each in sweep.findings if each.topic == metric.name),
        metric_chart(metric, sweep.parameters, sweep.points),
        metric_tables([metric], sweep.points),
    )


def _steady_section(metrics: Sequence[Metric], sweep: Sweep) -> Element:
    shown = metrics[: max(1, MAX_STEADY_POINTS // len(sweep.points))]
    charts = (metric_chart(each, sweep.parameters, sweep.points) for each in shown)
    rest = len(metrics) - len(shown)
    return section(
        "steady",
        words.WHAT_STAYS,
        (each.text for each in sweep.findings if each.topic in ("steady", "same")),
        collapsed(words.THEIR_CHARTS, charts) if len(shown) > MAX_EXPANDED else charts,
        el("p.muted", words.NOT_TABLED.format(count=rest)) if rest else None,
        metric_tables(shown, sweep.points),
    )


def tuning_page(tuning: Tuning, command: str) -> str:
    """Returns the page. `command` makes the same report again."""
    found = (key_finding(each.text, each.tone) for each in tuning.findings)
    counts = {"tried": len(tuning.trials), "mixes": tuning.mixes}
    about = words.TUNED.format(seed=tuning.seed, **counts)
    body = _tuning_sections(tuning, tuning.best) if tuning.best else None
    return page(words.TUNING, tuning.label, [tuning.setup.heading(), about], found, body, command)


def _tuning_sections(tuning: Tuning, best: TuningTrial) -> Iterator[Element]:
    if tuning.flags or tuning.edits:
        flags = [el("p", sweep_words.APPLY_FLAGS), el("pre.command", as_typed(*tuning.flags))]
        yield section("change", words.WHAT_TO_CHANGE, tuning.edits, flags if tuning.flags else None)
    yield legend_section(words.KEY_AIM)
    has_both = tuning.confirmed and tuning.present and not best.point.is_present
    points = [tuning.present.point, best.point] if tuning.present and has_both else [best.point]
    aimed = {check.measurement.metric: check for check in best.checks if check.measurement}
    for at, (metric, check) in enumerate(aimed.items()):
        assert check.measurement is not None
        verdict, value = sweep_words.VERDICTS[check.verdict], with_interval(check.measurement)
        answer = words.AIM_CONFIRMED if tuning.confirmed else words.AIM_UNCONFIRMED
        yield section(
            f"aim-{at}",
            words.IS_AIM_MET.format(aim=check.aim),
            [answer.format(verdict=verdict, value=value)],
            present_and_best_chart(metric, points, _band(check)),
            metric_tables([metric], points),
        )
    others = [each for each in distinct_metrics(tuning.metrics, points) if each not in aimed]
    if others and has_both:
        figures = metric_tables(others, points)
        charts = (present_and_best_chart(each, points) for each in others)
        yield section("others", words.WHAT_ELSE, [words.MAY_SPOIL], charts, figures)
    if aimed:
        tried = [each.point for each in tuning.trials]
        search = (
            metric_chart(it, tuning.parameters, tried, _band(check)) for it, check in aimed.items()
        )
        figures = metric_tables(aimed, tried)
        yield section("search", words.WHAT_WAS_TRIED, [words.TRIED], search, figures)


def _band(check: AimCheck) -> Reference:
    least = -math.inf if check.least is None else check.least
    return Reference(least, words.AIM, math.inf if check.most is None else check.most)
