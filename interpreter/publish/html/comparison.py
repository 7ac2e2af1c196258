"""The report of `diff` as an HTML page, with both versions in the same charts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element

from attrs import evolve

from dsl.settings.questions import as_name
from interpreter.catalogue import html_reports as words
from interpreter.catalogue.formats import counted
from interpreter.lab.diff.results import EditReport, PlayReport
from interpreter.lab.metrics.estimates import Figure
from interpreter.lab.metrics.headline import Length
from interpreter.lab.metrics.paired_statistics import ShiftVerdict
from interpreter.lab.metrics.significance import (
    SIDE_RISK,
    direction_of,
    shift_direction,
    split_risk,
    unpaired_interval,
)
from interpreter.lab.playtest.report import Basis, PlaytestReport, Tone, Usage, on_one_basis
from interpreter.publish.diff_wording import whole_game
from interpreter.publish.html.charts import ChartRow
from interpreter.publish.html.document import (
    collapsed,
    key_finding,
    legend_section,
    page,
    section,
    table,
)
from interpreter.publish.html.edits import edit_effects, edit_findings, edit_sections
from interpreter.publish.html.lengths import length_chart, length_table
from interpreter.publish.html.markup import Content
from interpreter.publish.html.panels import SECTIONS, Panel, heading_of, panel_chart, panels_of
from interpreter.publish.html.scales import ChartUnit

MAX_SENTENCES = 3
"""The most differences that one section spells out."""

Playtests = tuple[PlaytestReport, PlaytestReport]


def comparison_page(
    edits: EditReport, play: PlayReport, playtests: Playtests | None, command: str
) -> str:
    """Returns the page. With no `playtests`, only the metrics of `play` are charted."""
    if playtests is None:
        title = next((each.file for each in edits.changes), words.UNCHANGED)
        lines = [words.CUT_SHORT.format(games=counted(play.games, "game"))] if play.games else []
        panels = _metric_panels(play)
        sections = {"figures": (words.WHAT_SHIFTED, panels)} if panels else {}
    else:
        title = playtests[1].label
        lines = [words.COMPARED.format(games=counted(play.games, "game"), seed=play.seed)]
        compared = _compare(edits, play, playtests)
        sections = {name: (heading_of(name, playtests[1]), compared[name]) for name in compared}
    lines = [play.setup.heading(), *lines] if play.setup and play.games else lines
    sentences = {name: _shift_sentences(panels) for name, (_, panels) in sections.items()}
    lengths = [each.headline.length for each in playtests or () if each.headline.length]
    shifted_first = sorted(sections, key=lambda name: not sentences[name])
    found = [*_unfinished(playtests), *edit_effects(play), *_shifts(play, sections)]
    found += edit_findings(edits, play)
    body = [
        edit_sections(edits, play),
        legend_section(words.KEY_VERSIONS) if playtests else None,
        (_section(name, *sections[name], lengths) for name in shifted_first),
    ]
    return page(words.COMPARISON, title, lines, found, body, command)


def _flag(direction: int) -> str:
    return {1: words.HIGHER, 0: "", -1: words.LOWER}[direction]


def _metric_panels(play: PlayReport) -> list[Panel]:
    """Charts the metrics of `play`: all rates together, and each other kind on its own."""
    by_kind: dict[str, list[ChartRow]] = {}
    for metric in whole_game(play.metrics):
        kind = "" if metric.is_rate else re.sub(r"\.p\d+$", "", metric.name)
        figures = [Figure(value, None, None, play.games) for value in (metric.old, metric.new)]
        row = ChartRow(metric.label, figures, _flag(metric.verdict.direction))
        by_kind.setdefault(kind, []).append(row)
    rates = Panel("metric", words.OF_GAMES, (), note=words.MARGINS_UNKNOWN)
    means = rates._replace(caption=words.AVERAGE, unit=ChartUnit.NUMBER)
    return [(means if kind else rates)._replace(rows=rows) for kind, rows in by_kind.items()]


def _compare(edits: EditReport, play: PlayReport, playtests: Playtests) -> dict[str, list[Panel]]:
    """Pairs the panels of both playtests, and flags the significant differences.

    A row that `diff` has a figure for keeps its verdict. Cards, traits and actions that were edited
    come first, and share half of the risk of a false flag in the other rows.
    """
    verdicts = {each.name: each.verdict for each in play.metrics}
    old, new = (_on_bases_of(play, each) for each in on_one_basis(*playtests))
    playtests = old, new
    found = {
        name: list(_paired(*(panels_of(name, side, *playtests) for side in playtests)))
        for name in SECTIONS
    }
    edited = {as_name(change.name) for change in edits.changes if change.name}

    def is_edited(row: ChartRow) -> bool:
        return as_name(row.name) in edited

    every = (row for panels in found.values() for panel in panels for row in panel.rows)
    risks = split_risk(map(is_edited, every), SIDE_RISK)

    def direction(row: ChartRow, panel: Panel) -> int:
        (old, new), (old_parts, new_parts) = row.figures, row.parts
        if old is None or new is None:
            return 0
        if verdict := verdicts.get(row.metric) or _own_verdict(play, row, panel):
            return verdict.direction
        risk = risks[is_edited(row)]
        if old_parts and new_parts and old.bounds and new.bounds:
            return shift_direction(dict(enumerate(old_parts)), dict(enumerate(new_parts)), risk)
        return direction_of(unpaired_interval(old, new, panel.unit is ChartUnit.SHARE, risk))

    def flagged(panel: Panel) -> Panel:
        if first := sum(map(is_edited, panel.rows)):
            panel = panel._replace(note=f"{words.EDITED_FIRST} {panel.note}".strip(), first=first)
        rows = sorted(panel.rows, key=is_edited, reverse=True)
        return panel._replace(
            rows=[row._replace(flag=_flag(direction(row, panel))) for row in rows]
        )

    return {name: list(map(flagged, panels)) for name, panels in found.items() if panels}


def _on_bases_of(play: PlayReport, report: PlaytestReport) -> PlaytestReport:
    """Shows an edited card or trait by the trial that its opening sentence quotes."""
    bases = {each.edited: Basis(each.basis) for each in play.metrics if each.basis}

    def rebased(usage: Usage) -> Usage:
        if (basis := bases.get(usage.name)) is None or basis not in usage.effects:
            return usage
        return evolve(usage, basis=basis, effect=usage.effects[basis])

    cards, traits = (tuple(map(rebased, each)) for each in (report.cards, report.traits))
    return evolve(report, cards=cards, traits=traits)


def _paired(old: Sequence[Panel], new: Sequence[Panel]) -> Iterator[Panel]:
    """Joins panels and their rows by key, with the new version's order and details."""
    before, after = ({panel.key: panel for panel in side} for side in (old, new))
    for name in after | before:
        sides = [
            {row.key: row for row in side[name].rows} if name in side else {}
            for side in (before, after)
        ]
        rows = []
        for key in sides[1] | sides[0]:
            was, now = (side.get(key, ChartRow("", [None])) for side in sides)
            figures, parts = [*was.figures, *now.figures], [*was.parts, *now.parts]
            rows.append((sides[0] | sides[1])[key]._replace(figures=figures, parts=parts))
        yield (before | after)[name]._replace(rows=rows)


def _unfinished(playtests: Playtests | None) -> Iterator[Element]:
    for text, report in zip(words.NONE_FINISHED, playtests or (), strict=False):
        if not report.headline.finished:
            yield key_finding(text, Tone.PROBLEM, "stops")


def _own_verdict(play: PlayReport, row: ChartRow, panel: Panel) -> ShiftVerdict | None:
    """The verdict that `diff` gave on the effect or the use of an edited card or trait."""
    families = ("card", "trait") if panel.unit is ChartUnit.POINTS else ("used",)
    own = (n for n in play.metrics if n.edited == row.name and n.family in families)
    return next((each.verdict for each in own), None)


def _shifts(
    play: PlayReport, sections: Mapping[str, tuple[str, Sequence[Panel]]]
) -> Iterator[Element]:
    """The largest shift of each section, but for those that the edits' own sentences give."""
    shifted = False
    for name, (_, panels) in sections.items():
        others = [
            panel._replace(rows=[row for row in panel.rows if not _own_verdict(play, row, panel)])
            for panel in panels
        ]
        for text in _shift_sentences(others)[:1]:
            shifted = True
            yield key_finding(text, Tone.PROBLEM, name)
    if not shifted and any(each.name == "length" for each in play.metrics):
        is_other = any(each.significant for each in play.metrics)
        text = words.NOTHING_ELSE_SHIFTED if is_other else words.NOTHING_SHIFTED
        yield key_finding(text, Tone.NOTE if play.too_few_games else Tone.FINE)
    if play.too_few_games:
        yield key_finding(words.SMALL_SHIFTS, Tone.UNSURE)


def _shift_sentences(panels: Sequence[Panel]) -> list[str]:
    """Writes a sentence for each significant difference, the largest of each chart first."""
    sentences = []
    for panel in panels:
        moved = (row for row in panel.rows if row.flag)
        for row in sorted(moved, key=lambda row: min(row.values) - max(row.values)):
            before, after = row.values
            old, new = panel.unit.spell_pair(before, after)
            template = words.ROSE if after > before else words.FELL
            sentences.append(template.format(subject=panel.subject(row), old=old, new=new))
    return sentences


def _section(
    name: str, heading: str, panels: Sequence[Panel], lengths: Sequence[Length]
) -> Element:
    sentences = _shift_sentences(panels)
    if rest := sentences[MAX_SENTENCES:]:
        sentences[MAX_SENTENCES:] = [words.MORE_SHIFTS.format(len(rest))]
    has_spread = name == "length" and len(lengths) == len(words.VERSIONS)
    spread = length_table(lengths) if has_spread else None
    charted = [panel for panel in panels if panel.drawn or any(row.flag for row in panel.rows)]
    return section(
        name,
        heading,
        sentences or [words.NO_SHIFT],
        map(panel_chart, panels if name == "length" else charted),
        length_chart(lengths) if has_spread else None,
        collapsed(words.FIGURES, map(_table, panels), spread),
    )


def _table(panel: Panel) -> Content:
    rows = [
        (row.label, *(cell for each in row.figures for cell in panel.unit.cells(each)), row.flag)
        for row in panel.rows
    ]
    return table((panel.caption, *words.PAIR_HEADINGS), rows)
