"""A sweep in, its page of plots out."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from interpreter.catalogue import charts as words
from interpreter.catalogue.figures import counted, listed
from interpreter.lab.matches import distinct_bots
from interpreter.lab.sweep.findings import telling
from interpreter.lab.sweep.results import Gauge, Sweep
from interpreter.publish.html.document import (
    Headline,
    chart_key,
    folded,
    headlines,
    page,
    section,
    tables,
)
from interpreter.publish.html.markup import el
from interpreter.publish.html.metric_charts import gauge_chart, gauge_table
from interpreter.publish.html.playtest import TONES

MAX_UNFOLDED = 3
MAX_STEADY_POINTS = 400
"""Of all the figures that do not move. Past this, their charts would only swell the page."""


def sweep_page(sweep: Sweep, command: str) -> str:
    """`command` makes the same report again."""
    topics = {each.topic for each in sweep.findings} | set(sweep.moved)
    gauges = telling(sweep.gauges, sweep.points)
    told = {f"figure-{at}": each for at, each in enumerate(gauges) if each.name in topics}
    steady = [each for each in gauges if each.name not in topics]
    anchors = {gauge.name: anchor for anchor, gauge in told.items()}
    anchors |= {"steady": "steady"} if steady else {}
    found = (Headline(it.text, TONES[it.tone], anchors.get(it.topic)) for it in sweep.findings)
    body = [
        headlines(found),
        chart_key(words.KEY_CURVE) if gauges else None,
        (_answer(anchor, gauge, sweep) for anchor, gauge in told.items()),
        _steady(steady, sweep) if steady else None,
    ]
    about = words.SWEPT.format(
        games=counted(sweep.games, "game"),
        knobs=listed([knob.name for knob in sweep.knobs]),
        bots=listed(distinct_bots(sweep.seats)),
        seed=sweep.seed,
    )
    return page(words.SWEEP, sweep.title, [about], body, command)


def _answer(anchor: str, gauge: Gauge, sweep: Sweep) -> Element:
    return section(
        anchor,
        words.HOW_IT_MOVES.format(
            gauge=gauge.label, knobs=listed([k.name for k in sweep.knobs], 3)
        ),
        (each.text for each in sweep.findings if each.topic == gauge.name),
        gauge_chart(gauge, sweep.knobs, sweep.points),
        tables([gauge_table(gauge, sweep.points)]),
    )


def _steady(gauges: Sequence[Gauge], sweep: Sweep) -> Element:
    shown = gauges[: max(1, MAX_STEADY_POINTS // len(sweep.points))]
    charts = (gauge_chart(each, sweep.knobs, sweep.points) for each in shown)
    rest = len(gauges) - len(shown)
    return section(
        "steady",
        words.WHAT_STAYS,
        (each.text for each in sweep.findings if each.topic in ("steady", "same")),
        folded(words.THEIR_CHARTS, charts) if len(shown) > MAX_UNFOLDED else charts,
        el("p.muted", words.NOT_TABLED.format(rest)) if rest else None,
        tables(gauge_table(each, sweep.points) for each in shown),
    )
