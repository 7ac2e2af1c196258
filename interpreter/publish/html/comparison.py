"""The report of `diff` and a playtest of each version in, the page that compares them out."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from dsl.settings.questions import as_name
from interpreter.catalogue import charts as words
from interpreter.catalogue.figures import counted
from interpreter.lab.diff.results import EditReport, PlayReport
from interpreter.lab.metrics.headline import Length
from interpreter.lab.metrics.significance import split_risk
from interpreter.lab.playtest.common_basis import on_one_basis
from interpreter.lab.playtest.report import PlaytestReport
from interpreter.publish.html.bars import Mark, Row
from interpreter.publish.html.document import (
    Headline,
    Table,
    chart_key,
    headlines,
    page,
    section,
    tables,
)
from interpreter.publish.html.edits import edit_headlines, edit_sections
from interpreter.publish.html.lengths import length_chart, length_table
from interpreter.publish.html.pairing import Pair, paired
from interpreter.publish.html.panels import QUESTIONS, Panel, Question, heading_of, panels_of
from interpreter.publish.html.playtest import about, chart_of
from interpreter.publish.html.scales import Unit

MAX_TOLD = 3
"""Differences spelt out for one question."""

_FLAGS = {1: words.HIGHER, 0: "", -1: words.LOWER}

Playtests = tuple[PlaytestReport, PlaytestReport]


class _Compared(NamedTuple):
    panel: Panel
    rows: list[Row]


def comparison_page(
    edits: EditReport, play: PlayReport, playtests: Playtests | None, command: str
) -> str:
    """With no `playtests`, only the metrics of `play` are charted."""
    if playtests is None:
        title = next((each.file for each in edits.changes), words.UNCHANGED)
        lines = [words.CUT_SHORT.format(counted(play.games, "game"))] if play.games else []
        panels = _own_figures(play)
        answers = {"figures": (words.WHAT_SHIFTED, panels)} if panels else {}
    else:
        title, lines = playtests[1].title, list(about(playtests[1], words.COMPARED))
        answers = {
            question.name: (heading_of(question, playtests[1]), panels)
            for question, panels in _compare(edits, play, playtests).items()
        }
    told = {name: _told(panels) for name, (_, panels) in answers.items()}
    lengths = [each.headline.length for each in playtests or () if each.headline.length]
    shifted_first = sorted(answers, key=lambda name: not told[name])
    body = [
        headlines([*_unfinished(playtests), *_shifts(play, told), *edit_headlines(edits, play)]),
        edit_sections(edits, play),
        chart_key(words.KEY_VERSIONS) if playtests else None,
        (_answer(name, *answers[name], lengths) for name in shifted_first),
    ]
    return page(words.COMPARISON, title, lines, body, command)


def _own_figures(play: PlayReport) -> list[_Compared]:
    """Shares go in one chart, and each other kind of figure in its own. None has a margin."""
    charts: dict[str, _Compared] = {}
    for metric in play.metrics:
        is_rate = metric.is_rate
        kind = "" if is_rate else re.sub(r"\.p\d+$", "", metric.name)
        caption, unit = (words.OF_GAMES, Unit.SHARE) if is_rate else (words.AVERAGE, Unit.NUMBER)
        panel = Panel(caption, unit, (), note=words.MARGINS_UNKNOWN)
        flag = _FLAGS[metric.verdict.direction]
        row = Row(metric.label, [Mark(metric.old), Mark(metric.new)], flag)
        charts.setdefault(kind, _Compared(panel, [])).rows.append(row)
    return list(charts.values())


def _compare(
    edits: EditReport, play: PlayReport, playtests: Playtests
) -> dict[Question, list[_Compared]]:
    """What the changes name comes first. Since that is what the designer asks about, its few
    figures share half of the risk of a false mark, and all the others share the rest."""
    verdicts = {each.name: each.verdict for each in play.metrics}
    playtests = on_one_basis(*playtests)
    found = {
        each: paired(*(panels_of(each, side, *playtests) for side in playtests))
        for each in QUESTIONS
    }
    edited = {as_name(change.name) for change in edits.changes if change.name}

    def is_edited(pair: Pair) -> bool:
        return as_name(pair.name) in edited

    risks = split_risk(
        is_edited(pair) for panels in found.values() for _, pairs in panels for pair in pairs
    )

    def row(pair: Pair) -> Row:
        sides, risk = (pair.old, pair.new), risks[is_edited(pair)]
        marks, flag = [side and side.mark for side in sides], _FLAGS[pair.direction(verdicts, risk)]
        return Row(pair.label, marks, flag, any(side and side.aside for side in sides))

    def compared(panel: Panel, pairs: Sequence[Pair]) -> _Compared:
        if first := sum(map(is_edited, pairs)):
            panel = panel._replace(note=f"{words.EDITED_FIRST} {panel.note}".strip(), first=first)
        return _Compared(panel, list(map(row, sorted(pairs, key=is_edited, reverse=True))))

    return {
        question: [compared(*each) for each in panels]
        for question, panels in found.items()
        if panels
    }


def _unfinished(playtests: Playtests | None) -> Iterator[Headline]:
    for when, report in zip(words.VERSIONS, playtests or (), strict=False):
        if not report.headline.finished:
            yield Headline(words.NONE_FINISHED.format(when.lower()), "wary", "stops")


def _shifts(play: PlayReport, told: Mapping[str, Sequence[str]]) -> Iterator[Headline]:
    yield from (Headline(lines[0], "wary", name) for name, lines in told.items() if lines)
    if not any(told.values()) and any(each.name == "length" for each in play.metrics):
        yield Headline(words.NOTHING_SHIFTED, "plain" if play.too_few_games else "good")
    if play.too_few_games:
        yield Headline(words.SMALL_SHIFTS, "unsure")


def _told(panels: Sequence[_Compared]) -> list[str]:
    """A sentence for each real difference, the largest of each chart first."""
    sentences = []
    for panel, rows in panels:
        moved = {row.label: [mark.value for mark in row.marks if mark] for row in rows if row.flag}
        for label in sorted(moved, key=lambda label: min(moved[label]) - max(moved[label])):
            before, after = moved[label]
            old, new = panel.unit.apart(before, after)
            subject = panel.subject(label)
            sentences.append(
                words.SHIFTED[after > before].format(subject=subject, old=old, new=new)
            )
    return sentences


def _answer(
    name: str, heading: str, panels: Sequence[_Compared], lengths: Sequence[Length]
) -> Element:
    told = _told(panels)
    if rest := told[MAX_TOLD:]:
        told[MAX_TOLD:] = [words.MORE_SHIFTS.format(counted(len(rest), "other figure"))]
    has_spread = name == "length" and len(lengths) == len(words.VERSIONS)
    spread = [length_table(lengths)] if has_spread else []
    return section(
        name,
        heading,
        told or [words.NO_SHIFT],
        (
            chart_of(panel, rows)
            for panel, rows in panels
            if panel.drawn or name == "length" or any(row.flag for row in rows)
        ),
        length_chart(lengths) if has_spread else None,
        tables([*(_table(*each) for each in panels), *spread]),
    )


def _table(panel: Panel, rows: Sequence[Row]) -> Table:
    def cells(row: Row) -> Iterator[str]:
        for mark in row.marks:
            yield panel.unit.exact(mark.value) if mark else words.NO_FIGURE
            yield mark.margin(panel.unit) if mark else words.NO_FIGURE

    headings = (panel.caption, *words.PAIR_HEADINGS)
    return Table(headings, [(row.label, *cells(row), row.flag) for row in rows])
