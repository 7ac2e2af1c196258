"""Runs a playtest: its own games, and then those that it is compared with.

How many games are played, and in which batches, is decided by their lengths and their work. So a
seed gives one report, whatever the workers and the back end.
"""

import time
from collections.abc import Sequence

from attrs import evolve

from dsl import Settings
from interpreter.api.rulebook import Rulebook
from interpreter.bots import RANDOM, SKILLED, bot_named
from interpreter.engine.backends import Backend
from interpreter.kernel.chance import SAMPLE, derive
from interpreter.lab.matches import MAX_DECISIONS, Match
from interpreter.lab.metrics.estimates import RISK
from interpreter.lab.plans import BUDGET, MAX_GAMES, Plan, looks, plan
from interpreter.lab.playtest import skill, steering
from interpreter.lab.playtest.findings import findings
from interpreter.lab.playtest.games import FIRST_GAMES, VERY_FEW, Games
from interpreter.lab.playtest.report import PlaytestReport, WholeGames
from interpreter.support.progress import Progress, no_progress
from interpreter.support.workers import Workers

USUAL_GAMES, USUAL_DECISIONS = 1_000, 300_000
"""Bots that were named play so many games, or fewer if random ones pass so many decisions."""
WATCHED_DECISIONS = USUAL_DECISIONS
"""The same, for the random games that are watched closely: all of the usual ones."""
VERY_LONG = 5_000
"""Random games of so many decisions are VERY_FEW."""

# The shares of the budget, where the bots were not named. Games that are cut short have no bans,
# and a few whole games take that share.
OWN_SHARE, BAN_SHARE, SKILL_SHARE, RANDOM_SHARE = 0.65, 0.2, 0.07, 0.08
SKILL_SHARE_BESIDE_RANDOM = 0.008

_RANDOM_SERIES, _WHOLE_SERIES = 2, 3
_EXTRA_PART = 0.15
"""The share of the progress bar that the extra games take."""


def playtest(
    rulebook: Rulebook,
    settings: Settings,
    seats: Sequence[str] = (),
    games: int | None = None,
    seed: int = 0,
    workers: Workers | None = None,
    progress: Progress = no_progress,
    *,
    max_decisions: int = MAX_DECISIONS,
    parts: int = 0,
    watch: int | None = None,
    skill_bot: str | None = None,
    skill_games: int | None = None,
    backend: Backend | None = None,
    cut: int = 0,
    tried: Sequence[str] = (),
) -> PlaytestReport:
    """Plays the games and reports on them. With no `seats`, skilled bots play, by a plan.

    After Ctrl-C, also from `progress`, or if the workers fail, it is of the games so far.

    `watch` is how many games are watched closely. `skill_games` are the extra games of `skill_bot`
    against random ones. `parts` is how many the headline and each effect have. Named bots take a
    Match's `cut`, and a Series's `tried`. Raises RulebookError, UnknownBot or WorkersError.
    """
    started = time.perf_counter()
    if skill_bot is not None:
        bot_named(skill_bot)
    match = Match(rulebook, settings, seats or [SKILLED], max_decisions, backend, cut)
    # Unequal bots tell of skill by themselves, unless every side has the same mix of them.
    seating = list(zip(match.seats, match.sides, strict=True))
    by_side = {tuple(sorted(bot for bot, own in seating if own == side)) for side in match.sides}
    are_unequal = len(by_side) > 1
    plays_extra = skill_games != 0 and bool(not are_unequal or skill_bot or skill_games)
    if seats and not plays_extra:  # Otherwise its bots need the module anyway.
        match = match.sized_for(games or USUAL_GAMES)
    own_part, workers = 1 - _EXTRA_PART * plays_extra, workers or Workers(1)

    def series(match: Match, planned: int) -> Games:
        return Games(match, seed, planned, workers, lambda done: progress(done * own_part), parts)

    own, risk, used = series(match, games or USUAL_GAMES), RISK, None
    extra = random = whole = None
    with workers.interruptible() as interruption:
        used = match.machine.kernel.backend(match.backend)
        if not seats:
            planned = plan(match, choose_bot=True, share=OWN_SHARE)
            own = series(planned.match, games or planned.games)
            risk, tried = _play_until_clear(own, planned, games is None, watch)
            random = _random_play(own, watch, tried)
            whole = _whole_games(own) if own.match.cut else None
        elif match.is_random:
            _play_random(own, games is None, watch, tried)
        else:
            watched = own.planned if watch is None else watch
            own.play(own.planned, watched, tried, not parts, None if games else BUDGET)
        if plays_extra and own.totals.finished:
            share = SKILL_SHARE_BESIDE_RANDOM if match.is_random else SKILL_SHARE
            bot = skill_bot or (SKILLED if seats else own.match.seats[0])
            extra = skill.SkillGames(own, bot, skill_games, share)
            extra.play(lambda done: progress(own_part + done * _EXTRA_PART))
    measured = extra.skill() if extra else None
    if are_unequal and not plays_extra:
        measured = skill.estimator(own).against_rivals(own.totals, extra=False)
    report = evolve(
        own.report(risk),
        interrupted=interruption.happened,
        skill=measured,
        skill_unfinished=extra.unfinished if extra else 0,
        whole_games=whole and whole[0],
        random_play=_with_stops(random.report(), whole[1] if whole else None) if random else None,
        backend=used,
    )
    return evolve(report, findings=findings(report), seconds=time.perf_counter() - started)


def _play_random(own: Games, is_open: bool, watch: int | None, tried: Sequence[str]) -> None:
    """A number of games that `is_open`, and a `watch` of None, are fitted to the games' length."""

    def afforded(decisions: int, wanted: int) -> int:
        """How many games fit in `decisions`, or all those `wanted` if half of them fit."""
        if own.length > VERY_LONG:
            return VERY_FEW
        games = int(round(decisions / own.length, -1))
        return wanted if 2 * games >= wanted else games

    watched = own.planned if watch is None else watch
    for first in FIRST_GAMES:
        own.play(min(own.planned, first), watched, tried)
        if is_open:
            own.planned = max(afforded(USUAL_DECISIONS, USUAL_GAMES), own.totals.games)
        if watch is None:
            watched = afforded(WATCHED_DECISIONS, own.planned)
    own.play(own.planned, watched, tried)


def _play_until_clear(
    own: Games, planned: Plan, may_stop: bool, watch: int | None
) -> tuple[float, Sequence[str]]:
    """Gives the risk that is left for the report, and the cards that were banned.

    The first games only pick those cards, so the choice has no say in the trials that follow.
    """
    watched = own.planned if watch is None else watch
    own.play(own.planned // steering.FIRST_PART or 1, watched, holdings=True)
    spare = BUDGET * (OWN_SHARE + BAN_SHARE) / planned.work - own.planned
    tried = () if own.match.cut else steering.suspects(own.report().cards, spare / own.planned)
    if not may_stop:
        own.play(own.planned, watched, tried, holdings=True)
        return RISK, tried
    *early, last = looks(own.planned)
    max_work = BUDGET * (OWN_SHARE + BAN_SHARE)  # Games may cost more than the plan's did.
    for look in early:
        own.play(look.games, watched, tried, True, max_work)
        if steering.is_clear(own.report(look.risk), tried):
            own.planned = own.totals.games
            return look.risk, tried
    own.play(own.planned, watched, tried, True, max_work)
    return last.risk, tried


def _random_play(own: Games, watch: int | None, tried: Sequence[str]) -> Games:
    """The same game between random bots, to tell which findings depend on skill."""
    planned = min(MAX_GAMES, 4 * own.totals.games)
    seed = derive(own.seed, SAMPLE, _RANDOM_SERIES)
    random = Games(own.match.varied([RANDOM]), seed, planned, own.workers)
    # A game that is watched is played again, and counted.
    random.play(planned, 0 if watch == 0 else planned, tried, True, BUDGET * RANDOM_SHARE / 4)
    return random


def _whole_games(own: Games) -> tuple[WholeGames, Games]:
    """The length of games that are not cut short, and the random ones among them."""
    match, seed = own.match.cut_after(0), derive(own.seed, SAMPLE, _WHOLE_SERIES)
    random = Games(match.varied([RANDOM]), seed, USUAL_GAMES, own.workers)
    random.play(USUAL_GAMES, max_work=BUDGET * RANDOM_SHARE / 4)
    affordable = BUDGET * BAN_SHARE / VERY_FEW * own.length * own.totals.games / own.work
    match = match.varied(cap=max(100, int(round(affordable, -2))))
    skilled = Games(match, seed, VERY_FEW, own.workers)
    skilled.play(VERY_FEW)
    median, at_random = map(_median_length, (skilled, random))
    return WholeGames(VERY_FEW, median or match.max_decisions, bool(median), at_random), random


def _median_length(games: Games) -> int | None:
    figures = games.totals.headline()
    return (
        figures.length.median if figures.length and 2 * figures.finished > figures.games else None
    )


def _with_stops(report: PlaytestReport, whole: Games | None) -> PlaytestReport:
    """Whole games reach rules that those cut short do not, so their faults count too."""
    if whole is None:
        return report
    met = [stop.place for stop in report.headline.stops]
    more = (stop for stop in whole.totals.headline().stops if stop.place not in met)
    return evolve(report, headline=evolve(report.headline, stops=(*report.headline.stops, *more)))
