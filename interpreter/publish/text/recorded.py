"""The report of `report` as terminal text, and the sentences and rows that its pages share."""

from collections.abc import Callable, Iterator, Sequence

from attrs import evolve

from dsl.text.printable import printable
from interpreter.catalogue import playtests
from interpreter.catalogue import recorded as words
from interpreter.catalogue.formats import counted, decimal, exact_percent, listed, of_seat
from interpreter.lab.metrics.estimates import Figure
from interpreter.lab.playtest.report import PlaytestReport
from interpreter.lab.recorded.groups import Group
from interpreter.lab.recorded.report import RecordedReport
from interpreter.publish.text.layout import aligned, wrapped
from interpreter.publish.text.playtest import figure_cells, figure_lines, finding_lines
from interpreter.publish.text.replay import note_line

Spelling = Callable[[float], str]
_Row = tuple[object, str, Figure | None, Spelling]
"""A figure, after its key and its label."""


def recorded_lines(
    report: RecordedReport, others: Sequence[Group], everything: bool
) -> Iterator[str]:
    people = report.people
    for line in heading_lines(report):
        yield from wrapped(line)
    if people.headline.finished:
        yield from ("", *finding_lines(people.findings if everything else people.opening))
        if rows := comparison(report):
            yield from ("", *aligned([words.COMPARISON_HEADINGS, *rows], 1))
        yield from ("", playtests.RANGE_NOTE, *figure_lines(people, everything))
    if report.notes:
        yield from ("", words.NOTES, *(f"  {line}" for line in note_lines(report)))
    if others:
        yield from ("", words.OTHER_GROUPS, *map(group_line, others))


def heading_lines(report: RecordedReport) -> Iterator[str]:
    people, bots, against = report.people, report.bots, report.against_bots
    games, finished = counted(people.games_asked, "game"), people.headline.finished
    yield words.HEADING.format(
        title=people.label, version=report.version, finished=finished, games=games
    )
    if people.setup:
        yield people.setup.heading()
    if left := [words.LEFT_OUT[why].format(count=count) for why, count in report.left_out.items()]:
        yield words.IN_NO_FIGURE.format(counts=listed(left))
    yield from (words.DAMAGED.format(problem=problem) for problem in report.damaged)
    if against.games:
        yield words.AGAINST_BOTS.format(won=against.won, games=counted(against.games, "game"))
    if bots and bots.setup:
        setup = evolve(bots.setup, preset=None, changed=(), others=(), decks=()).heading()
        yield words.BOTS.format(games=counted(bots.headline.games, "game"), setup=setup)


def note_lines(report: RecordedReport) -> Iterator[str]:
    for game, note in report.notes:
        yield printable(words.NOTE.format(game=game, note=note_line(note)))


def group_line(group: Group) -> str:
    setup = [counted(group.players, "player"), *filter(None, [group.preset])]
    setup += [f"{name} = {value}" for name, value in group.differences.items()]
    named = {"key": group.key, "title": group.title, "version": group.version}
    return words.GROUP.format(**named, setup=", ".join(setup), games=counted(group.games, "game"))


def comparison(report: RecordedReport) -> list[tuple[str, ...]]:
    """A row for each figure that both have. It differs if the two ranges do not meet."""
    if report.bots is None:
        return []
    whole = not report.bots.is_cut
    theirs = {key: figure for key, _, figure, _ in _figures(report.bots, whole) if figure}
    rows: list[tuple[str, ...]] = []
    for key, name, own, spell in _figures(report.people, whole):
        if own and (other := theirs.get(key)):
            one, two = own.bounds, other.bounds
            differs = one and two and (one[1] < two[0] or two[1] < one[0])
            mark = words.DIFFERS if differs else ""
            values, ranges = zip(figure_cells(own, spell), figure_cells(other, spell), strict=True)
            rows.append((name, *values, mark, *ranges))
    return rows


def _figures(report: PlaytestReport, whole: bool) -> Iterator[_Row]:
    """Unless the bots' games were `whole`, only those that a cut does not distort."""
    figures = report.headline
    for side in figures.teams or figures.seats:
        yield side.name, words.WINS.format(name=side.label), side.share, exact_percent
    if first := figures.first_player:
        yield "first", words.WINS.format(name=playtests.FIRST_PLAYER), first.share, exact_percent
    if report.choices:
        yield "choices", playtests.CHOICES_MEAN, report.choices.mean, decimal
    if not whole:
        return
    yield "draws", words.DRAWS, figures.draw_share, exact_percent
    yield "length", playtests.DECISIONS, figures.length.mean if figures.length else None, decimal
    comebacks = report.lead.comebacks if report.lead else None
    yield "comebacks", playtests.COMEBACK_SHARE, comebacks, exact_percent
    for each in figures.measures:
        name = of_seat(each.label, each.seat)
        yield (each.name, each.seat), name, each.figure, exact_percent if each.is_rate else decimal
    for action in sorted(report.actions, key=lambda usage: usage.name):
        yield ("action", action.name), words.TIMES.format(name=action.label), action.uses, decimal
