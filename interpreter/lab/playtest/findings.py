"""Turns a playtest's figures into findings: plain sentences, the most important first.

A finding claims only what an interval shows. Where a claim is picked from among several, such as
the best of four seats, the intervals are widened for their number.
"""

from collections.abc import Iterator, Sequence

from interpreter.catalogue import playtests as words
from interpreter.catalogue.formats import counted, listed, percent, points
from interpreter.lab.metrics.estimates import RISK, SMALL_RATE, Figure, share
from interpreter.lab.metrics.totals import MIN_DECIDED
from interpreter.lab.playtest.report import (
    USAGE_SECTIONS,
    Basis,
    Finding,
    PlaytestReport,
    SkillVerdict,
    Tone,
    Usage,
)

Weighted = tuple[float, Finding]
"""A finding and its weight. Problems come first, then the heavier. An effect weighs its points."""

MANY_DRAWS = 1 / 3
RUNAWAY = 0.05
"""So few comebacks mean that the second half of a game decides nothing."""
MOSTLY_FORCED = 0.75
FAR_STRONGER = 2
"""Times the effect of the next card."""
GAMES_FOR_NEVER = 100
"""What so many games never showed is in fewer than about 3% of them."""

_FIRST, _MAX_ACTION_WEIGHT = 1000, 5.5
_SKILL_TONES = {
    SkillVerdict.MATTERS: Tone.FINE,
    SkillVerdict.IN_SCORE: Tone.FINE,
    SkillVerdict.TOO_FEW: Tone.UNSURE,
}


def findings(report: PlaytestReport) -> tuple[Finding, ...]:
    found = list(_problems(report))
    if report.headline.finished:
        for topic in (_first_player, _seats, _draws, _skill, _length, _lead, _choices, _endings):
            found += topic(report)
        for name in USAGE_SECTIONS:
            found += _effects(name, getattr(report, name), report.watched)
            found += _unused(name, getattr(report, name), report.watched)
    found.sort(key=lambda pair: (pair[0] < _FIRST and pair[1].tone is not Tone.PROBLEM, -pair[0]))
    return tuple(finding for _, finding in found)


def _finding(weight: float, topic: str, tone: Tone, form: str, **parts: object) -> Weighted:
    return weight, Finding(topic, tone, form.format(**parts))


def _share(figure: Figure) -> dict[str, str]:
    """The parts of a sentence that gives a share with its interval."""
    low, high = percent(figure.low or 0), percent(figure.high or 0)
    return {"share": percent(figure.value), "low": low, "high": high}


def _least(figure: Figure) -> float:
    """The smallest size that the interval allows."""
    return max(figure.low or 0, -(figure.high or 0), 0)


def _most(figure: Figure) -> float:
    return 1 if figure.low is None or figure.high is None else max(-figure.low, figure.high)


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
            yield _finding(weight + 1, "faults", Tone.PROBLEM, words.FAULT, **cause, **counts)
        else:
            most = report.max_decisions
            yield _finding(weight, "stopped", Tone.PROBLEM, words.STOPPED, most=most, **counts)


def _first_player(report: PlaytestReport) -> Iterator[Weighted]:
    topic, first = "first_player", report.headline.first_player
    if first is None:
        if report.headline.sides > 1:
            yield _finding(1, topic, Tone.FINE, words.NO_FIRST_PLAYER)
        return
    parts = {"fair": percent(first.fair), **_share(first.share)}
    if not first.fair:
        return
    if first.edge.excludes(0):
        tone = Tone.PROBLEM if abs(first.edge.value) >= SMALL_RATE else Tone.NOTE
        form = words.FIRST_FAVOURED if first.edge.value > 0 else words.FIRST_HINDERED
        yield _finding(9 + 100 * _least(first.edge), topic, tone, form, **parts)
    elif _most(first.edge) <= SMALL_RATE:
        yield _finding(7, topic, Tone.FINE, words.FIRST_FAIR, **parts)
    else:
        yield _finding(7, topic, Tone.UNSURE, words.FIRST_UNSURE, **parts)


def _seats(report: PlaytestReport) -> Iterator[Weighted]:
    figures = report.headline
    sides, first = figures.teams or figures.seats, figures.first_player
    if len(sides) == 1:
        form = words.SOLO_WINS if len(figures.seats) == 1 else words.ALL_WIN
        yield _finding(30, "seats", Tone.NOTE, form, **_share(sides[0].share))
        return
    if not (decided := sum(side.count for side in sides)):
        return
    even, risk = 1 / len(sides), RISK / (len(sides) if len(sides) > 2 else 1)
    among = {side: share(side.count, decided, risk) for side in sides}
    best, worst = (pick(sides, key=lambda side: side.count) for pick in (max, min))
    odd = best if among[best].excludes(even) else worst
    parts = {"name": odd.name, "share": percent(odd.share.value)}
    parts |= {"fair": percent(even * decided / figures.finished)}
    # The first player's finding has said as much, if they always have the same seat.
    is_told = first is not None and first.seat is not None and len(sides) == 2
    if among[odd].excludes(even) and decided >= MIN_DECIDED * len(sides) / 2:
        gap = abs(among[odd].value - even)
        tone = Tone.PROBLEM if gap >= SMALL_RATE and not is_told else Tone.NOTE
        form = words.SEAT_FAVOURED if odd is best else words.SEAT_HINDERED
        yield _finding(0 if is_told else 8 + 50 * gap, "seats", tone, form, **parts)
        return
    reach = max(abs((n or 0) - even) for each in among.values() for n in (each.low, each.high))
    weight = 7 if first is None else 2
    if reach <= SMALL_RATE:
        yield _finding(weight, "seats", Tone.FINE, words.SEATS_EVEN, **parts)
    else:
        yield _finding(weight, "seats", Tone.UNSURE, words.SEATS_UNSURE, points=points(reach))


def _draws(report: PlaytestReport) -> Iterator[Weighted]:
    figures = report.headline
    if figures.sides == 1 or figures.draw_share is None or figures.no_winner_share is None:
        return
    for figure, form in ((figures.draw_share, words.DRAWS), (figures.no_winner_share, words.UNWON)):
        if figure.value:
            tone = Tone.PROBLEM if (figure.low or 0) >= MANY_DRAWS else Tone.NOTE
            yield _finding(50 * figure.value, "draws", tone, form, **_share(figure))
    if not figures.draws and not figures.no_winner:
        yield _finding(0, "draws", Tone.FINE, words.NO_DRAWS)


def _skill(report: PlaytestReport) -> Iterator[Weighted]:
    if (skill := report.skill) is None:
        if report.skill_unfinished:
            yield _finding(6.5, "skill", Tone.UNSURE, words.SKILL_UNMEASURED)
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
    if report.skill_unfinished:
        form += words.SKILL_LEFT_OUT.format(games=counted(report.skill_unfinished, "game"))
    tone = _SKILL_TONES.get(verdict, Tone.NOTE)
    yield _finding(6.5 if skill.extra else 40, "skill", tone, form, **parts)


def _length(report: PlaytestReport) -> Iterator[Weighted]:
    if length := report.headline.length:
        form = words.SAME_LENGTH if length.least == length.most else words.LENGTH
        parts = {"short": length.short, "long": length.long}
        median = counted(length.median, "decision")
        yield _finding(6, "length", Tone.NOTE, form, median=median, **parts)


def _lead(report: PlaytestReport) -> Iterator[Weighted]:
    if (lead := report.lead) is None or (back := lead.comebacks) is None:
        return
    parts = {"changes": lead.changes.value, **_share(back)}
    if back.games < GAMES_FOR_NEVER / 2:
        yield _finding(1, "lead", Tone.UNSURE, words.COMEBACKS_UNSURE, **parts)
    elif (back.high or 1) <= RUNAWAY:
        yield _finding(8, "lead", Tone.NOTE, words.RUNAWAY, **parts)
    else:
        yield _finding(4, "lead", Tone.NOTE, words.COMEBACKS, **parts)


def _choices(report: PlaytestReport) -> Iterator[Weighted]:
    if (choices := report.choices) is None:
        return
    parts = {"mean": choices.mean.value, "forced": percent(choices.forced.value)}
    if choices.most == 1:
        yield _finding(0 if report.skill else 6.5, "choices", Tone.NOTE, words.NO_CHOICES)
    elif (choices.forced.low or 0) >= MOSTLY_FORCED:
        yield _finding(8, "choices", Tone.NOTE, words.MOSTLY_FORCED, **parts)
    else:
        yield _finding(3, "choices", Tone.NOTE, words.CHOICES, **parts)


def _endings(report: PlaytestReport) -> Iterator[Weighted]:
    if not report.endings:
        return
    usual = report.endings[0]
    form = words.USUAL_ENDING if usual.line else words.USUALLY_PLAYED_OUT
    parts = {"share": percent(usual.share.value), "line": usual.line, "words": usual.text}
    yield _finding(1, "endings", Tone.NOTE, form, **parts)


def _effects(topic: str, usages: Sequence[Usage], watched: int) -> Iterator[Weighted]:
    """Findings on effects. Actions weigh least: that a random bad move loses is seldom news."""
    tried = {
        usage: usage.effect
        for usage in usages
        if usage.effect and usage.effect.low is not None and usage.basis is not Basis.USE
    }
    one, weight = words.ONE[topic], {"cards": 1, "traits": 0.5, "actions": 0.2}[topic]
    odd = [usage for usage in tried if usage.stands_out]
    helpful = [usage for usage in odd if tried[usage].value > 0]
    harmful = [usage for usage in reversed(odd) if tried[usage].value < 0]
    for group, forms in ((helpful, words.HELPS), (harmful, words.HARMS)):
        if not group:
            continue
        usage, effect = group[0], tried[group[0]]
        cause = words.CAUSES[topic, str(usage.basis)].format(name=usage.name)
        text = forms[0].format(cause=cause, points=points(abs(effect.value)))
        others = [abs(figure.value) for each, figure in tried.items() if each is not usage]
        is_lone = (
            topic == "cards"
            and len(others) > 2
            and abs(effect.value) >= max(SMALL_RATE, FAR_STRONGER * max(others))
            and _least(effect) > max(others)
        )
        if is_lone:
            text = f"{forms[1].format(name=usage.name)} {text}"
        elif group[1:]:
            text += " " + forms[2].format(names=listed([each.name for each in group[1:]]))
        size = weight * (8 + 100 * _least(effect)) * (1 if group is helpful else 0.6)
        size = min(size, _MAX_ACTION_WEIGHT) if topic == "actions" else size
        yield size, Finding(topic, Tone.PROBLEM if is_lone else Tone.NOTE, text)
    if odd or not usages:
        return
    if not tried:
        has_trials = any(usage.basis not in (Basis.USE, None) for usage in usages)
        form = words.EFFECTS_TOO_FEW if has_trials else words.NO_TRIALS
        yield _finding(0, topic, Tone.UNSURE, form, one=one)
        return
    reach = max(map(_most, tried.values()))
    is_sure = reach <= 2 * SMALL_RATE
    form, tone = (words.NONE_ODD, Tone.FINE) if is_sure else (words.NONE_ODD_YET, Tone.UNSURE)
    games = counted(watched, "game")
    yield _finding(5 * weight, topic, tone, form, one=one, points=points(reach), games=games)


def unused(topic: str, usages: Sequence[Usage]) -> list[Usage]:
    """The things that were never used.

    It skips a table of which no card is ever played, as in poker, since that is no oddity.
    """
    played = {usage.group for usage in usages if usage.used.value}
    return [n for n in usages if not n.used.value and (topic != "cards" or n.group in played)]


def _unused(topic: str, usages: Sequence[Usage], watched: int) -> Iterator[Weighted]:
    for available in (True, False):
        if names := [each.name for each in unused(topic, usages) if each.available == available]:
            form, weight = (words.UNUSED, 7.5) if available else (words.NEVER_THERE[topic], 5)
            tone, weight = (Tone.NOTE, weight) if watched >= GAMES_FOR_NEVER else (Tone.UNSURE, 1)
            count, games = counted(len(names), words.ONE[topic]), counted(watched, "game")
            yield _finding(weight, topic, tone, form, names=listed(names), count=count, games=games)
