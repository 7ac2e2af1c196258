"""Plays a playtest's games on the workers, and adds them up in the order of their numbers."""

from collections.abc import Sequence

from attrs import evolve

from dsl.settings.values import written
from interpreter.kernel.counting.subjects import Kind, Subjects
from interpreter.lab.matches import Match
from interpreter.lab.metrics.estimates import RISK
from interpreter.lab.metrics.totals import GameTotals
from interpreter.lab.plans import work_of
from interpreter.lab.playtest.findings import findings
from interpreter.lab.playtest.game_details import GameDetails
from interpreter.lab.playtest.report import PlaytestReport, labelled
from interpreter.lab.series import Series, batches
from interpreter.lab.setups import setup_of
from interpreter.support.progress import Progress, no_progress
from interpreter.support.workers import Workers

VERY_FEW = 3
FIRST_GAMES = (1, VERY_FEW, 10)
"""After each of these, the length of a game is estimated anew."""


class Games:
    """The games of one series so far. `planned` is how many there are to be."""

    def __init__(
        self,
        match: Match,
        seed: int,
        planned: int,
        workers: Workers,
        progress: Progress = no_progress,
        parts: int = 0,
    ) -> None:
        self.match, self.seed, self.planned, self.workers = match, seed, planned, workers
        subjects = Subjects(match.machine.program, match.machine.compiled.tables)
        self.totals = GameTotals(match.seats, match.sides)
        self.details = GameDetails(subjects, match.sides, parts)
        self.work = 0
        self._progress, self._parts, self._decisions = progress, parts, 0

    @property
    def length(self) -> float:
        """The mean decisions of the games so far, stopped or not."""
        return max(1, self._decisions / (self.totals.games or 1))

    def play(
        self,
        until: int,
        watched: int = 0,
        tried: Sequence[str] = (),
        holdings: bool = False,
        max_work: float | None = None,
    ) -> None:
        """Plays on to so many games, or to the end of the batch that passes `max_work` in all."""
        match = self.match
        series = Series(match, self.seed, watched, self._parts, tried, holdings)
        if not self.totals.games:
            self.totals = GameTotals(match.seats, match.sides, self._parts, series.takes_turns())
        for stop in (*(first for first in FIRST_GAMES if first < until), until):
            numbers = batches(match, self.totals.games, stop, self.length)
            if self._has_spent(max_work):
                break
            for games in self.workers.map(series.play, numbers, frees_gil=match.frees_gil):
                self.totals.add(games)
                self._decisions += sum(games.decisions)
                self.work += work_of(games, match)
                if games.counts is not None:
                    self.details.add(games.counts)
                self._progress(min(1, self.totals.games / self.planned))
                if self._has_spent(max_work):
                    break
        if self._has_spent(max_work):
            self.planned = self.totals.games

    def _has_spent(self, work: float | None) -> bool:
        return work is not None and self.work >= work and self.totals.games >= VERY_FEW

    def report(self, risk: float = RISK) -> PlaytestReport:
        """On these games alone."""
        match, details, usages = self.match, self.details, self.details.usages(risk)
        report = PlaytestReport(
            title=match.rulebook.outline.title,
            seed=self.seed,
            seats=match.seats,
            options=tuple((name, written(value)) for name, value in match.settings.values),
            games_asked=self.planned,
            max_decisions=match.max_decisions,
            interrupted=False,
            headline=self.totals.headline(),
            watched=details.games,
            lead=details.lead(),
            choices=details.choices(),
            endings=details.endings(match.rulebook.document),
            cards=usages[Kind.CARD],
            traits=usages[Kind.TRAIT],
            actions=usages[Kind.ACTION],
            absent_cards=details.absent_cards(),
            combinations=details.combinations(risk),
            places=details.places(),
            setup=setup_of(match),
            risk=risk,
        )
        report = labelled(report, match.rulebook.document.translation)
        return evolve(report, findings=findings(report))
