"""A playtest in; its questions out, each with the figures that answer it, ready to be charted."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from interpreter.catalogue import charts as words
from interpreter.catalogue.figures import counted
from interpreter.catalogue.playtests import place
from interpreter.lab.metrics import registry
from interpreter.lab.metrics.estimates import Figure
from interpreter.lab.metrics.registry import MetricKey
from interpreter.lab.playtest.report import Basis, PlaytestReport, SkillVerdict, Usage
from interpreter.publish.html.bars import Mark, Reference
from interpreter.publish.html.scales import Unit


class Entry(NamedTuple):
    """`metric` is the name that `diff` has for the same figure, if it has one.

    An entry `aside`, such as the draws, is not held against its panel's reference.
    `name` is that of its card, trait or action, and `parts` are those of its effect.
    """

    label: str
    figure: Figure
    flag: str = ""
    metric: str | None = None
    aside: bool = False
    name: str = ""
    parts: tuple[float, ...] = ()

    @property
    def mark(self) -> Mark:
        return mark_of(self.figure)


class Panel(NamedTuple):
    """One chart. One that is not `drawn` has its table, and a chart only where versions differ.

    Entries that are `ranked` go from the highest to the lowest, and both ends are of interest.
    So many `first` ones stand before that order.
    """

    caption: str
    unit: Unit
    entries: Sequence[Entry]
    reference: Reference | None = None
    note: str = ""
    drawn: bool = True
    ranked: bool = False
    first: int = 0

    def subject(self, label: str) -> str:
        """How a sentence names one of its entries."""
        form = words.SUBJECTS.get((self.caption, label)) or words.SUBJECTS.get(self.caption)
        return (form or words.SUBJECT).format(label, self.caption)


class Question(NamedTuple):
    """`topics` are those of the findings that answer it."""

    name: str
    topics: tuple[str, ...]
    panels: Callable[[PlaytestReport], Iterator[Panel]]


def mark_of(figure: Figure) -> Mark:
    low, high = figure.low, figure.high
    return Mark(figure.value, None if low is None or high is None else (low, high))


def _seats(report: PlaytestReport) -> Iterator[Panel]:
    headline = report.headline
    sides = headline.teams or headline.seats
    entries = [
        Entry(each.name, each.share, metric=MetricKey(registry.SEAT, each.seats[0]).name)
        for each in sides
    ]
    others = (
        ("draws", words.DRAWS, headline.draw_share),
        ("no_winner", words.NO_WINNER, headline.no_winner_share),
    )
    if len(sides) > 1:
        entries += [Entry(label, it, "", name, True) for name, label, it in others if it]
    even = report.headline.even_share
    fair = Reference(even, words.FAIR.format(Unit.SHARE.spell(even))) if len(sides) > 1 else None
    yield Panel(words.WINS, Unit.SHARE, entries, fair if even else None)
    scores = [
        Entry(each.name, each.score, metric=MetricKey(registry.SCORE, each.seats[0]).name)
        for each in headline.seats
    ]
    yield Panel(words.SCORES, Unit.NUMBER, scores, drawn=len(sides) == 1)


def _first_player(report: PlaytestReport) -> Iterator[Panel]:
    if first := report.headline.first_player:
        fair = Reference(first.fair, words.FAIR.format(Unit.SHARE.spell(first.fair)))
        metric = None if first.seat is None else MetricKey(registry.SEAT, first.seat).name
        entry = Entry(words.FIRST_PLAYER, first.share, metric=metric)
        yield Panel(words.WINS, Unit.SHARE, [entry], fair)


def _skill(report: PlaytestReport) -> Iterator[Panel]:
    if skill := report.skill:
        entries, even = [Entry(words.BOT.format(skill.bot), skill.share)], None
        if report.headline.sides == 1:
            entries.append(Entry(words.BOT.format(skill.against), skill.baseline))
        else:
            level = skill.baseline.value
            even = Reference(level, words.SKILL_IS_NOTHING.format(Unit.SHARE.spell(level)))
        drawn = skill.verdict is not SkillVerdict.NO_CHOICES
        caption = words.SKILL_WINS
        if skill.horizon:
            caption = words.SKILL_AHEAD.format(counted(skill.horizon, "decision"))
        yield Panel(caption, Unit.SHARE, entries, even, drawn=drawn)
        if skill.scores:
            drawn = skill.verdict is SkillVerdict.IN_SCORE
            names = (words.BOT.format(name) for name in (skill.bot, skill.against))
            yield Panel(
                words.SCORES, Unit.NUMBER, list(map(Entry, names, skill.scores)), drawn=drawn
            )
    if len(bots := report.headline.bots) > 1:
        entries = [Entry(words.BOT.format(each.name), each.share) for each in bots]
        yield Panel(words.BOT_WINS, Unit.SHARE, entries, drawn=not skill or len(bots) > 2)


def _length(report: PlaytestReport) -> Iterator[Panel]:
    if length := report.headline.length:
        entry = Entry(words.MEAN_LENGTH, length.mean, metric="length")
        yield Panel(words.LENGTH, Unit.NUMBER, [entry], drawn=False)


def _lead(report: PlaytestReport) -> Iterator[Panel]:
    if not (lead := report.lead):
        return
    moments = ((words.MOMENTS.get(round(100 * part)), figure) for part, figure in lead.leader_wins)
    entries = [Entry(moment, figure) for moment, figure in moments if moment]
    even = Reference(report.headline.even_share, words.LEAD_IS_NOTHING)
    yield Panel(words.LEADER_WINS, Unit.SHARE, entries, even)
    changes = Entry(words.LEAD_CHANGES, lead.changes)
    yield Panel(words.IN_A_GAME, Unit.NUMBER, [changes], drawn=False)
    if lead.comebacks:
        yield Panel(
            words.OF_GAMES, Unit.SHARE, [Entry(words.COMEBACKS, lead.comebacks)], drawn=False
        )


def _choices(report: PlaytestReport) -> Iterator[Panel]:
    if choices := report.choices:
        free = Entry(words.FREE, choices.forced.complement())
        yield Panel(words.OF_DECISIONS, Unit.SHARE, [free], drawn=choices.most > 1)
        offered = Entry(words.OFFERED, choices.mean)
        yield Panel(words.IN_A_DECISION, Unit.NUMBER, [offered], drawn=False)


def _endings(report: PlaytestReport) -> Iterator[Panel]:
    labels = _apart([(each.text, place(each.file, each.line)) for each in report.endings])
    entries = [Entry(label, each.share) for label, each in zip(labels, report.endings, strict=True)]
    yield Panel(words.OF_FINISHED, Unit.SHARE, entries, drawn=len(entries) > 1)


def _stops(report: PlaytestReport) -> Iterator[Panel]:
    if share := report.headline.stopped_share:
        yield Panel(
            words.OF_GAMES, Unit.SHARE, [Entry(words.STOPPED, share, "", "unfinished", True)]
        )


def _usages(usages: Sequence[Usage]) -> Iterator[Panel]:
    """Effects that mere use shows are drawn only in want of a fair trial."""
    labels = _apart([(each.name, each.group) for each in usages])
    is_tried = False
    for basis in Basis:
        entries = [
            Entry(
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
        yield Panel(caption, Unit.POINTS, entries, nothing, note, drawn, ranked=True)
    used = [
        Entry(label, each.used, name=each.name) for label, each in zip(labels, usages, strict=True)
    ]
    used.sort(key=lambda entry: -entry.figure.value)
    yield Panel(words.USED, Unit.SHARE, used, drawn=not is_tried and len(used) > 1, ranked=True)


def _apart(named: Sequence[tuple[str, str]]) -> list[str]:
    """Names, each with what tells it from a namesake if it has one."""
    counts = Counter(name for name, _ in named)
    return [name if counts[name] == 1 else f"{name} ({detail})" for name, detail in named]


def _flag(effect: Figure) -> str:
    return words.HELPS if effect.value > 0 else words.HURTS


def _measures(report: PlaytestReport) -> Iterator[Panel]:
    """A chart for each, since no two need count the same thing."""
    measures = report.headline.measures
    for name, is_rate in {each.name: each.is_rate for each in measures}.items():
        entries = [
            Entry(
                words.WHOLE_GAME if each.seat is None else report.headline.seats[each.seat].name,
                each.figure,
                metric=MetricKey(registry.METRIC_KINDS[each.kind], each.seat, name).name,
            )
            for each in measures
            if each.name == name
        ]
        caption = (words.MEASURED_RATE if is_rate else words.MEASURED_MEAN).format(name)
        yield Panel(caption, Unit.SHARE if is_rate else Unit.NUMBER, entries)


QUESTIONS = (
    Question("stops", ("faults", "stopped"), _stops),
    Question("seats", ("seats", "draws"), _seats),
    Question("first_player", ("first_player",), _first_player),
    Question("skill", ("skill",), _skill),
    Question("length", ("length",), _length),
    Question("lead", ("lead",), _lead),
    Question("choices", ("choices",), _choices),
    Question("endings", ("endings",), _endings),
    Question("cards", ("cards",), lambda report: _usages(report.cards)),
    Question("traits", ("traits",), lambda report: _usages(report.traits)),
    Question("actions", ("actions",), lambda report: _usages(report.actions)),
    Question("measures", ("measures",), _measures),
)


def panels_of(question: Question, report: PlaytestReport, *beside: PlaytestReport) -> list[Panel]:
    """Those with something to show. An aside that never happened is kept if it did `beside`."""

    def every(each: PlaytestReport) -> list[Panel]:
        has_figures = each.headline.finished or question.name == "stops"
        return list(question.panels(each)) if has_figures else []

    entries = (it for each in (report, *beside) for panel in every(each) for it in panel.entries)
    happened = {it.metric for it in entries if it.figure.value}
    panels = (
        panel._replace(
            entries=[it for it in panel.entries if not it.aside or it.metric in happened]
        )
        for panel in every(report)
    )
    return [panel for panel in panels if panel.entries]


def heading_of(question: Question, report: PlaytestReport) -> str:
    if question.name == "seats" and report.headline.sides == 1:
        return words.HOW_OFTEN_WON
    if question.name == "seats" and report.headline.teams:
        return words.EVERY_TEAM
    return words.QUESTIONS[question.name]
