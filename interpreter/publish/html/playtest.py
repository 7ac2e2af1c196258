"""The report of `simulate` as an HTML page."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from dsl.languages import formatted
from interpreter.bots import RANDOM
from interpreter.catalogue import html_reports as words
from interpreter.catalogue import recorded
from interpreter.catalogue.formats import counted, listed
from interpreter.lab.matches import distinct_bots
from interpreter.lab.playtest.report import PlaytestReport, Tone
from interpreter.lab.recorded.report import RecordedReport
from interpreter.publish.html.document import (
    collapsed,
    key_finding,
    legend_section,
    page,
    section,
    table,
)
from interpreter.publish.html.lengths import length_chart, length_table
from interpreter.publish.html.markup import Content, el
from interpreter.publish.html.panels import SECTIONS, Panel, heading_of, panel_chart, panels_of
from interpreter.publish.text.recorded import comparison, heading_lines, note_lines

_TOPICS = {"stops": ("faults", "stopped"), "seats": ("seats", "draws")}
"""The findings that a section shows. Any other section shows the topic of its own name."""


def recorded_page(report: RecordedReport, command: str) -> str:
    """The page of `report`: that of a playtest, after the bots' figures and the players' notes."""
    rows, notes = comparison(report), list(note_lines(report))
    first = [
        section("bots", recorded.COMPARED, (), table(recorded.COMPARISON_HEADINGS, rows))
        if rows
        else None,
        section("notes", recorded.NOTES, (), (el("p", note) for note in notes)) if notes else None,
    ]
    return _page(recorded.KIND, report.people, heading_lines(report), first, command)


def playtest_page(report: PlaytestReport, command: str) -> str:
    """Returns the page. `command` makes the same report again."""
    return _page(words.PLAYTEST, report, _heading(report), None, command)


def _page(
    kind: str, report: PlaytestReport, heading: Iterator[str], first: Content, command: str
) -> str:
    sections = {name: panels for name in SECTIONS if (panels := panels_of(name, report))}
    anchors = {topic: name for name in sections for topic in _TOPICS.get(name, [name])}
    found = [
        key_finding(each.text, each.tone, anchors.get(each.topic))
        for each in report.findings
        if each in report.opening or (each.topic not in anchors and each.tone is not Tone.FINE)
    ]
    is_sample = 0 < report.watched < report.headline.finished
    notes = [words.WATCHED.format(games=counted(report.watched, "game"))] if is_sample else []
    body = [
        first,
        legend_section(*notes) if report.headline.finished else None,
        (_section(name, panels, report) for name, panels in sections.items()),
    ]
    return page(kind, report.label, heading, found, body, command)


def _heading(report: PlaytestReport) -> Iterator[str]:
    if report.setup is None:
        yield from _about(report)
        return
    yield report.setup.heading()
    yield words.GAMES_AND_SEED.format(
        games=counted(report.headline.games, "game"), seed=report.seed
    )
    if set(report.seats) == {RANDOM}:
        yield words.RANDOM_NOTE


def _about(report: PlaytestReport) -> Iterator[str]:
    """Yields the lines under the title, which say what was played."""
    games, players = counted(report.headline.games, "game"), counted(len(report.seats), "player")
    bots = listed(distinct_bots(report.seats))
    yield words.PLAYED.format(games=games, players=players, bots=bots, seed=report.seed)
    if set(report.seats) == {RANDOM}:
        yield words.RANDOM_NOTE


def _section(name: str, panels: Sequence[Panel], report: PlaytestReport) -> Element:
    length = report.headline.length if name == "length" else None
    topics = _TOPICS.get(name, [name])
    answers = [each.text for topic in topics for each in report.findings if each.topic == topic]
    return section(
        name,
        heading_of(name, report),
        answers or filter(None, [words.WITHOUT_FINDINGS.get(name)]),
        length_chart([length]) if length else None,
        _faults(report) if name == "stops" else None,
        (panel_chart(panel) for panel in panels if panel.drawn),
        collapsed(words.FIGURES, map(_table, panels), length_table([length]) if length else None),
    )


def _faults(report: PlaytestReport) -> Iterator[Element]:
    for stop in report.stops:
        if stop.fault:
            yield el("pre.command", str(stop.fault))
        games, seats = counted(stop.count, "game"), ",".join(stop.seats)
        template = words.FAULTED if stop.fault else words.ENDLESS
        text = template.format(games=games, most=counted(report.max_decisions, "decision"))
        yield el("p", f"{text} {words.WATCH} ", el("code", f"--seats {seats} --seed {stop.seed}"))


def _table(panel: Panel) -> Content:
    rows = [
        (row.label, *panel.unit.cells(figure), formatted(figure.games, ","))
        for row in panel.rows
        for figure in filter(None, row.figures)
    ]
    return table((panel.caption, *words.HEADINGS), rows)
