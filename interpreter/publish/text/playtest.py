"""The report of `simulate` as terminal text."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from dsl.languages import formatted
from interpreter.bots import RANDOM
from interpreter.catalogue import playtests as words
from interpreter.catalogue.formats import (
    MAX_NAMED,
    counted,
    decimal,
    exact_percent,
    exact_points,
    from_to,
    listed,
    of_seat,
    percent,
)
from interpreter.lab.metrics.estimates import MIN_GAMES, Figure
from interpreter.lab.metrics.headline import Length, Wins
from interpreter.lab.playtest.card_findings import unused
from interpreter.lab.playtest.export import Replay
from interpreter.lab.playtest.report import (
    Basis,
    Finding,
    Places,
    PlaytestReport,
    SkillVerdict,
    Tone,
    Usage,
)
from interpreter.publish.text.layout import aligned, wrapped

EXTREMES = 3
"""How many rows are shown at each end of a long table."""
MAX_ENDING_LENGTH, MAX_UNUSED = 60, 12

_BARS = "▁▂▃▄▅▆▇█"
_two_decimals = partial(decimal, places=2)

Row = tuple[str, ...]


def report_lines(report: PlaytestReport, replay: Replay, everything: bool) -> Iterator[str]:
    figures = report.headline
    counts = {"finished": figures.finished, "games": figures.games, "seconds": report.seconds}
    yield words.SIMULATED.format(title=report.label, seed=report.seed, **counts)
    if report.setup:
        yield from wrapped(report.setup.heading())
    yield ""
    yield from finding_lines(report.findings if everything else report.opening)
    if figures.finished:
        yield from ("", *wrapped(" ".join(_notes(report))))
    yield from figure_lines(report, everything)
    for stop in report.stops:
        if stop not in figures.stops:
            yield from (f"\n{stop.fault}", words.RANDOM_FAULT.format(command=replay(stop)))
        elif stop.fault:
            yield f"\n{stop.fault}"
            yield words.FAULT_COUNT.format(count=stop.count, command=replay(stop))
        else:
            yield "\n" + words.UNFINISHED.format(most=report.max_decisions, command=replay(stop))


def figure_lines(report: PlaytestReport, everything: bool) -> Iterator[str]:
    if report.headline.finished:
        wins, each_game = words.WINS_HEADINGS, words.FIGURE_HEADINGS
        if cut := report.setup and report.setup.cut:
            wins = words.AHEAD, *wins[1:]
            each_game = words.UNTIL_CUT_HEADING.format(cut=cut), *each_game[1:]
        yield from _table(wins, list(_wins(report)))
        yield from _table(words.PLACE_HEADINGS, list(map(_places, report.places)))
        yield from _table(each_game, list(_each_game(report)))
    if report.watched:
        yield from _game_details(report, everything)


def _notes(report: PlaytestReport) -> Iterator[str]:
    if set(report.seats) == {RANDOM}:
        yield words.RANDOM_NOTE
    if report.games_asked < MIN_GAMES:
        yield words.FEW_GAMES_NOTE
    skill = report.skill
    is_unsure = skill and skill.extra and (skill.horizon or skill.verdict is SkillVerdict.TOO_FEW)
    is_unsure = is_unsure and not report.is_cut
    if is_unsure or report.skill_unfinished:
        yield words.SKILL_NOTE
    yield words.RANGE_NOTE


def _table(headings: Row, rows: Sequence[Row], numbers_from: int = 1) -> list[str]:
    filled = [(*row, *[""] * (len(headings) - len(row))) for row in rows]
    return ["", *aligned([headings, *filled], numbers_from)] if rows else []


def figure_cells(figure: Figure, spell: Callable[[float], str]) -> tuple[str, str]:
    """Returns two cells: the value and its confidence interval."""
    return spell(figure.value), from_to(*map(spell, figure.bounds)) if figure.bounds else ""


def _wins(report: PlaytestReport) -> Iterator[Row]:
    def row(name: str, wins: Wins) -> Row:
        share, score = figure_cells(wins.share, exact_percent), figure_cells(wins.score, decimal)
        return name, formatted(wins.count, ","), *share, *score

    def share_row(name: str, figure: Figure) -> Row:
        count = formatted(round(figure.value * figure.games), ",")
        if figure.games != figures.finished:
            count += " " + words.OUT_OF.format(games=figure.games)
        return name, count, *figure_cells(figure, exact_percent)

    figures = report.headline
    yield from (row(each.label, each) for each in figures.teams or figures.seats)
    if figures.draws and figures.draw_share:
        yield share_row(words.LEVEL if report.is_cut else words.DRAW, figures.draw_share)
    if figures.no_winner and figures.no_winner_share:
        yield share_row(words.NOBODY, figures.no_winner_share)
    if figures.first_player:
        yield share_row(words.FIRST_PLAYER, figures.first_player.share)
        if first := report.random_play and report.random_play.headline.first_player:
            yield share_row(words.AT_RANDOM_ROW.format(name=words.FIRST_PLAYER), first.share)
    for bot in figures.bots if len(figures.bots) > 1 else ():
        template = words.BOT if len(bot.seats) == 1 else words.BOT_IN_SEATS
        yield row(template.format(name=bot.name, count=len(bot.seats)), bot)
    if (skill := report.skill) and skill.extra:
        template = words.SKILL_ROW_ALONE if figures.sides == 1 else words.SKILL_ROW
        template = words.SKILL_ROW_AHEAD if skill.horizon else template
        score = figure_cells(skill.scores[0], decimal) if skill.scores else ()
        yield *share_row(template.format(bot=skill.bot, against=skill.against), skill.share), *score


def _places(seat: Places) -> Row:
    return (
        seat.label,
        *figure_cells(seat.mean, _two_decimals),
        *figure_cells(seat.last, exact_percent),
    )


def _each_game(report: PlaytestReport) -> Iterator[Row]:
    if length := report.headline.length:
        yield words.DECISIONS, *figure_cells(length.mean, decimal), _histogram(length)
    for measure in report.headline.measures:
        name = of_seat(measure.label, measure.seat)
        cells = figure_cells(measure.figure, exact_percent if measure.is_rate else _two_decimals)
        if (cut := report.setup and report.setup.cut) and cut.count > 1 and not measure.is_rate:
            each = _two_decimals(measure.figure.value / cut.count)
            yield name, *cells, cut.for_each(each)
        else:
            yield name, *cells


def _histogram(length: Length) -> str:
    if length.least == length.most:
        return ""
    tallest = max(each.games for each in length.bins)
    bars = "".join(
        _BARS[each.games * (len(_BARS) - 1) // tallest] if each.games else " "
        for each in length.bins
    )
    return words.SPREAD.format(least=length.least, bars=bars, most=length.most)


def _game_details(report: PlaytestReport, everything: bool) -> Iterator[str]:
    if report.watched < report.headline.finished:
        note = words.WATCHED_NOTE.format(games=counted(report.watched, "game"))
        yield from ("", *wrapped(note))
    yield from _table(words.COURSE_HEADINGS, list(_course_of_play(report)))
    endings = [
        (
            textwrap.shorten(each.text, MAX_ENDING_LENGTH, placeholder=" …"),
            each.place,
            *figure_cells(each.share, exact_percent),
        )
        for each in report.endings
    ]
    yield from _table(words.ENDING_HEADINGS, endings, numbers_from=2)
    bases = set[Basis | None]()
    for topic in ("cards", "traits", "actions"):
        usages: Sequence[Usage] = getattr(report, topic)
        relevant = [each for each in usages if everything or each.used.value or each.effect]
        shown = list(relevant) if everything else _extremes(relevant)
        bases |= {each.basis for each in shown if each}
        more = (words.MORE.format(count=len(relevant) - len(shown) + 1),)
        rows = [_usage(each) if each else more for each in shown]
        yield from _table((words.USAGE_TITLES[topic], *words.USAGE_HEADINGS), rows)
        if not everything and (never := [each.label for each in unused(topic, usages)]):
            yield from wrapped(words.NEVER_USED.format(names=listed(never, MAX_UNUSED)))
        if topic == "cards" and (absent := report.absent_labels):
            names = listed(absent, len(absent) if everything else MAX_NAMED)
            yield from wrapped(words.ABSENT.format(names=names))
    if notes := [words.BASES[basis] for basis in Basis if basis in bases]:
        yield from ("", *wrapped(" ".join([words.EFFECT_NOTE, *notes])))


def _course_of_play(report: PlaytestReport) -> Iterator[Row]:
    if lead := report.lead:
        yield words.LEAD_CHANGES[lead.by], *figure_cells(lead.changes, decimal)
        if lead.comebacks:
            yield words.COMEBACK_SHARE, *figure_cells(lead.comebacks, exact_percent)
    if choices := report.choices:
        yield words.CHOICES_MEAN, *figure_cells(choices.mean, decimal)
        yield words.FORCED_SHARE, *figure_cells(choices.forced, exact_percent)


def _extremes(usages: Sequence[Usage]) -> Sequence[Usage | None]:
    """Keeps the best and worst, preferring randomised effects. None stands for the rest."""
    if len(usages) <= 2 * EXTREMES + 2:
        return usages
    tried = [it for it in usages if it.effect and it.effect.bounds and it.basis is not Basis.USE]
    ranked = tried if len(tried) >= 2 * EXTREMES else usages
    return [*ranked[:EXTREMES], None, *ranked[-EXTREMES:]]


def _usage(usage: Usage) -> Row:
    counts = usage.label, percent(usage.used.value), decimal(usage.uses.value)
    if usage.effect is None or usage.effect.bounds is None:
        return counts
    marks = words.MARKS.get(str(usage.basis)), words.STANDS_OUT * usage.stands_out
    return *counts, *figure_cells(usage.effect, exact_points), ", ".join(filter(None, marks))


def finding_lines(findings: Iterable[Finding]) -> Iterator[str]:
    for finding in findings:
        yield from wrapped(finding.text, "! " if finding.tone is Tone.PROBLEM else "- ")
