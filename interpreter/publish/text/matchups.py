"""The report of `simulate --matchups` for a terminal, as JSON and as a flat table."""

from collections.abc import Callable, Iterator

from dsl.text.printable import printable
from interpreter.catalogue import matchups as words
from interpreter.catalogue import playtests
from interpreter.catalogue.formats import counted, percent
from interpreter.lab.matchups import DeckStop, MatchupReport
from interpreter.lab.metrics.estimates import Figure
from interpreter.lab.playtest.export import CSV_HEADINGS
from interpreter.publish.text.layout import aligned, screen_width, wrapped
from interpreter.support.json_output import to_json

Replay = Callable[[DeckStop], str]
"""The command that plays the first of those games again."""


def report_lines(report: MatchupReport, replay: Replay, max_decisions: int) -> Iterator[str]:
    games = counted(report.games, "game")
    yield printable(words.HEADING.format(title=report.label, games=games, seed=report.seed))
    yield from wrapped(printable(report.setup.heading()))
    yield from [words.INTERRUPTED] if report.interrupted else ()
    if report.matchups:
        yield ""
        for finding in report.findings:
            yield from wrapped(printable(finding.text), "- ")
        yield ""
        yield from wrapped(words.GRID_NOTE)
        yield from _grid_lines(report)
    for each in report.stops:
        if each.stop.fault:
            yield f"\n{each.stop.fault}"
            yield playtests.FAULT_COUNT.format(count=each.stop.count, command=replay(each))
        else:
            yield "\n" + playtests.UNFINISHED.format(most=max_decisions, command=replay(each))


def grid(report: MatchupReport) -> list[list[Figure | None]]:
    """A row for each deck: its share against each, and last, against all."""
    shares = {(each.deck, each.against): each.share for each in report.matchups}
    overall = {each.deck: each.share for each in report.decks}
    names = report.names
    return [[*(shares.get((deck, n)) for n in names), overall.get(deck)] for deck in names]


def likely_range(figure: Figure) -> str:
    return "-".join(f"{100 * bound:.0f}" for bound in figure.bounds or ())


def _grid_lines(report: MatchupReport) -> Iterator[str]:
    """A grid that is wider than the screen is cut in several, one under another."""
    names = [*map(printable, report.labels), words.OVERALL]
    columns = [
        [name, *map(_cell, cells)] for name, *cells in zip(names, *grid(report), strict=True)
    ]

    def lines(count: int) -> list[str]:
        return aligned(list(zip(["", *names[:-1]], *columns[:count], strict=True)), numbers_from=1)

    while columns:
        count = 1
        while count < len(columns) and max(map(len, lines(count + 1))) <= screen_width():
            count += 1
        yield from ("", *lines(count))
        del columns[:count]


def _cell(figure: Figure | None) -> str:
    if figure is None:
        return words.NO_FIGURE
    spelt = percent(figure.value, compact=True)
    return f"{spelt} ({likely_range(figure)})" if figure.bounds else spelt


def json_fields(report: MatchupReport, replay: Replay) -> dict[str, object]:
    faults = [
        {**fault.diagnostic.as_json(), "count": each.stop.count, "command": replay(each)}
        for each in report.stops
        if (fault := each.stop.fault)
    ]
    unfinished = sum(each.stop.count for each in report.stops if each.stop.fault is None)
    fields: dict[str, object] = to_json(report)
    return fields | {"seats": report.setup.seats, "faults": faults, "unfinished": unfinished}


def as_grid(report: MatchupReport) -> list[list[str | float]]:
    """It has the columns of a playtest's table. The note is the rival's deck."""
    shares = [("decks", each.deck, each.share, "") for each in report.decks]
    shares += [("matchups", each.deck, each.share, each.against) for each in report.matchups]
    rows: list[list[str | float]] = [[*CSV_HEADINGS]]
    for section, deck, figure, against in shares:
        bounds: tuple[str | float, ...] = figure.bounds or ("", "")
        rows.append([section, deck, "share", figure.value, *bounds, figure.games, against])
    return rows
