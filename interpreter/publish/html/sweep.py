"""The report of `sweep` as an HTML page."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from interpreter.catalogue import html_reports as words
from interpreter.catalogue.formats import counted, listed
from interpreter.lab.matches import distinct_bots
from interpreter.lab.metrics.registry import Metric
from interpreter.lab.sweep.findings import distinct_metrics
from interpreter.lab.sweep.results import Sweep
from interpreter.publish.html.document import (
    KeyFinding,
    collapsed,
    legend_section,
    page,
    section,
    tables,
)
from interpreter.publish.html.markup import el
from interpreter.publish.html.metric_charts import metric_chart, metric_table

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
    found = (KeyFinding.of(it, anchors.get(it.topic)) for it in sweep.findings)
    body = [
        legend_section(words.KEY_CURVE) if metrics else None,
        (_section(anchor, metric, sweep) for anchor, metric in with_findings.items()),
        _steady(steady, sweep) if steady else None,
    ]
    about = words.SWEPT.format(
        games=counted(sweep.games, "game"),
        parameters=listed([parameter.name for parameter in sweep.parameters]),
        bots=listed(distinct_bots(sweep.seats)),
        seed=sweep.seed,
    )
    return page(words.SWEEP, sweep.title, [about], found, body, command)


def _section(anchor: str, metric: Metric, sweep: Sweep) -> Element:
    return section(
        anchor,
        words.HOW_IT_MOVES.format(
            metric=metric.label, parameters=listed([k.name for k in sweep.parameters], 3)
        ),
        (each.text for each in sweep.findings if each.topic == metric.name),
        metric_chart(metric, sweep.parameters, sweep.points),
        tables([metric_table(metric, sweep.points)]),
    )


def _steady(metrics: Sequence[Metric], sweep: Sweep) -> Element:
    shown = metrics[: max(1, MAX_STEADY_POINTS // len(sweep.points))]
    charts = (metric_chart(each, sweep.parameters, sweep.points) for each in shown)
    rest = len(metrics) - len(shown)
    return section(
        "steady",
        words.WHAT_STAYS,
        (each.text for each in sweep.findings if each.topic in ("steady", "same")),
        collapsed(words.THEIR_CHARTS, charts) if len(shown) > MAX_EXPANDED else charts,
        el("p.muted", words.NOT_TABLED.format(rest)) if rest else None,
        tables(metric_table(each, sweep.points) for each in shown),
    )
