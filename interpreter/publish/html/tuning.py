"""A search for better values in, its page out."""

import math
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from interpreter.catalogue import charts as words
from interpreter.catalogue import sweeps as sweep_words
from interpreter.catalogue.figures import listed
from interpreter.lab.matches import distinct_bots
from interpreter.lab.sweep.findings import telling
from interpreter.lab.sweep.results import Gauge, Point
from interpreter.lab.sweep.wording import with_interval
from interpreter.lab.tuning.results import Check, Trial, Tuning
from interpreter.publish.html.bars import Reference, Row, bar_chart
from interpreter.publish.html.document import Headline, chart_key, headlines, page, section, tables
from interpreter.publish.html.markup import el
from interpreter.publish.html.metric_charts import (
    against_fair,
    gauge_chart,
    gauge_table,
    row_of,
    unit_of,
)
from interpreter.publish.html.playtest import TONES
from interpreter.support.shell import as_typed


def tuning_page(tuning: Tuning, command: str) -> str:
    """`command` makes the same report again."""
    found = headlines(Headline(each.text, TONES[each.tone]) for each in tuning.findings)
    counts = {"tried": len(tuning.trials), "mixes": tuning.mixes}
    about = words.TUNED.format(bots=listed(distinct_bots(tuning.seats)), seed=tuning.seed, **counts)
    body = [found, _sections(tuning, tuning.best) if tuning.best else None]
    return page(words.TUNING, tuning.title, [about], body, command)


def _sections(tuning: Tuning, best: Trial) -> Iterator[Element]:
    if tuning.flags or tuning.edits:
        flags = [el("p", sweep_words.APPLY_FLAGS), el("pre.command", as_typed(*tuning.flags))]
        yield section("change", words.WHAT_TO_CHANGE, tuning.edits, flags if tuning.flags else None)
    yield chart_key(words.KEY_AIM)
    is_beside = tuning.confirmed and tuning.present and not best.point.is_present
    points = [tuning.present.point, best.point] if tuning.present and is_beside else [best.point]
    aimed = {check.reading.gauge: check for check in best.checks if check.reading}
    for at, (gauge, check) in enumerate(aimed.items()):
        assert check.reading is not None
        verdict = {
            "verdict": sweep_words.VERDICTS[check.verdict],
            "value": with_interval(check.reading),
        }
        yield section(
            f"aim-{at}",
            words.IS_AIM_MET.format(aim=check.aim),
            [words.AIM_VERDICT[tuning.confirmed].format(**verdict)],
            bar_chart(_sides(gauge, points), unit_of(gauge), gauge.label, _band(check)),
            tables([gauge_table(gauge, points)]),
        )
    others = [each for each in telling(tuning.gauges, points) if each not in aimed]
    if others and is_beside:
        figures = tables(gauge_table(each, points) for each in others)
        charts = (_beside(each, points) for each in others)
        yield section("others", words.WHAT_ELSE, [words.MAY_SPOIL], charts, figures)
    if aimed:
        tried = [each.point for each in tuning.trials]
        search = (gauge_chart(it, tuning.knobs, tried, _band(check)) for it, check in aimed.items())
        figures = tables(gauge_table(each, tried) for each in aimed)
        yield section("search", words.WHAT_WAS_TRIED, [words.TRIED], search, figures)


def _sides(gauge: Gauge, points: Sequence[Point]) -> list[Row]:
    return [row_of(gauge, it, words.SIDES[it.is_present].format(it.label)) for it in points]


def _beside(gauge: Gauge, points: Sequence[Point]) -> Element:
    rows, reference = against_fair(gauge, _sides(gauge, points))
    return bar_chart(rows, unit_of(gauge), gauge.label, reference)


def _band(check: Check) -> Reference:
    least = -math.inf if check.least is None else check.least
    return Reference(least, words.AIM, math.inf if check.most is None else check.most)
