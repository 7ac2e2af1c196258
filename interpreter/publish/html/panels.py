"""Sorts a playtest's results into the sections of its page, and each section into charts."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from interpreter.catalogue import html_reports as words
from interpreter.catalogue.formats import counted
from interpreter.catalogue.playtests import place
from interpreter.lab.metrics import registry
from interpreter.lab.metrics.estimates import Figure
from interpreter.lab.metrics.registry import MetricKey
from interpreter.lab.playtest.report import Basis, PlaytestReport, SkillVerdict, Usage
from interpreter.publish.html.bars import ChartMark, ChartRow, Reference, bar_chart
from interpreter.publish.html.markup import Content, el
from interpreter.publish.html.scales import ChartUnit

MAX_ROWS = 20
"""The most rows in one chart. Its table has the rest."""


class PanelEntry(NamedTuple):
    """One labelled estimate of a panel. `metric` is its name in `diff`, if it has one.

    An entry that is `aside`, such as the draws, is not compared with the reference line. `name` is
    that of its card, trait or action, and `parts` holds its effect in each part of the games.
    """

    label: str
    figure: Figure
    flag: str = ""
    metric: str | None = None
    aside: bool = False
    name: str = ""
    parts: tuple[float, ...] = ()

    @property
    def mark(self) -> ChartMark:
        return mark_of(self.figure)


class Panel(NamedTuple):
    """The data of one chart. If it is not `drawn`, it is charted only where versions differ.

    `ranked` entries go from the highest to the lowest, and both ends are of interest. `first`
    counts the entries that are placed before that order.
    """

    caption: str
    unit: ChartUnit
    entries: Sequence[PanelEntry]
    reference: Reference | None = None
    note: str = ""
    drawn: bool = True
    ranked: bool = False
    first: int = 0

    def subject(self, label: str) -> str:
        """Names one of its entries as the subject of a sentence."""
        template = words.SUBJECTS.get((self.caption, label)) or words.SUBJECTS.get(self.caption)
        return (template or words.SUBJECT).format(label, self.caption)


class PageSection(NamedTuple):
    """A section of the page. `topics` selects the findings that it shows."""

    name: str
    topics: tuple[str, ...]
    panels: Callable[[PlaytestReport], Iterator[Panel]]


def mark_of(figure: Figure) -> ChartMark:
    low, high = figure.low, figure.high
    return ChartMark(figure.value, None if low is None or high is None else (low, high))


def panel_chart(panel: Panel, rows: Sequence[ChartRow]) -> Content:
    """Draws a panel. With too many rows, it keeps the `first`, the flagged and then the ends."""

    def rank(place: int) -> tuple[bool, int]:
        from_an_end = min(place - panel.first, len(rows) - 1 - place) if panel.ranked else place
        return place >= panel.first and not rows[place].flag, from_an_end

    kept, shown = set(sorted(range(len(rows)), key=rank)[:MAX_ROWS]), []
    for is_kept, run in groupby(range(len(rows)), kept.__contains__):
        own = [rows[place] for place in run]
        shown += own if is_kept else [ChartRow(words.LEFT_OUT.format(len(own)), ())]
    is_unsure = any(mark and not mark.bounds for row in shown for mark in row.marks)
    note = panel.note or (words.NO_MARGIN if is_unsure else "")
    chart = bar_chart(shown, panel.unit, panel.caption, panel.reference)
    return chart, note and el("p.muted", note)


def _seats(report: PlaytestReport) -> Iterator[Panel]:
    headline = report.headline
    sides = headline.teams or headline.seats
    entries = [
        PanelEntry(each.name, each.share, metric=MetricKey(registry.SEAT, each.seats[0]).name)
        for each in sides
    ]
    others = (
        ("draws", words.DRAWS, headline.draw_share),
        ("no_winner", words.NO_WINNER, headline.no_winner_share),
    )
    if len(sides) > 1:
        entries += [PanelEntry(label, it, "", name, True) for name, label, it in others if it]
    even = report.headline.even_share
    fair = (
        Reference(even, words.FAIR.format(ChartUnit.SHARE.spell(even))) if len(sides) > 1 else None
    )
    yield Panel(words.WINS, ChartUnit.SHARE, entries, fair if even else None)
    scores = [
        PanelEntry(each.name, each.score, metric=MetricKey(registry.SCORE, each.seats[0]).name)
        for each in headline.seats
    ]
    yield Panel(words.SCORES, ChartUnit.NUMBER, scores, drawn=len(sides) == 1)


def _first_player(report: PlaytestReport) -> Iterator[Panel]:
    if first := report.headline.first_player:
        fair = Reference(first.fair, words.FAIR.format(ChartUnit.SHARE.spell(first.fair)))
        metric = None if first.seat is None else MetricKey(registry.SEAT, first.seat).name
        entry = PanelEntry(words.FIRST_PLAYER, first.share, metric=metric)
        yield Panel(words.WINS, ChartUnit.SHARE, [entry], fair)


def _skill(report: PlaytestReport) -> Iterator[Panel]:
    if skill := report.skill:
        entries, even = [PanelEntry(words.BOT.format(skill.bot), skill.share)], None
        if report.headline.sides == 1:
            entries.append(PanelEntry(words.BOT.format(skill.against), skill.baseline))
        else:
            level = skill.baseline.value
            even = Reference(level, words.SKILL_IS_NOTHING.format(ChartUnit.SHARE.spell(level)))
        drawn = skill.verdict is not SkillVerdict.NO_CHOICES
        caption = words.SKILL_WINS
        if skill.horizon:
            caption = words.SKILL_AHEAD.format(counted(skill.horizon, "decision"))
        yield Panel(caption, ChartUnit.SHARE, entries, even, drawn=drawn)
        if skill.scores:
            drawn = skill.verdict is SkillVerdict.IN_SCORE
            names = (words.BOT.format(name) for name in (skill.bot, skill.against))
            yield Panel(
                words.SCORES,
                ChartUnit.NUMBER,
                list(map(PanelEntry, names, skill.scores)),
                drawn=drawn,
            )
    if len(bots := report.headline.bots) > 1:
        entries = [PanelEntry(words.BOT.format(each.name), each.share) for each in bots]
        yield Panel(words.BOT_WINS, ChartUnit.SHARE, entries, drawn=not skill or len(bots) > 2)


def _length(report: PlaytestReport) -> Iterator[Panel]:
    if length := report.headline.length:
        entry = PanelEntry(words.MEAN_LENGTH, length.mean, metric="length")
        yield Panel(words.LENGTH, ChartUnit.NUMBER, [entry], drawn=False)


def _lead(report: PlaytestReport) -> Iterator[Panel]:
    if not (lead := report.lead):
        return
    moments = ((words.MOMENTS.get(round(100 * part)), figure) for part, figure in lead.leader_wins)
    entries = [PanelEntry(moment, figure) for moment, figure in moments if moment]
    even = Reference(report.headline.even_share, words.LEAD_IS_NOTHING)
    yield Panel(words.LEADER_WINS, ChartUnit.SHARE, entries, even)
    changes = PanelEntry(words.LEAD_CHANGES, lead.changes)
    yield Panel(words.IN_A_GAME, ChartUnit.NUMBER, [changes], drawn=False)
    if lead.comebacks:
        yield Panel(
            words.OF_GAMES,
            ChartUnit.SHARE,
            [PanelEntry(words.COMEBACKS, lead.comebacks)],
            drawn=False,
        )


def _choices(report: PlaytestReport) -> Iterator[Panel]:
    if choices := report.choices:
        free = PanelEntry(words.FREE, choices.forced.complement())
        yield Panel(words.OF_DECISIONS, ChartUnit.SHARE, [free], drawn=choices.most > 1)
        offered = PanelEntry(words.OFFERED, choices.mean)
        yield Panel(words.IN_A_DECISION, ChartUnit.NUMBER, [offered], drawn=False)


def _endings(report: PlaytestReport) -> Iterator[Panel]:
    labels = _unique_labels([(each.text, place(each.file, each.line)) for each in report.endings])
    entries = [
        PanelEntry(label, each.share) for label, each in zip(labels, report.endings, strict=True)
    ]
    yield Panel(words.OF_FINISHED, ChartUnit.SHARE, entries, drawn=len(entries) > 1)


def _stops(report: PlaytestReport) -> Iterator[Panel]:
    if share := report.headline.stopped_share:
        yield Panel(
            words.OF_GAMES,
            ChartUnit.SHARE,
            [PanelEntry(words.STOPPED, share, "", "unfinished", True)],
        )


def _usages(usages: Sequence[Usage]) -> Iterator[Panel]:
    """Charts the effects of cards, traits or actions. Mere correlations get only a table."""
    labels = _unique_labels([(each.name, each.group) for each in usages])
    is_tried = False
    for basis in Basis:
        entries = [
            PanelEntry(
                label,
                each.effect,
                _flag(each.effect) if each.stands_out else "",
                name=each.name,
                parts=each.parts.get(basis, ()),
            )
            for label, each in zip(labels, usages, strict=True)
            if each.effect and each.basis is basis
        ]
        caption, note = words.EFFECTS[basis]
        drawn = basis is not Basis.USE and bool(entries)
        is_tried |= drawn
        entries.sort(key=lambda entry: -entry.figure.value)
        nothing = Reference(0, words.NO_EFFECT)
        yield Panel(caption, ChartUnit.POINTS, entries, nothing, note, drawn, ranked=True)
    used = [
        PanelEntry(label, each.used, name=each.name)
        for label, each in zip(labels, usages, strict=True)
    ]
    used.sort(key=lambda entry: -entry.figure.value)
    yield Panel(
        words.USED, ChartUnit.SHARE, used, drawn=not is_tried and len(used) > 1, ranked=True
    )


def _unique_labels(named: Sequence[tuple[str, str]]) -> list[str]:
    """Returns the names, with the detail added to those that occur more than once."""
    counts = Counter(name for name, _ in named)
    return [name if counts[name] == 1 else f"{name} ({detail})" for name, detail in named]


def _flag(effect: Figure) -> str:
    return words.HELPS if effect.value > 0 else words.HURTS


def _measures(report: PlaytestReport) -> Iterator[Panel]:
    """Makes a chart for each measure, since they may have different units."""
    measures = report.headline.measures
    for name, is_rate in {each.name: each.is_rate for each in measures}.items():
        entries = [
            PanelEntry(
                words.WHOLE_GAME if each.seat is None else report.headline.seats[each.seat].name,
                each.figure,
                metric=MetricKey(registry.METRIC_KINDS[each.kind], each.seat, name).name,
            )
            for each in measures
            if each.name == name
        ]
        caption = (words.MEASURED_RATE if is_rate else words.MEASURED_MEAN).format(name)
        yield Panel(caption, ChartUnit.SHARE if is_rate else ChartUnit.NUMBER, entries)


SECTIONS = (
    PageSection("stops", ("faults", "stopped"), _stops),
    PageSection("seats", ("seats", "draws"), _seats),
    PageSection("first_player", ("first_player",), _first_player),
    PageSection("skill", ("skill",), _skill),
    PageSection("length", ("length",), _length),
    PageSection("lead", ("lead",), _lead),
    PageSection("choices", ("choices",), _choices),
    PageSection("endings", ("endings",), _endings),
    PageSection("cards", ("cards",), lambda report: _usages(report.cards)),
    PageSection("traits", ("traits",), lambda report: _usages(report.traits)),
    PageSection("actions", ("actions",), lambda report: _usages(report.actions)),
    PageSection("measures", ("measures",), _measures),
)


def panels_of(
    page_section: PageSection, report: PlaytestReport, *beside: PlaytestReport
) -> list[Panel]:
    """Returns the panels that have entries.

    An `aside` entry that never happened is dropped, unless it happened in a report `beside` this
    one.
    """

    def every(each: PlaytestReport) -> list[Panel]:
        has_figures = each.headline.finished or page_section.name == "stops"
        return list(page_section.panels(each)) if has_figures else []

    entries = (it for each in (report, *beside) for panel in every(each) for it in panel.entries)
    happened = {it.metric for it in entries if it.figure.value}
    panels = (
        panel._replace(
            entries=[it for it in panel.entries if not it.aside or it.metric in happened]
        )
        for panel in every(report)
    )
    return [panel for panel in panels if panel.entries]


def heading_of(page_section: PageSection, report: PlaytestReport) -> str:
    if page_section.name == "seats" and report.headline.sides == 1:
        return words.HOW_OFTEN_WON
    if page_section.name == "seats" and report.headline.teams:
        return words.EVERY_TEAM
    return words.SECTIONS[page_section.name]
