"""Turns a playtest's figures into findings: plain sentences, the most important first.

A finding claims only what an interval shows. The report's risk is shared among the kinds of claim,
and where one is picked from among several, such as the best of four seats, among those too.
"""

from collections.abc import Iterator, Sequence

from interpreter.catalogue import playtests as words
from interpreter.catalogue.formats import counted, percent
from interpreter.lab.metrics.estimates import SMALL_RATE, Figure, share
from interpreter.lab.metrics.headline import HeadlineFigures
from interpreter.lab.metrics.totals import MIN_DECIDED
from interpreter.lab.playtest import card_findings
from interpreter.lab.playtest.report import (
    CLAIM,
    USAGE_SECTIONS,
    Finding,
    PlaytestReport,
    SkillVerdict,
    Tone,
)
from interpreter.lab.playtest.weights import (
    GAMES_FOR_NEVER,
    Weighted,
    differ,
    in_100,
    least,
    share_parts,
    weighted,
)

MANY_DRAWS = 1 / 3
RUNAWAY = 0.05
"""So few comebacks mean that the second half of a game decides nothing."""
MOSTLY_FORCED = 0.75
PACE, TOO_LONG = 5, 3 * 3600
"""In seconds: what a person is taken to need for a decision, and more than one sitting."""

_FIRST = 1000
_SKILL_TONES = {
    SkillVerdict.MATTERS: Tone.FINE,
    SkillVerdict.IN_SCORE: Tone.FINE,
    SkillVerdict.TOO_FEW: Tone.UNSURE,
}


def findings(report: PlaytestReport) -> tuple[Finding, ...]:
    found = list(_problems(report))
    if report.headline.finished:
        topics = [_first_player, _seats, _last_place, _draws, _skill, _length, _choices]
        topics += [] if report.is_cut else [_lead, _endings]
        for topic in (*topics, card_findings.combinations):
            found += topic(report)
        for name in USAGE_SECTIONS:
            found += card_findings.effects(report, name)
            found += card_findings.never_used(report, name)
        found += card_findings.effects_at_random(report)
    found.sort(key=lambda pair: (pair[0] < _FIRST and pair[1].tone is not Tone.PROBLEM, -pair[0]))
    return tuple(finding for _, finding in found)


def _problems(report: PlaytestReport) -> Iterator[Weighted]:
    games = report.headline.games
    if report.interrupted:
        form = words.INTERRUPTED if games < report.games_asked else words.SKILL_INTERRUPTED
        text = form.format(games=games, of=report.games_asked)
        yield 2 * _FIRST, Finding("interrupted", Tone.NOTE, text)
    for stop in report.headline.stops:
        weight, counts = _FIRST + stop.count / games, {"count": stop.count, "games": games}
        if fault := stop.fault:
            cause = {"line": fault.diagnostic.span.line, "message": fault.message}
            yield weighted(weight + 1, "faults", Tone.PROBLEM, words.FAULT, **cause, **counts)
        else:
            most = report.max_decisions
            yield weighted(weight, "stopped", Tone.PROBLEM, words.STOPPED, most=most, **counts)
    for stop in report.stops[len(report.headline.stops) :]:
        if fault := stop.fault:
            cause = {"line": fault.diagnostic.span.line, "message": fault.message}
            yield weighted(_FIRST, "faults", Tone.PROBLEM, words.FAULT_AT_RANDOM, **cause)


def _first_player(report: PlaytestReport) -> Iterator[Weighted]:
    topic, first = "first_player", report.headline.first_player
    if first is None:
        if report.headline.sides > 1:
            yield weighted(1, topic, Tone.FINE, words.NO_FIRST_PLAYER)
        return
    if not first.fair:
        return
    games = first.share.games
    won, scale = round(first.share.value * games), first.decided / games
    strict, plain = (
        share(won, first.decided, risk).mapped(lambda each: each * scale)
        for risk in (report.risk * CLAIM, report.risk)
    )
    if strict.excludes(first.fair) and first.decided >= MIN_DECIDED:
        tone = Tone.PROBLEM if abs(first.edge.value) >= SMALL_RATE else Tone.NOTE
        form = words.FIRST_FAVOURED if first.edge.value > 0 else words.FIRST_HINDERED
        weight = 9 + 100 * least(first.edge)
    elif _reach([plain], first.fair) <= SMALL_RATE and first.decided >= MIN_DECIDED:
        weight, tone, form = 7, Tone.FINE, words.FIRST_FAIR
    else:
        weight, tone, form = 7, Tone.UNSURE, words.FIRST_UNSURE
    other = report.random_play and report.random_play.headline.first_player
    at_random = ""
    if other and differ(first.edge, other.edge, report.risk * CLAIM / 3):
        at_random = words.SKILL_CHANGES.format(share=percent(other.share.value))
    parts = {"fair": percent(first.fair), **share_parts(strict)}
    yield weighted(weight, topic, tone, form, at_random, **parts)


def _reach(figures: Sequence[Figure], fair: float) -> float:
    """The farthest from `fair` that any of the intervals allows."""
    return max(abs((bound or 0) - fair) for each in figures for bound in (each.low, each.high))


def _odd_one(counts: Sequence[int], games: int, risk: float) -> tuple[int | None, float]:
    """The count that is surely above or below their mean, if any, and how far off any may be."""
    even = sum(counts) / games / len(counts)
    risk /= len(counts) if len(counts) > 2 else 1
    reach = _reach([share(count, games, risk) for count in counts], even)
    if games >= MIN_DECIDED * len(counts) / 2:
        # Where most players win, it is the one who seldom does that matters.
        for count in (min(counts), max(counts)) if even > 0.5 else (max(counts), min(counts)):
            if share(count, games, risk * CLAIM).excludes(even):
                return counts.index(count), reach
    return None, reach


def _has_one_loser(figures: HeadlineFigures) -> bool:
    won = sum(side.count for side in figures.teams or figures.seats)
    return figures.sides > 2 and won == (figures.sides - 1) * figures.finished


def _seats(report: PlaytestReport) -> Iterator[Weighted]:
    figures, random = report.headline, report.random_play
    sides, first = figures.teams or figures.seats, figures.first_player

    def at_random(side: int) -> str:
        others = (random.headline.teams or random.headline.seats) if random else ()
        if not others or not differ(sides[side].share, others[side].share, report.risk * CLAIM / 3):
            return ""
        return words.SKILL_CHANGES.format(share=percent(others[side].share.value))

    if len(sides) == 1:
        form = words.SOLO_WINS if len(figures.seats) == 1 else words.ALL_WIN
        yield weighted(30, "seats", Tone.NOTE, form, at_random(0), **share_parts(sides[0].share))
        return
    if not (decided := figures.finished - figures.draws - figures.no_winner):
        return
    odd, reach = _odd_one([side.count for side in sides], decided, report.risk)
    opening, fair = words.ONE_LOSER * _has_one_loser(figures), percent(figures.even_share)
    if odd is not None:
        gap = (sides[odd].share.value - figures.even_share) * figures.finished / decided
        # The first player's finding has said as much, if they always have the same seat.
        is_told = first is not None and first.seat is not None and len(sides) == 2
        tone = Tone.PROBLEM if abs(gap) >= SMALL_RATE and not is_told else Tone.NOTE
        forms = opening, words.SEAT_FAVOURED if gap > 0 else words.SEAT_HINDERED, at_random(odd)
        parts = {"name": sides[odd].label, "share": percent(sides[odd].share.value), "fair": fair}
        yield weighted(0 if is_told else 8 + 50 * abs(gap), "seats", tone, *forms, **parts)
        return
    weight, is_even = 7 if first is None or opening else 2, reach <= SMALL_RATE
    tone, form = (Tone.FINE, words.SEATS_EVEN) if is_even else (Tone.UNSURE, words.SEATS_UNSURE)
    yield weighted(weight, "seats", tone, opening, form, fair=fair, reach=in_100(reach))


def _last_place(report: PlaytestReport) -> Iterator[Weighted]:
    places = report.places
    if not places or _has_one_loser(report.headline):
        return
    counts = [round(each.last.value * each.last.games) for each in places]
    odd, _ = _odd_one(counts, sum(counts), report.risk)
    if odd is not None and counts[odd] == max(counts):
        seat, fair = places[odd], sum(counts) / len(counts) / report.watched
        gap = seat.last.value - fair
        parts = {"name": seat.label, "share": percent(seat.last.value), "fair": percent(fair)}
        tone = Tone.PROBLEM if gap >= SMALL_RATE else Tone.NOTE
        yield weighted(7.5 + 40 * gap, "places", tone, words.OFTEN_LAST, **parts)


def _draws(report: PlaytestReport) -> Iterator[Weighted]:
    figures = report.headline
    if figures.sides == 1 or figures.draw_share is None or figures.no_winner_share is None:
        return
    if report.is_cut:  # Most of them would have gone on to a win.
        return
    other = report.random_play and report.random_play.headline.draw_share
    draws = [words.DRAWS]
    if other and differ(figures.draw_share, other, report.risk * CLAIM / 3):
        draws.append(words.SKILL_CHANGES.format(share=percent(other.value)))
    for figure, forms in ((figures.draw_share, draws), (figures.no_winner_share, [words.UNWON])):
        if figure.value:
            tone = Tone.PROBLEM if (figure.low or 0) >= MANY_DRAWS else Tone.NOTE
            yield weighted(50 * figure.value, "draws", tone, *forms, **share_parts(figure))
    if not figures.draws and not figures.no_winner:
        yield weighted(0, "draws", Tone.FINE, words.NO_DRAWS)


def _skill(report: PlaytestReport) -> Iterator[Weighted]:
    if (skill := report.skill) is None:
        if report.skill_unfinished:
            yield weighted(6.5, "skill", Tone.UNSURE, words.SKILL_UNMEASURED)
        return
    verdict, form = skill.verdict, words.SKILL[skill.verdict.value]
    parts: dict[str, object] = {"bot": skill.bot, "against": skill.against}
    parts |= {"share": percent(skill.share.value), "baseline": percent(skill.baseline.value)}
    parts |= {"games": counted(skill.share.games, "game")}
    told = words.SKILL_ALONE if report.headline.sides == 1 else words.SKILL_AMONG_RIVALS
    if skill.horizon:
        told, parts["horizon"] = words.SKILL_AT_HORIZON, skill.horizon
        form = words.SKILL_TELLS_EARLY if verdict is SkillVerdict.MATTERS else form
    parts["figures"] = told.format(**parts)
    if skill.scores:
        parts |= {"own": skill.scores[0].value, "other": skill.scores[1].value}
    left_out = ""
    if report.skill_unfinished:
        left_out = words.SKILL_LEFT_OUT.format(games=counted(report.skill_unfinished, "game"))
    tone = _SKILL_TONES.get(verdict, Tone.NOTE)
    yield weighted(6.5 if skill.extra else 40, "skill", tone, form, left_out, **parts)


def _length(report: PlaytestReport) -> Iterator[Weighted]:
    length, whole = report.headline.length, report.whole_games
    if length is None:
        return
    told, longest = [], length.median
    if whole:
        form, longest = words.WHOLE_GAME if whole.known else words.WHOLE_GAME_OVER, whole.decisions
        told.append(form.format(games=whole.games, **_duration(longest)))
        if not whole.known and whole.at_random:
            told.append(words.WHOLE_AT_RANDOM.format(**_duration(whole.at_random)))
            longest = max(longest, whole.at_random)
    if report.setup and report.setup.cut:
        told.append(words.UNTIL_CUT.format(cut=report.setup.cut, **_duration(length.median)))
    else:
        form = words.SAME_LENGTH if length.least == length.most else words.LENGTH
        told.append(form.format(short=length.short, long=length.long, **_duration(length.median)))
        if length.median * PACE >= 120:
            told.append(words.IN_TIME.format(**_duration(length.median)))
    if longest * PACE >= TOO_LONG:
        yield 60, Finding("length", Tone.PROBLEM, " ".join([words.TOO_LONG, *told]))
    else:
        yield 6, Finding("length", Tone.NOTE, " ".join(told))


def _duration(decisions: int) -> dict[str, object]:
    minutes = max(1, round(decisions * PACE / 60))
    time = counted(minutes, "minute") if minutes < 120 else counted(round(minutes / 60), "hour")
    return {"decisions": counted(decisions, "decision"), "time": time, "pace": PACE}


def _lead(report: PlaytestReport) -> Iterator[Weighted]:
    if (lead := report.lead) is None or (back := lead.comebacks) is None:
        return
    parts = {"changes": lead.changes.value, **share_parts(back)}
    if back.games < GAMES_FOR_NEVER / 2:
        yield weighted(1, "lead", Tone.UNSURE, words.COMEBACKS_UNSURE, **parts)
    elif (back.high or 1) <= RUNAWAY:
        yield weighted(8, "lead", Tone.NOTE, words.RUNAWAY, **parts)
    else:
        yield weighted(4, "lead", Tone.NOTE, words.COMEBACKS, **parts)


def _choices(report: PlaytestReport) -> Iterator[Weighted]:
    if (choices := report.choices) is None:
        return
    parts = {"mean": choices.mean.value, "forced": percent(choices.forced.value)}
    if choices.most == 1:
        yield weighted(0 if report.skill else 6.5, "choices", Tone.NOTE, words.NO_CHOICES)
    elif (choices.forced.low or 0) >= MOSTLY_FORCED:
        yield weighted(8, "choices", Tone.NOTE, words.MOSTLY_FORCED, **parts)
    else:
        yield weighted(3, "choices", Tone.NOTE, words.CHOICES, **parts)


def _endings(report: PlaytestReport) -> Iterator[Weighted]:
    if not report.endings:
        return
    usual = report.endings[0]
    form = words.USUAL_ENDING if usual.line else words.USUALLY_PLAYED_OUT
    parts = {"share": percent(usual.share.value), "line": usual.line, "words": usual.text}
    yield weighted(1, "endings", Tone.NOTE, form, **parts)
