"""Lays out a playtest's report for `simulate --json`, and as one flat table for `--csv`."""

from collections.abc import Callable, Iterator, Sequence

from attrs import astuple

from dsl.settings.values import written
from dsl.text.printable import printable
from interpreter.lab.metrics.estimates import Figure, share
from interpreter.lab.metrics.headline import HeadlineFigures, Stop, Wins, side_name
from interpreter.lab.playtest.report import USAGE_SECTIONS, PlaytestReport

Row = list[str | float]
Replay = Callable[[Stop], str]
"""The command that plays the first of those games again."""

CSV_HEADINGS = ("section", "name", "figure", "value", "low", "high", "games", "note")
"""Scripts read the table, so these and the names in it are the same in every language."""

_RANDOM_KEYS = (
    *("games", "finished", "faults", "by_seat", "first_player", "draw_share", "length"),
    *("cards", "combinations"),
)


def json_fields(report: PlaytestReport, replay: Replay) -> dict[str, object]:
    """The report, with its headline flattened. `unfinished` games reached the cap on decisions."""

    def first_of(stop: Stop) -> dict[str, object]:
        return {"seed": stop.seed, "seats": stop.seats, "command": replay(stop)}

    def fields(record: object, *names: str) -> dict[str, object]:
        return {name: getattr(record, name) for name in names}

    figures, length, seats = report.headline, report.headline.length, len(report.seats)
    endless = next((stop for stop in figures.stops if stop.fault is None), None)
    faults = [
        {**fault.diagnostic.as_json(), "lines": fault.lines, "count": stop.count, **first_of(stop)}
        for stop in figures.stops
        if (fault := stop.fault)
    ]
    return {
        **fields(report, "title", "seed", "seats"),
        "options": dict(report.options),
        **fields(report, "interrupted", "findings", "games_asked"),
        **fields(figures, "games", "finished"),
        "unfinished": endless.count if endless else 0,
        "first_unfinished": first_of(endless) if endless else None,
        "faults": faults,
        "wins": [each.count for each in figures.seats] or [0] * seats,
        **fields(figures, "bot_wins", "draws", "no_winner"),
        "mean_scores": [each.score.value for each in figures.seats] or [None] * seats,
        "mean_decisions": length.mean.value if length else None,
        "most_decisions": length.most if length else 0,
        **_wins_by(figures),
        **fields(figures, "first_player", "draw_share", "no_winner_share", "length", "measures"),
        **fields(report, "skill", "skill_unfinished", "watched", "lead", "choices", "endings"),
        **fields(report, *USAGE_SECTIONS, "absent_cards", "combinations", "places"),
        **fields(report, "setup", "whole_games"),
        "random_play": _random_fields(report.random_play, replay) if report.random_play else None,
        "backend": report.backend,
        "seconds": round(report.seconds, 4),
    }


def _random_fields(report: PlaytestReport, replay: Replay) -> dict[str, object]:
    every = json_fields(report, replay)
    return {key: every[key] for key in _RANDOM_KEYS}


def _wins_by(figures: HeadlineFigures) -> dict[str, Sequence[Wins]]:
    return {"by_seat": figures.seats, "by_team": figures.teams, "by_bot": figures.bots}


def as_grid(report: PlaytestReport, replay: Replay) -> list[Row]:
    """The table, with one figure a row so that it can be filtered. The names are the JSON's."""
    return [[*CSV_HEADINGS], *_rows(report, replay)]


def _row(section: str, name: str, what: str, figure: Figure | float | None, note: str = "") -> Row:
    numbers = astuple(figure) if isinstance(figure, Figure) else (figure, None, None, None)
    cells = ("" if number is None else round(number, 6) for number in numbers)
    return [section, printable(name), what, *cells, printable(note)]


def _rows(report: PlaytestReport, replay: Replay) -> Iterator[Row]:
    figures = report.headline
    for finding in report.findings:
        yield _row("findings", finding.topic, finding.tone, None, finding.text)
    about = {"seed": str(report.seed), "seats": ",".join(report.seats)}
    for what, text in (about | {"interrupted": written(report.interrupted)}).items():
        yield _row("playtest", report.title, what, None, text)
    counts = {"games_asked": report.games_asked, "games": figures.games}
    for what, count in (counts | {"finished": figures.finished, "watched": report.watched}).items():
        yield _row("playtest", report.title, what, count)
    for name, value in report.options:
        yield _row("options", name, "", None, value)
    if report.setup:
        yield _row("playtest", report.title, "setup", None, report.setup.heading())
    for stop in figures.stops:
        section, name = ("faults", stop.fault.message) if stop.fault else ("unfinished", "")
        yield _row(section, name, "share", share(stop.count, figures.games), replay(stop))
    yield from _results(report)
    yield from _length_and_lead(report)
    for section in USAGE_SECTIONS:
        for usage in getattr(report, section):
            yield _row(section, usage.name, "used", usage.used, usage.group)
            yield _row(section, usage.name, "uses", usage.uses, usage.group)
            if usage.effect:
                note = f"{usage.basis}, stands out" if usage.stands_out else usage.basis
                yield _row(section, usage.name, "effect", usage.effect, str(note))
    for pair in report.combinations:
        figures_of = zip(
            ("both", *pair.names, "neither"), (pair.both, *pair.alone, pair.neither), strict=True
        )
        for what, figure in figures_of:
            yield _row("combinations", " + ".join(pair.names), printable(what), figure, pair.basis)
    for name in report.absent_cards:
        yield _row("absent_cards", name, "", None)


def _results(report: PlaytestReport) -> Iterator[Row]:
    figures = report.headline
    for section, group in _wins_by(figures).items():
        for each in group:
            yield _row(section, each.name, "share", each.share)
            yield _row(section, each.name, "score", each.score)
    for places in report.places:
        yield _row("places", places.name, "mean", places.mean)
        yield _row("places", places.name, "last", places.last)
    if first := report.random_play and report.random_play.headline.first_player:
        yield _row("random_play", "first_player", "share", first.share)
    if first := figures.first_player:
        yield _row("first_player", "", "share", first.share)
        yield _row("first_player", "", "edge", first.edge)
    yield _row("draws", "", "share", figures.draw_share)
    yield _row("no_winner", "", "share", figures.no_winner_share)
    if skill := report.skill:
        yield _row("skill", skill.bot, "share", skill.share)
        if skill.horizon:
            yield _row("skill", skill.bot, "horizon", skill.horizon)
        yield _row("skill", skill.against, "baseline", skill.baseline)
        yield _row("skill", skill.bot, "gain", skill.gain, skill.verdict)
    for measure in figures.measures:
        seat = "" if measure.seat is None else side_name(measure.seat)
        what = "share" if measure.is_rate else "mean"
        yield _row("measures", measure.name, what, measure.figure, seat)


def _length_and_lead(report: PlaytestReport) -> Iterator[Row]:
    if length := report.headline.length:
        for what in ("mean", "least", "short", "median", "long", "most"):
            yield _row("length", "", what, getattr(length, what))
        for each in length.bins:
            name = f"{each.low} to {each.high}"
            yield _row("length", name, "share", share(each.games, report.headline.finished))
    if lead := report.lead:
        yield _row("lead", "", "changes", lead.changes, lead.by)
        yield _row("lead", "", "comebacks", lead.comebacks, lead.by)
        for part, figure in lead.leader_wins:
            yield _row("lead", str(part), "leader_wins", figure, lead.by)
    if choices := report.choices:
        for what in ("mean", "forced", "most"):
            yield _row("choices", "", what, getattr(choices, what))
    for ending in report.endings:
        yield _row("endings", ending.text, "share", ending.share, ending.place)
