"""A playtest in, its page out."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from xml.etree.ElementTree import Element

from interpreter.bots import RANDOM
from interpreter.catalogue import charts as words
from interpreter.catalogue.figures import counted, listed
from interpreter.lab.matches import distinct_bots
from interpreter.lab.playtest.report import PlaytestReport, Tone
from interpreter.publish.html.bars import Row, bar_chart
from interpreter.publish.html.document import (
    Headline,
    Table,
    chart_key,
    headlines,
    page,
    section,
    tables,
)
from interpreter.publish.html.lengths import length_chart, length_table
from interpreter.publish.html.markup import Content, el
from interpreter.publish.html.panels import QUESTIONS, Panel, Question, heading_of, panels_of

MAX_ROWS = 20
"""In one chart. Its table has the rest."""

TONES = {Tone.PROBLEM: "wary", Tone.NOTE: "plain", Tone.FINE: "good", Tone.UNSURE: "unsure"}


def playtest_page(report: PlaytestReport, command: str) -> str:
    """`command` makes the same report again."""
    asked = [(each, panels) for each in QUESTIONS if (panels := panels_of(each, report))]
    anchors = {topic: question.name for question, _ in asked for topic in question.topics}
    found = [
        Headline(each.text, TONES[each.tone], anchors.get(each.topic))
        for each in report.findings
        if each in report.opening or (each.topic not in anchors and each.tone is not Tone.FINE)
    ]
    is_sample = 0 < report.watched < report.headline.finished
    notes = [words.WATCHED.format(counted(report.watched, "game"))] if is_sample else []
    body = [
        headlines(found),
        chart_key(*notes) if report.headline.finished else None,
        (_answer(question, panels, report) for question, panels in asked),
    ]
    return page(words.PLAYTEST, report.title, about(report), body, command)


def about(report: PlaytestReport, form: str = words.PLAYED) -> Iterator[str]:
    games = report.headline.games
    bots = listed(distinct_bots(report.seats))
    counts = {
        "games": counted(games, "game"),
        "players": counted(len(report.seats), "player"),
    }
    yield form.format(bots=bots, seed=report.seed, **counts)
    if set(report.seats) == {RANDOM}:
        yield words.RANDOM_NOTE


def chart_of(panel: Panel, rows: Sequence[Row]) -> Content:
    """Of too many rows, the `first` and those that stand out are kept, and then the ends."""

    def rank(place: int) -> tuple[bool, int]:
        from_an_end = min(place - panel.first, len(rows) - 1 - place) if panel.ranked else place
        return place >= panel.first and not rows[place].flag, from_an_end

    kept, shown = set(sorted(range(len(rows)), key=rank)[:MAX_ROWS]), []
    for is_kept, run in groupby(range(len(rows)), kept.__contains__):
        own = [rows[place] for place in run]
        shown += own if is_kept else [Row(words.LEFT_OUT.format(len(own)), ())]
    is_unsure = any(mark and not mark.bounds for row in shown for mark in row.marks)
    note = panel.note or (words.NO_MARGIN if is_unsure else "")
    return bar_chart(shown, panel.unit, panel.caption, panel.reference), note and el(
        "p.muted", note
    )


def _answer(question: Question, panels: Sequence[Panel], report: PlaytestReport) -> Element:
    length = report.headline.length if question.name == "length" else None
    answers = [it.text for topic in question.topics for it in report.findings if it.topic == topic]
    charts = [
        chart_of(
            panel, [Row(each.label, [each.mark], each.flag, each.aside) for each in panel.entries]
        )
        for panel in panels
        if panel.drawn
    ]
    return section(
        question.name,
        heading_of(question, report),
        answers or words.WITHOUT_FINDINGS.get(question.name, ()),
        length_chart([length]) if length else None,
        _faults(report) if question.name == "stops" else None,
        charts,
        tables([*map(_table, panels), *([length_table([length])] if length else [])]),
    )


def _faults(report: PlaytestReport) -> Iterator[Element]:
    for stop in report.headline.stops:
        if stop.fault:
            yield el("pre.command", str(stop.fault))
        games, seats = counted(stop.count, "game"), ",".join(stop.seats)
        form = words.FAULTED if stop.fault else words.ENDLESS
        told = form.format(games=games, most=counted(report.most_decisions, "decision"))
        yield el("p", told, " ", words.WATCH, el("code", f"--seats {seats} --seed {stop.seed}"))


def _table(panel: Panel) -> Table:
    rows = [
        (
            each.label,
            panel.unit.exact(each.figure.value),
            each.mark.margin(panel.unit),
            f"{each.figure.games:,}",
        )
        for each in panel.entries
    ]
    return Table((panel.caption, *words.HEADINGS), rows)
