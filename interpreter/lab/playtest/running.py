"""Runs a playtest: plays its games on the workers, and builds its report.

Games are added up in the order of their numbers. How many are played, and in which batches, is
decided by their lengths. So a seed gives one report, whatever the workers and the back end.
"""

import time
from collections.abc import Iterator, Sequence

from attrs import evolve

from dsl import Settings
from dsl.settings.values import written
from interpreter.api.game import Rulebook
from interpreter.bots import RANDOM, bot_named
from interpreter.engine.backends import Backend
from interpreter.kernel.chance import SAMPLE, derive
from interpreter.kernel.counting.subjects import Kind, Subjects
from interpreter.lab.matches import MAX_DECISIONS, Match
from interpreter.lab.metrics.totals import GameTotals
from interpreter.lab.playtest import skill
from interpreter.lab.playtest.findings import findings
from interpreter.lab.playtest.game_details import GameDetails
from interpreter.lab.playtest.report import PlaytestReport, Skill, SkillVerdict
from interpreter.lab.series import PlayedGames, Series, batches
from interpreter.support.progress import Progress, no_progress
from interpreter.support.workers import Workers

USUAL_GAMES, USUAL_DECISIONS = 1_000, 300_000
"""Unless told, so many games are played, or fewer if random ones pass so many decisions."""
WATCHED_DECISIONS = USUAL_DECISIONS
"""The same, for the random games that are watched closely: all of the usual ones."""
VERY_LONG, VERY_FEW = 5_000, 3
"""Games of so many decisions may take a second each. No short wait would give useful figures,
so only so many are played and watched."""
FIRST_GAMES = (1, VERY_FEW, 10)
"""After each of these, the length of a game is estimated anew."""

_SKILL_PART = 0.15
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
) -> PlaytestReport:
    """Plays the games and reports on them.

    After Ctrl-C, also from `progress`, or if the workers fail, it is of the games so far.

    `watch` is how many games are watched closely. `skill_games` are the extra games of `skill_bot`
    against random ones. `parts` is how many the headline and each effect have. Raises
    RulebookError, UnknownBot or WorkersError.
    """
    started = time.perf_counter()
    if skill_bot is not None:
        bot_named(skill_bot)
    match = Match(rulebook, settings, seats, max_decisions, backend)
    # Unequal bots tell of skill by themselves, unless every side has the same mix of them.
    seating = list(zip(match.seats, match.sides, strict=True))
    by_side = {tuple(sorted(bot for bot, own in seating if own == side)) for side in match.sides}
    are_unequal = len(by_side) > 1
    plays_extra = skill_games != 0 and bool(not are_unequal or skill_bot or skill_games)
    main_part = 1 - _SKILL_PART * plays_extra
    asked = games or USUAL_GAMES
    if not plays_extra:  # Otherwise its bots need the module anyway.
        match = match.sized_for(asked)
    run = _MainGames(match, seed, asked, workers, lambda done: progress(done * main_part), parts)
    extra = None
    with run.workers.interruptible() as interruption:
        run.play_all(games, watch)
        if plays_extra and run.totals.finished:
            extra = _SkillGames(run, skill_bot, skill_games)
            extra.play(lambda done: progress(main_part + done * _SKILL_PART))
    measured = extra.skill() if extra else None
    if are_unequal and not plays_extra:
        measured = run.skill_estimator.against_rivals(run.totals, extra=False)
    details, usages = run.details, run.details.usages()
    report = PlaytestReport(
        title=rulebook.outline.title,
        seed=seed,
        seats=match.seats,
        options=tuple((name, written(value)) for name, value in settings.values),
        games_asked=run.games,
        max_decisions=max_decisions,
        interrupted=interruption.happened,
        headline=run.totals.headline(),
        watched=details.games,
        lead=details.lead(),
        choices=details.choices(),
        endings=details.endings(rulebook.document),
        cards=usages[Kind.CARD],
        traits=usages[Kind.TRAIT],
        actions=usages[Kind.ACTION],
        absent_cards=details.absent_cards(),
        skill=measured,
        skill_unfinished=extra.unfinished if extra else 0,
        backend=run.backend,
    )
    return evolve(report, findings=findings(report), seconds=time.perf_counter() - started)


class _MainGames:
    """The games that the report is about, and their totals."""

    def __init__(
        self,
        match: Match,
        seed: int,
        games: int,
        workers: Workers | None,
        progress: Progress,
        parts: int,
    ) -> None:
        self.match, self.seed, self.games, self.workers = match, seed, games, workers or Workers(1)
        subjects = Subjects(match.machine.program, match.machine.compiled.tables)
        self.totals = GameTotals(match.seats, match.sides)
        self.details = GameDetails(subjects, match.sides, parts)
        self.backend: Backend | None = None
        self._progress, self._parts, self._decisions = progress, parts, 0

    @property
    def skill_estimator(self) -> skill.SkillEstimator:
        scoring, details = self.match.machine.program.scoring, self.details
        may_have_choices = not details.games or details.max_choices > 1
        return skill.SkillEstimator(may_have_choices, scoring is not None and scoring.lowest_wins)

    @property
    def length(self) -> float:
        """The mean decisions of the games so far, stopped or not."""
        return max(1, self._decisions / (self.totals.games or 1))

    def play_all(self, games: int | None, watch: int | None) -> None:
        """Plays them all. With random bots, a count left as None is fitted to the games' length."""
        match, watched = self.match, self.games if watch is None else watch
        self.backend = match.machine.kernel.backend(match.backend)
        has_first = Series(match, self.seed).takes_turns()
        self.totals = GameTotals(match.seats, match.sides, self._parts, has_first)
        for first in FIRST_GAMES if match.is_random else ():
            self._play(min(self.games, first), watched)
            if games is None:
                self.games = max(self._afforded(USUAL_DECISIONS, USUAL_GAMES), self.totals.games)
            if watch is None:
                watched = self._afforded(WATCHED_DECISIONS, self.games)
        self._play(self.games, watched)

    def _afforded(self, decisions: int, wanted: int) -> int:
        """How many games fit in `decisions`, or all those `wanted` if half of them fit."""
        if self.length > VERY_LONG:
            return VERY_FEW
        games = int(round(decisions / self.length, -1))
        return wanted if 2 * games >= wanted else games

    def _play(self, until: int, watched: int) -> None:
        series = Series(self.match, self.seed, watched, self._parts)
        for games in self.batches(series, self.totals.games, until):
            self.totals.add(games)
            self._decisions += sum(games.decisions)
            if games.counts is not None:
                self.details.add(games.counts)
            self._progress(self.totals.games / self.games)

    def batches(self, series: Series, start: int, stop: int) -> Iterator[PlayedGames]:
        numbers = batches(series.match, start, stop, self.length)
        return self.workers.map(series.play, numbers, frees_gil=series.match.frees_gil)


class _SkillGames:
    """Games that only measure skill. Without a number of `games`, they stop at a bound on work."""

    def __init__(self, run: _MainGames, bot: str | None, games: int | None) -> None:
        self._run, self._figures = run, run.totals.headline()
        self._bot = bot or skill.suited_bot(self._figures)
        sides = run.match.sides  # The bot plays for one whole side.
        self._seats = tuple(self._bot if side == sides[0] else RANDOM for side in sides)
        self._allowed = None if games else skill.decisions_allowed(self._seats, self._figures)
        self._horizon = self._allowed and skill.horizon(self._allowed, self._figures)
        self._games = games or max(run.games, skill.CUT_GAMES if self._horizon else 0)
        self._totals = GameTotals(self._seats, sides)
        self._is_solo = len(set(sides)) == 1
        self._random = run.totals
        if not run.match.is_random:
            self._random = GameTotals((RANDOM,) * len(sides), sides)

    def play(self, progress: Progress) -> None:
        run, totals, spent = self._run, self._totals, 0
        round_of = len(set(totals.sides))  # so that the bot has each side's seats equally often
        for games in run.batches(self._series(self._seats), 0, self._games):
            totals.add(games)
            spent += sum(games.decisions)
            done = max(totals.games / self._games, spent / self._allowed if self._allowed else 0)
            progress(min(done, 1))
            if done >= 1 and totals.games % round_of == 0:
                break
        if self._is_solo and self._random is not self._run.totals:
            random = self._series(self._random.seats, purpose=1)
            for games in run.batches(random, 0, totals.games):
                self._random.add(games)

    @property
    def unfinished(self) -> int:
        return self._totals.games - self._totals.finished

    def skill(self) -> Skill | None:
        if self._is_solo:
            return self._run.skill_estimator.against_the_game(self._bot, self._totals, self._random)
        found = self._run.skill_estimator.against_rivals(self._totals, extra=True)
        if found is None or not self._horizon:
            return found
        verdict = SkillVerdict.TOO_FEW if found.verdict is SkillVerdict.IN_SCORE else found.verdict
        return evolve(found, verdict=verdict, scores=None, horizon=self._horizon)

    def _series(self, seats: Sequence[str], purpose: int = 0) -> Series:
        match = self._run.match.varied(seats, self._horizon or self._allowed)
        return Series(match, derive(self._run.seed, SAMPLE, purpose), judges=bool(self._horizon))
