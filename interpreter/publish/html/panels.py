"""Sorts a playtest's results into the sections of its page, and each section into charts."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from interpreter.catalogue import html_reports as words
from interpreter.catalogue import playtests
from interpreter.catalogue.formats import counted
from interpreter.lab.metrics import registry
from interpreter.lab.metrics.estimates import Figure
from interpreter.lab.metrics.headline import Wins
from interpreter.lab.metrics.registry import MetricKey, MetricKind
from interpreter.lab.playtest.report import Basis, PlaytestReport, SkillVerdict, Usage
from interpreter.publish.html.charts import ChartRow, Reference, bar_chart
from interpreter.publish.html.markup import Content, el
from interpreter.publish.html.scales import ChartUnit

MAX_ROWS = 20
"""The most rows in one chart. Its table has the rest."""


class Panel(NamedTuple):
    """The data of one chart. If it is not `drawn`, it is charted only where versions differ.

    `ranked` rows go from the highest to the lowest, and both ends are of interest. `first`
    counts the rows that are placed before that order. `key` tells it from its section's other
    charts, in both versions.
    """

    key: str
    caption: str
    rows: Sequence[ChartRow]
    unit: ChartUnit = ChartUnit.SHARE
    reference: Reference | None = None
    note: str = ""
    drawn: bool = True
    ranked: bool = False
    first: int = 0

    def subject(self, row: ChartRow) -> str:
        """Names one of its rows as the subject of a sentence."""
        template = words.SUBJECTS.get(row.subject or self.key.partition(" ")[0], words.SUBJECT)
        return template.format(label=row.label, caption=self.caption)


def panel_chart(panel: Panel) -> Content:
    """Draws a panel. With too many rows, it keeps the `first`, the flagged and then the ends."""
    rows = panel.rows

    def rank(place: int) -> tuple[bool, int]:
        from_an_end = min(place - panel.first, len(rows) - 1 - place) if panel.ranked else place
        return place >= panel.first and not rows[place].flag, from_an_end

    kept, shown = set(sorted(range(len(rows)), key=rank)[:MAX_ROWS]), []
    for is_kept, run in groupby(range(len(rows)), kept.__contains__):
        own = [rows[place] for place in run]
        shown += own if is_kept else [ChartRow(words.LEFT_OUT.format(count=len(own)), ())]
    is_unsure = any(each and not each.bounds for row in shown for each in row.figures)
    note = panel.note or (words.NO_MARGIN if is_unsure else "")
    chart = bar_chart(shown, panel.unit, panel.caption, panel.reference)
    return chart, note and el("p.muted", note)


def _share_line(share: float, template: str = "") -> Reference:
    return Reference(share, (template or words.FAIR).format(share=ChartUnit.SHARE.spell(share)))


def _side_row(side: Wins, figure: Figure, kind: MetricKind) -> ChartRow:
    return ChartRow(side.label, [figure], metric=MetricKey(kind, side.seats[0]).name, key=side.name)


def _seats(report: PlaytestReport) -> Iterator[Panel]:
    headline = report.headline
    sides, fair = headline.teams or headline.seats, None
    wins = [_side_row(each, each.share, registry.SEAT) for each in sides]
    others = (
        ("draws", words.DRAWS, headline.draw_share),
        ("no_winner", words.NO_WINNER, headline.no_winner_share),
    )
    if len(sides) > 1:
        wins += [
            ChartRow(label, [it], aside=True, metric=name, key=name, subject=name)
            for name, label, it in others
            if it
        ]
        fair = _share_line(headline.even_share) if headline.even_share else None
    yield Panel("wins", words.WINS, wins, reference=fair)
    scores = [_side_row(each, each.score, registry.SCORE) for each in headline.seats]
    yield Panel("scores", words.SCORES, scores, ChartUnit.NUMBER, drawn=len(sides) == 1)


def _first_player(report: PlaytestReport) -> Iterator[Panel]:
    if first := report.headline.first_player:
        metric = "first_player" if first.seat is None else MetricKey(registry.SEAT, first.seat).name
        row = ChartRow(words.FIRST_PLAYER, [first.share], metric=metric, subject="first_player")
        other = report.random_play and report.random_play.headline.first_player
        rows = (
            [row, ChartRow(words.FIRST_AT_RANDOM, [other.share], key="random")] if other else [row]
        )
        yield Panel("wins", words.WINS, rows, reference=_share_line(first.fair))


def _places(report: PlaytestReport) -> Iterator[Panel]:
    if places := report.places:
        even = _share_line(fmean(each.last.value for each in places))
        rows = [ChartRow(each.label, [each.last], key=each.seat) for each in places]
        yield Panel("last", words.LAST, rows, reference=even)
        rows = [ChartRow(each.label, [each.mean], key=each.seat) for each in places]
        yield Panel("place", words.MEAN_PLACE, rows, ChartUnit.NUMBER, drawn=False)


def _combinations(report: PlaytestReport) -> Iterator[Panel]:
    at_random = report.random_play.combinations if report.random_play else ()
    for pair in report.combinations or at_random:
        one, other = pair.labels
        labels = words.BOTH, *(words.ONLY.format(name=name) for name in (one, other)), words.NEITHER
        figures = enumerate(zip(labels, (pair.both, *pair.alone, pair.neither), strict=True))
        rows = [ChartRow(label, [figure], key=at) for at, (label, figure) in figures]
        caption = words.WINS_WITH.format(one=one, other=other, gets=playtests.GETS[pair.basis])
        yield Panel(f"pair {pair.basis} {pair.names}", caption, rows)


def _skill(report: PlaytestReport) -> Iterator[Panel]:
    def row(bot: str, figure: Figure) -> ChartRow:
        return ChartRow(words.BOT.format(name=bot), [figure], key=bot)

    if skill := report.skill:
        rows, even = [row(skill.bot, skill.share)], None
        if report.headline.sides == 1:
            rows.append(row(skill.against, skill.baseline))
        else:
            even = _share_line(skill.baseline.value, words.SKILL_IS_NOTHING)
        drawn = skill.verdict is not SkillVerdict.NO_CHOICES
        caption = words.SKILL_WINS
        if skill.horizon:
            caption = words.SKILL_AHEAD.format(decisions=counted(skill.horizon, "decision"))
        yield Panel(f"skill {skill.horizon}", caption, rows, reference=even, drawn=drawn)
        if skill.scores:
            rows = list(map(row, (skill.bot, skill.against), skill.scores))
            drawn = skill.verdict is SkillVerdict.IN_SCORE
            yield Panel("scores", words.SCORES, rows, ChartUnit.NUMBER, drawn=drawn)
    if len(bots := report.headline.bots) > 1:
        rows = [row(each.name, each.share) for each in bots]
        yield Panel("bots", words.BOT_WINS, rows, drawn=not skill or len(bots) > 2)


def _length(report: PlaytestReport) -> Iterator[Panel]:
    if length := report.headline.length:
        row = ChartRow(words.MEAN_LENGTH, [length.mean], metric="length")
        yield Panel("length", words.LENGTH, [row], ChartUnit.NUMBER, drawn=False)


def _lead(report: PlaytestReport) -> Iterator[Panel]:
    if not (lead := report.lead):
        return
    moments = ((round(100 * part), figure) for part, figure in lead.leader_wins)
    rows = [ChartRow(words.MOMENTS[at], [it], key=at) for at, it in moments if at in words.MOMENTS]
    even = Reference(report.headline.even_share, words.LEAD_IS_NOTHING)
    yield Panel("leader_wins", words.LEADER_WINS, rows, reference=even)
    changes = ChartRow(words.LEAD_CHANGES, [lead.changes])
    yield Panel("lead_changes", words.IN_A_GAME, [changes], ChartUnit.NUMBER, drawn=False)
    if lead.comebacks:
        comebacks = ChartRow(words.COMEBACKS, [lead.comebacks])
        yield Panel("comebacks", words.OF_GAMES, [comebacks], drawn=False)


def _choices(report: PlaytestReport) -> Iterator[Panel]:
    if choices := report.choices:
        free = ChartRow(words.FREE, [choices.forced.complement()])
        yield Panel("free", words.OF_DECISIONS, [free], drawn=choices.most > 1)
        offered = ChartRow(words.OFFERED, [choices.mean])
        yield Panel("offered", words.IN_A_DECISION, [offered], ChartUnit.NUMBER, drawn=False)


def _endings(report: PlaytestReport) -> Iterator[Panel]:
    endings = report.endings
    labels = _unique_labels([(each.text, each.place) for each in endings])
    keys = _unique_labels([(str(each.key), f"{each.file} {each.line}") for each in endings])
    rows = [
        ChartRow(label, [each.share], key=key)
        for label, key, each in zip(labels, keys, endings, strict=True)
    ]
    yield Panel("endings", words.OF_FINISHED, rows, drawn=len(rows) > 1)


def _stops(report: PlaytestReport) -> Iterator[Panel]:
    faults = report.random_play if len(report.stops) > len(report.headline.stops) else None
    if share := (faults or report).headline.stopped_share:
        row = ChartRow(words.STOPPED, [share], aside=True, metric="unfinished")
        yield Panel("stopped", words.OF_GAMES, [row])


def _usages(usages: Sequence[Usage]) -> Iterator[Panel]:
    """Charts the effects of cards, traits or actions. Mere correlations get only a table."""
    labels = _unique_labels([(each.label, each.group_label) for each in usages])
    keys = _unique_labels([(each.name, each.group) for each in usages])
    labelled, is_tried = list(zip(labels, keys, usages, strict=True)), False
    for basis in Basis:
        rows = [
            ChartRow(
                label,
                [each.effect],
                (words.HELPS if each.effect.value > 0 else words.HURTS) if each.stands_out else "",
                name=each.name,
                key=key,
                parts=[each.parts.get(basis, ())],
            )
            for label, key, each in labelled
            if each.effect and each.basis is basis
        ]
        caption, note = words.EFFECTS[basis], words.ON_BASES.get(basis, words.ON_EFFECTS)
        drawn = basis is not Basis.USE and bool(rows)
        is_tried |= drawn
        nothing = Reference(0, words.NO_EFFECT)
        yield Panel(
            f"effect {basis}",
            caption,
            ranked(rows),
            ChartUnit.POINTS,
            nothing,
            note,
            drawn,
            ranked=True,
        )
    used = [ChartRow(label, [each.used], name=each.name, key=key) for label, key, each in labelled]
    yield Panel("used", words.USED, ranked(used), drawn=not is_tried and len(used) > 1, ranked=True)


def ranked(rows: Sequence[ChartRow]) -> list[ChartRow]:
    """Sorts rows from the highest value to the lowest. Those with none come last."""
    return sorted(rows, key=lambda row: row.values, reverse=True)


def _unique_labels(named: Sequence[tuple[str, str]]) -> list[str]:
    """Returns the names, with the detail added to those that occur more than once."""
    counts = Counter(name for name, _ in named)
    return [name if counts[name] == 1 else f"{name} ({detail})" for name, detail in named]


def _measures(report: PlaytestReport) -> Iterator[Panel]:
    """Makes a chart for each measure, since they may have different units."""
    measures = report.headline.measures
    for name, measure in {each.name: each for each in measures}.items():
        is_rate = measure.is_rate
        rows = [
            ChartRow(
                words.WHOLE_GAME if each.seat is None else report.headline.seats[each.seat].label,
                [each.figure],
                metric=MetricKey(registry.METRIC_KINDS[each.kind], each.seat, name).name,
                key=each.seat,
            )
            for each in measures
            if each.name == name
        ]
        caption = (words.MEASURED_RATE if is_rate else words.MEASURED_MEAN).format(
            name=measure.label
        )
        unit = ChartUnit.SHARE if is_rate else ChartUnit.NUMBER
        yield Panel(f"measure {is_rate} {name}", caption, rows, unit)


SECTIONS: dict[str, Callable[[PlaytestReport], Iterator[Panel]]] = {
    "stops": _stops,
    "seats": _seats,
    "first_player": _first_player,
    "places": _places,
    "skill": _skill,
    "length": _length,
    "lead": _lead,
    "choices": _choices,
    "endings": _endings,
    "cards": lambda report: _usages(report.cards),
    "combinations": _combinations,
    "traits": lambda report: _usages(report.traits),
    "actions": lambda report: _usages(report.actions),
    "measures": _measures,
}


def panels_of(name: str, report: PlaytestReport, *beside: PlaytestReport) -> list[Panel]:
    """Returns a section's panels that have rows.

    An `aside` row that never happened is dropped, unless it happened in a report `beside` this one.
    """

    def every(each: PlaytestReport) -> list[Panel]:
        return list(SECTIONS[name](each)) if each.headline.finished or name == "stops" else []

    rows = (row for each in (report, *beside) for panel in every(each) for row in panel.rows)
    happened = {row.metric for row in rows if any(row.values)}
    panels = (
        panel._replace(rows=[row for row in panel.rows if not row.aside or row.metric in happened])
        for panel in every(report)
    )
    return [panel for panel in panels if panel.rows]


def heading_of(name: str, report: PlaytestReport) -> str:
    if name == "seats" and report.headline.sides == 1:
        return words.HOW_OFTEN_WON
    if name == "seats" and report.headline.teams:
        return words.EVERY_TEAM
    return words.SECTIONS[name]
