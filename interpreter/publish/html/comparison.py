"""The report of `diff` as an HTML page, with both versions in the same charts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from dsl.settings.questions import as_name
from interpreter.catalogue import html_reports as words
from interpreter.catalogue.formats import counted
from interpreter.lab.diff.results import EditReport, PlayReport
from interpreter.lab.metrics.headline import Length
from interpreter.lab.metrics.significance import split_risk
from interpreter.lab.playtest.common_basis import on_one_basis
from interpreter.lab.playtest.report import PlaytestReport
from interpreter.publish.html.bars import ChartMark, ChartRow
from interpreter.publish.html.document import (
    DataTable,
    KeyFinding,
    legend_section,
    page,
    section,
    tables,
)
from interpreter.publish.html.edits import edit_findings, edit_sections
from interpreter.publish.html.lengths import length_chart, length_table
from interpreter.publish.html.pairing import EntryPair, paired
from interpreter.publish.html.panels import (
    SECTIONS,
    PageSection,
    Panel,
    heading_of,
    panel_chart,
    panels_of,
)
from interpreter.publish.html.playtest import about
from interpreter.publish.html.scales import ChartUnit

MAX_SENTENCES = 3
"""The most differences that one section spells out."""

_FLAGS = {1: words.HIGHER, 0: "", -1: words.LOWER}

Playtests = tuple[PlaytestReport, PlaytestReport]


class _ComparedPanel(NamedTuple):
    panel: Panel
    rows: list[ChartRow]


def comparison_page(
    edits: EditReport, play: PlayReport, playtests: Playtests | None, command: str
) -> str:
    """Returns the page. With no `playtests`, only the metrics of `play` are charted."""
    if playtests is None:
        title = next((each.file for each in edits.changes), words.UNCHANGED)
        lines = [words.CUT_SHORT.format(counted(play.games, "game"))] if play.games else []
        panels = _metric_panels(play)
        sections = {"figures": (words.WHAT_SHIFTED, panels)} if panels else {}
    else:
        title, lines = playtests[1].title, list(about(playtests[1], words.COMPARED))
        sections = {
            page_section.name: (heading_of(page_section, playtests[1]), panels)
            for page_section, panels in _compare(edits, play, playtests).items()
        }
    sentences = {name: _shift_sentences(panels) for name, (_, panels) in sections.items()}
    lengths = [each.headline.length for each in playtests or () if each.headline.length]
    shifted_first = sorted(sections, key=lambda name: not sentences[name])
    found = [*_unfinished(playtests), *_shifts(play, sentences), *edit_findings(edits, play)]
    body = [
        edit_sections(edits, play),
        legend_section(words.KEY_VERSIONS) if playtests else None,
        (_section(name, *sections[name], lengths) for name in shifted_first),
    ]
    return page(words.COMPARISON, title, lines, found, body, command)


def _metric_panels(play: PlayReport) -> list[_ComparedPanel]:
    """Charts the metrics of `play`: all rates together, and each other kind on its own."""
    charts: dict[str, _ComparedPanel] = {}
    for metric in play.metrics:
        is_rate = metric.is_rate
        kind = "" if is_rate else re.sub(r"\.p\d+$", "", metric.name)
        caption, unit = (
            (words.OF_GAMES, ChartUnit.SHARE) if is_rate else (words.AVERAGE, ChartUnit.NUMBER)
        )
        panel = Panel(caption, unit, (), note=words.MARGINS_UNKNOWN)
        flag = _FLAGS[metric.verdict.direction]
        row = ChartRow(metric.label, [ChartMark(metric.old), ChartMark(metric.new)], flag)
        charts.setdefault(kind, _ComparedPanel(panel, [])).rows.append(row)
    return list(charts.values())


def _compare(
    edits: EditReport, play: PlayReport, playtests: Playtests
) -> dict[PageSection, list[_ComparedPanel]]:
    """Pairs the panels of both playtests, and flags the significant differences.

    Cards, traits and actions that were edited come first. As the designer is asking about them,
    they share half of the risk of a false flag, and all other entries share the rest.
    """
    verdicts = {each.name: each.verdict for each in play.metrics}
    playtests = on_one_basis(*playtests)
    found = {
        each: paired(*(panels_of(each, side, *playtests) for side in playtests))
        for each in SECTIONS
    }
    edited = {as_name(change.name) for change in edits.changes if change.name}

    def is_edited(pair: EntryPair) -> bool:
        return as_name(pair.name) in edited

    risks = split_risk(
        is_edited(pair) for panels in found.values() for _, pairs in panels for pair in pairs
    )

    def row(pair: EntryPair) -> ChartRow:
        sides, risk = (pair.old, pair.new), risks[is_edited(pair)]
        marks, flag = [side and side.mark for side in sides], _FLAGS[pair.direction(verdicts, risk)]
        return ChartRow(pair.label, marks, flag, any(side and side.aside for side in sides))

    def compared(panel: Panel, pairs: Sequence[EntryPair]) -> _ComparedPanel:
        if first := sum(map(is_edited, pairs)):
            panel = panel._replace(note=f"{words.EDITED_FIRST} {panel.note}".strip(), first=first)
        return _ComparedPanel(panel, list(map(row, sorted(pairs, key=is_edited, reverse=True))))

    return {
        page_section: [compared(*each) for each in panels]
        for page_section, panels in found.items()
        if panels
    }


def _unfinished(playtests: Playtests | None) -> Iterator[KeyFinding]:
    for when, report in zip(words.VERSIONS, playtests or (), strict=False):
        if not report.headline.finished:
            yield KeyFinding(words.NONE_FINISHED.format(when.lower()), "wary", "stops")


def _shifts(play: PlayReport, sentences: Mapping[str, Sequence[str]]) -> Iterator[KeyFinding]:
    yield from (KeyFinding(lines[0], "wary", name) for name, lines in sentences.items() if lines)
    if not any(sentences.values()) and any(each.name == "length" for each in play.metrics):
        yield KeyFinding(words.NOTHING_SHIFTED, "plain" if play.too_few_games else "good")
    if play.too_few_games:
        yield KeyFinding(words.SMALL_SHIFTS, "unsure")


def _shift_sentences(panels: Sequence[_ComparedPanel]) -> list[str]:
    """Writes a sentence for each significant difference, the largest of each chart first."""
    sentences = []
    for panel, rows in panels:
        moved = {row.label: [mark.value for mark in row.marks if mark] for row in rows if row.flag}
        for label in sorted(moved, key=lambda label: min(moved[label]) - max(moved[label])):
            before, after = moved[label]
            old, new = panel.unit.spell_pair(before, after)
            subject = panel.subject(label)
            sentences.append(
                words.SHIFTED[after > before].format(subject=subject, old=old, new=new)
            )
    return sentences


def _section(
    name: str, heading: str, panels: Sequence[_ComparedPanel], lengths: Sequence[Length]
) -> Element:
    sentences = _shift_sentences(panels)
    if rest := sentences[MAX_SENTENCES:]:
        sentences[MAX_SENTENCES:] = [words.MORE_SHIFTS.format(counted(len(rest), "other figure"))]
    has_spread = name == "length" and len(lengths) == len(words.VERSIONS)
    spread = [length_table(lengths)] if has_spread else []
    return section(
        name,
        heading,
        sentences or [words.NO_SHIFT],
        (
            panel_chart(panel, rows)
            for panel, rows in panels
            if panel.drawn or name == "length" or any(row.flag for row in rows)
        ),
        length_chart(lengths) if has_spread else None,
        tables([*(_table(*each) for each in panels), *spread]),
    )


def _table(panel: Panel, rows: Sequence[ChartRow]) -> DataTable:
    def cells(row: ChartRow) -> Iterator[str]:
        for mark in row.marks:
            yield panel.unit.exact(mark.value) if mark else words.NO_FIGURE
            yield mark.margin(panel.unit) if mark else words.NO_FIGURE

    headings = (panel.caption, *words.PAIR_HEADINGS)
    return DataTable(headings, [(row.label, *cells(row), row.flag) for row in rows])
