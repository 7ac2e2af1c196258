"""The report of `simulate` as an HTML page."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from interpreter.bots import RANDOM
from interpreter.catalogue import html_reports as words
from interpreter.catalogue.formats import counted, listed
from interpreter.lab.matches import distinct_bots
from interpreter.lab.playtest.report import PlaytestReport, Tone
from interpreter.publish.html.bars import ChartRow
from interpreter.publish.html.document import (
    DataTable,
    KeyFinding,
    legend_section,
    page,
    section,
    tables,
)
from interpreter.publish.html.lengths import length_chart, length_table
from interpreter.publish.html.markup import el
from interpreter.publish.html.panels import (
    SECTIONS,
    PageSection,
    Panel,
    heading_of,
    panel_chart,
    panels_of,
)


def playtest_page(report: PlaytestReport, command: str) -> str:
    """Returns the page. `command` makes the same report again."""
    asked = [(each, panels) for each in SECTIONS if (panels := panels_of(each, report))]
    anchors = {
        topic: page_section.name for page_section, _ in asked for topic in page_section.topics
    }
    found = [
        KeyFinding.of(each, anchors.get(each.topic))
        for each in report.findings
        if each in report.opening or (each.topic not in anchors and each.tone is not Tone.FINE)
    ]
    is_sample = 0 < report.watched < report.headline.finished
    notes = [words.WATCHED.format(counted(report.watched, "game"))] if is_sample else []
    body = [
        legend_section(*notes) if report.headline.finished else None,
        (_section(page_section, panels, report) for page_section, panels in asked),
    ]
    return page(words.PLAYTEST, report.title, about(report), found, body, command)


def about(report: PlaytestReport, template: str = words.PLAYED) -> Iterator[str]:
    """Yields the lines under the title, which say what was played."""
    games = report.headline.games
    bots = listed(distinct_bots(report.seats))
    counts = {
        "games": counted(games, "game"),
        "players": counted(len(report.seats), "player"),
    }
    yield template.format(bots=bots, seed=report.seed, **counts)
    if set(report.seats) == {RANDOM}:
        yield words.RANDOM_NOTE


def _section(page_section: PageSection, panels: Sequence[Panel], report: PlaytestReport) -> Element:
    length = report.headline.length if page_section.name == "length" else None
    answers = [
        it.text for topic in page_section.topics for it in report.findings if it.topic == topic
    ]
    charts = [
        panel_chart(
            panel,
            [ChartRow(each.label, [each.mark], each.flag, each.aside) for each in panel.entries],
        )
        for panel in panels
        if panel.drawn
    ]
    return section(
        page_section.name,
        heading_of(page_section, report),
        answers or words.WITHOUT_FINDINGS.get(page_section.name, ()),
        length_chart([length]) if length else None,
        _faults(report) if page_section.name == "stops" else None,
        charts,
        tables([*map(_table, panels), *([length_table([length])] if length else [])]),
    )


def _faults(report: PlaytestReport) -> Iterator[Element]:
    for stop in report.headline.stops:
        if stop.fault:
            yield el("pre.command", str(stop.fault))
        games, seats = counted(stop.count, "game"), ",".join(stop.seats)
        template = words.FAULTED if stop.fault else words.ENDLESS
        text = template.format(games=games, most=counted(report.most_decisions, "decision"))
        yield el("p", text, " ", words.WATCH, el("code", f"--seats {seats} --seed {stop.seed}"))


def _table(panel: Panel) -> DataTable:
    rows = [
        (
            each.label,
            panel.unit.exact(each.figure.value),
            each.mark.margin(panel.unit),
            f"{each.figure.games:,}",
        )
        for each in panel.entries
    ]
    return DataTable((panel.caption, *words.HEADINGS), rows)
