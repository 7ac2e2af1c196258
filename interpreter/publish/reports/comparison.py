"""The report of `diff` and a playtest of each version in, the page that compares them out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from interpreter.lab.playtest.report import Report
from interpreter.lab.statistics import Verdict
from interpreter.publish.reports.bars import Row
from interpreter.publish.reports.edits import Data, edit_headlines, edit_sections
from interpreter.publish.reports.frame import (
    Headline,
    Table,
    chart_key,
    headlines,
    page,
    section,
    tables,
)
from interpreter.publish.reports.lengths import length_chart, length_table
from interpreter.publish.reports.pairing import paired
from interpreter.publish.reports.panels import QUESTIONS, Panel, Question, heading_of, panels_of
from interpreter.publish.reports.playtest import about, chart_of
from interpreter.records.catalogue import charts as words

MOST_TOLD = 3
"""Differences spelt out for one question."""

_FLAGS = {1: words.HIGHER, 0: "", -1: words.LOWER}

Playtests = tuple[Report, Report]


class _Compared(NamedTuple):
    panel: Panel
    rows: list[Row]


def comparison_page(diff: Data, playtests: Playtests | None, command: str) -> str:
    """`diff` is what `diff --json` gives. With no `playtests`, there are no charts."""
    found = list(edit_headlines(diff))
    if playtests is None:
        title = next((each["file"] for each in diff["changes"]), words.UNCHANGED)
        return page(words.COMPARISON, title, (), [headlines(found), edit_sections(diff)], command)
    compared = _compare(diff, playtests)
    body = [
        headlines([*_shifts(diff, playtests, compared), *found]),
        edit_sections(diff),
        chart_key(words.KEY_VERSIONS),
        (_answer(question, panels, playtests) for question, panels in compared.items()),
    ]
    new = playtests[1]
    return page(words.COMPARISON, new.title, about(new, words.COMPARED), body, command)


def _compare(diff: Data, playtests: Playtests) -> dict[Question, list[_Compared]]:
    verdicts = {each["name"]: Verdict(each["verdict"]) for each in diff["metrics"]}
    found = {each: paired(*(panels_of(each, side) for side in playtests)) for each in QUESTIONS}
    figures = sum(len(pairs) for panels in found.values() for _, pairs in panels)
    return {
        question: [
            _Compared(
                panel,
                [
                    Row(
                        pair.label,
                        [side and side.mark for side in (pair.old, pair.new)],
                        _FLAGS[pair.direction(verdicts, figures)],
                    )
                    for pair in pairs
                ],
            )
            for panel, pairs in panels
        ]
        for question, panels in found.items()
        if panels
    }


def _shifts(
    diff: Data, playtests: Playtests, compared: dict[Question, list[_Compared]]
) -> Iterator[Headline]:
    for when, report in zip(words.VERSIONS, playtests, strict=True):
        if report.headline.games and not report.headline.finished:
            yield Headline(words.NONE_FINISHED.format(when.lower()), "wary", "stops")
    told = {question.name: _told(panels) for question, panels in compared.items()}
    yield from (Headline(lines[0], "wary", name) for name, lines in told.items() if lines)
    if not any(told.values()) and all(each.headline.finished for each in playtests):
        yield Headline(words.NOTHING_SHIFTED, "plain" if diff["too_few_games"] else "good")
    if diff["too_few_games"]:
        yield Headline(words.SMALL_SHIFTS, "unsure")


def _told(panels: Sequence[_Compared]) -> list[str]:
    """A sentence for each real difference, the largest of each chart first."""
    sentences = []
    for panel, rows in panels:
        moved = [(row, *(mark.value for mark in row.marks if mark)) for row in rows if row.flag]
        for row, before, after in sorted(moved, key=lambda each: -abs(each[2] - each[1])):
            old, new = panel.unit.apart(before, after)
            subject = panel.subject.format(row.label, panel.caption)
            sentences.append(
                words.SHIFTED[after > before].format(subject=subject, old=old, new=new)
            )
    return sentences


def _answer(question: Question, panels: Sequence[_Compared], playtests: Playtests) -> Element:
    told = _told(panels)
    if rest := told[MOST_TOLD:]:
        told[MOST_TOLD:] = [words.MORE_SHIFTS.format(words.counted(len(rest), "other figure"))]
    lengths = [each.headline.length for each in playtests if each.headline.length]
    has_spread = question.name == "length" and len(lengths) == len(playtests)
    spread = [length_table(lengths)] if has_spread else []
    return section(
        question.name,
        heading_of(question, playtests[1]),
        told or [words.NO_SHIFT],
        (
            chart_of(panel, rows)
            for panel, rows in panels
            if panel.drawn or question.name == "length" or any(row.flag for row in rows)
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
