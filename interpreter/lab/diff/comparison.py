"""Runs `diff`: lists the changes, plays both versions, and traces their first divergence."""

import time
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import chain, count
from typing import TYPE_CHECKING, NamedTuple

from attrs import evolve

import dsl
from interpreter.api.game import Rulebook
from interpreter.lab.budget import Deadline, WorkBudget
from interpreter.lab.diff.blame import Blame, blame
from interpreter.lab.diff.changes import Change, list_changes
from interpreter.lab.diff.common_settings import CommonSettings, RequestedSettings
from interpreter.lab.diff.divergence import shorter_divergences
from interpreter.lab.diff.equivalence import proved_same
from interpreter.lab.diff.lockstep import Divergence, Lockstep, Version
from interpreter.lab.diff.matching import match_up
from interpreter.lab.diff.paired_games import PairedGames
from interpreter.lab.diff.results import (
    BrokenExample,
    EditReport,
    FirstDivergence,
    PlayReport,
)
from interpreter.lab.examples.verdicts import ExampleResult, run_examples
from interpreter.lab.matches import Match
from interpreter.lab.metrics.paired_statistics import PARTS, ShiftVerdict
from interpreter.lab.seeds import fresh_seed
from interpreter.lab.settings_search import as_flags
from interpreter.model.chance import SERIES, derive
from interpreter.support.progress import Progress, no_progress
from interpreter.support.workers import Workers

if TYPE_CHECKING:
    from interpreter.lab.playtest.report import PlaytestReport as Playtest

# The share of the time that each search may take, and its limit when games are counted instead.
SETTINGS_SHARE, MAX_SETTINGS = 0.25, 60
DIVERGENCE_SHARE, MAX_DECISIONS = 0.3, 20_000
BLAME_SHARE, MAX_EXPERIMENTS = 0.15, 40
FIRST_PLAY_SHARE, FIRST_PAIR_SHARE = 0.25, 0.6
FIRST_PAIR_SECONDS = 1.0
"""Given however short the limit, so that a quick game always has figures."""
DECISIONS_A_GAME = 20
"""While no pair of games has differed, the search gets this many for each pair."""


def compare_edits(old: dsl.Source, new: dsl.Source) -> EditReport:
    """Compares two versions without playing. Raises RulebookError if the new one has an error."""
    return Comparison(old, new).edit_report()


class _PlayedPairs(NamedTuple):
    shifts: PairedGames
    seed: int


class Comparison:
    """Two versions of a rulebook under comparison.

    Each part is computed when it is first read, so that a front end can show it at once.
    """

    def __init__(self, old: dsl.Source, new: dsl.Source) -> None:
        self.old, self.new = Rulebook(old), Rulebook(new)
        self._matching = match_up(self.old.document, self.new.document)
        self._renames = self._matching.renames
        self._common_settings = CommonSettings(self.old, self.new, self._matching)
        self._played: _PlayedPairs | None = None

    @cached_property
    def changes(self) -> list[Change]:
        return list_changes(self.old.document, self.new.document, self._matching)

    @cached_property
    def examples_broken(self) -> list[ExampleResult]:
        """The new version's failing examples, except those that failed before."""
        failing = {each.line: each for each in run_examples(self.new) if not each.passed}
        now_at = {
            old.node.span.line: new.node.span.line
            for old, new in self._matching.pairs
            if old and new and new.sort == "example" and new.node.span.line in failing
        }
        try:
            before = run_examples(self.old, now_at)
        except dsl.RulebookError:
            before = []
        excused = {now_at[each.line] for each in before if not each.passed}
        return [each for line, each in failing.items() if line not in excused]

    def edit_report(self) -> EditReport:
        return EditReport(tuple(self.changes), tuple(map(_broken_example, self.examples_broken)))

    def play(
        self,
        seconds: float,
        games: int | None = None,
        requested: RequestedSettings | None = None,
        seed: int | None = None,
        progress: Progress = no_progress,
        workers: Workers | None = None,
    ) -> PlayReport:
        """Plays for `seconds`, or else `games` pairs of games. Ctrl-C gives the report so far.

        Versions that are proved the same are played only if `games` is given. Raises SettingsError
        if the new version does not start under those settings.
        """
        requested, clock = requested or RequestedSettings(), _Clock(None if games else seconds)
        seed = fresh_seed() if seed is None else seed
        self._common_settings.settle(requested, self.new.outline)
        self._played = None
        report, workers = PlayReport(seed=seed), workers or Workers(1)
        with workers.interruptible() as interruption:
            if same := proved_same(self.old.document, self.new.document):
                report = evolve(report, same_play=True)
            if games or not same:
                for found in self._search(requested, games, seed, same, clock, progress, workers):
                    report = evolve(report, same_play=False, first_divergence=found)
        report = evolve(report, interrupted=interruption.happened)
        return _with_metrics(report, self._played.shifts) if self._played else report

    def playtests(
        self, workers: Workers | None = None, progress: Progress = no_progress
    ) -> "tuple[Playtest, Playtest] | None":
        """The old and the new version's full reports on the games of the last `play`, if any.

        Ctrl-C is raised, since half of one report would not compare with the other.
        """
        from interpreter.lab.playtest import playtest  # Most comparisons draw no charts.

        if self._played is None or not self._played.shifts.games:
            return None
        shifts, seed = self._played

        def report(match: Match, before: float) -> "Playtest":
            arguments = match.rulebook, match.settings, match.seats
            made = playtest(
                *arguments,
                shifts.games,
                seed,
                workers,
                lambda done: progress(before + done / 2),
                parts=PARTS,
            )
            if made.interrupted:
                raise KeyboardInterrupt
            return made

        return report(shifts.old, 0), report(shifts.new, 0.5)

    def _search(
        self,
        requested: RequestedSettings,
        games: int | None,
        seed: int,
        same: bool,
        clock: "_Clock",
        progress: Progress,
        workers: Workers,
    ) -> Iterator[FirstDivergence]:
        """Plays the pairs of games into `_played`, and yields each better divergence found."""
        limit = WorkBudget(count=0) if same else clock.share(SETTINGS_SHARE, MAX_SETTINGS)
        if (chosen := self._common_settings.choose(requested, self.changes, limit)) is None:
            return
        shifts = self._shifts(chosen)
        self._played = _PlayedPairs(shifts, seed)

        # The first games show on which seeds the two differ, and the search starts with those.
        latest = clock.share(FIRST_PAIR_SHARE, None).deadline
        if latest and latest.left < FIRST_PAIR_SECONDS:
            latest = Deadline(FIRST_PAIR_SECONDS)
        for done in shifts.play(seed, workers, clock.share(FIRST_PLAY_SHARE, games), latest):
            progress(clock.used(0.7 * done))
        if not same:
            yield from self._diverge(shifts, chosen, seed, clock, progress)
        if not games and shifts.games:  # A first pair that was too long would be so again.
            rest = clock.share(1, None)
            for _ in shifts.play(seed, workers, rest, rest.deadline):
                progress(clock.used(1))

    def _shifts(self, requested: RequestedSettings) -> PairedGames:
        def match(rulebook: Rulebook) -> Match:
            return Match(
                rulebook, self._common_settings.settle(requested, rulebook.outline), requested.seats
            )

        pairs = self._matching.pairs
        measures = {a.name: b.name for a, b in pairs if a and b and b.sort == "measure"}
        return PairedGames(match(self.old), match(self.new), measures)

    def _diverge(
        self,
        shifts: PairedGames,
        requested: RequestedSettings,
        seed: int,
        clock: "_Clock",
        progress: Progress,
    ) -> Iterator[FirstDivergence]:
        old, new = (
            Version(match.rulebook.document, match.rulebook.machine(match.settings))
            for match in (shifts.old, shifts.new)
        )
        lockstep = Lockstep(old, new, self._renames)
        if shifts.unlike:  # There is a game to find, so it is worth all the time that is left.
            limit = clock.share(1, MAX_DECISIONS + shifts.longest)
        else:
            limit = clock.share(DIVERGENCE_SHARE, DECISIONS_A_GAME * shifts.games)
        at_random = ((derive(seed, SERIES, number), ()) for number in count())
        found = None
        for found in shorter_divergences(
            lockstep,
            chain(shifts.unlike_games, at_random),
            limit,
            lambda: clock.share(DIVERGENCE_SHARE, MAX_DECISIONS),
            lambda done: progress(clock.used(0.7 + 0.3 * done)),
        ):
            yield _first_divergence(found, None)
        if found is not None:
            settle = partial(self._common_settings.settle, requested)
            limits = clock.share(BLAME_SHARE, MAX_EXPERIMENTS), clock.share(1, None).deadline
            cause = blame(lockstep, found, self.changes, self._renames, settle, *limits)
            yield _first_divergence(found, cause)


class _Clock:
    """Shares out the time of a comparison. With no `seconds`, work is counted instead."""

    def __init__(self, seconds: float | None) -> None:
        self._seconds = seconds
        self._started = time.monotonic()

    def share(self, share: float, most: int | None) -> WorkBudget:
        if self._seconds is None:
            return WorkBudget(count=most)
        return WorkBudget(self._seconds * min(share, 1 - self.used(1)))

    def used(self, of_the_work: float) -> float:
        if self._seconds is None:
            return of_the_work
        return min(1, (time.monotonic() - self._started) / (self._seconds or 1e-9))


def _broken_example(result: ExampleResult) -> BrokenExample:
    failure = result.failure
    assert failure is not None
    return BrokenExample(
        result.name, result.line, failure.line, failure.expected, failure.happened, failure.values
    )


def _with_metrics(report: PlayReport, shifts: PairedGames) -> PlayReport:
    metrics, new = shifts.metrics(), shifts.new
    return evolve(
        report,
        metrics=metrics,
        games=shifts.games,
        games_unlike=shifts.unlike,
        too_few_games=any(each.verdict is ShiftVerdict.TOO_FEW for each in metrics),
        flags=tuple(as_flags(new.rulebook.outline, new.settings)),
        seats=new.seats,
    )


def _first_divergence(found: Divergence, cause: Blame | None) -> FirstDivergence:
    first = FirstDivergence(found.seed, len(found.keys), found.steps, *found.difference)
    if cause is None:
        return first
    version, file, line, rule = cause.place
    first = evolve(first, version=version, file=file, line=line, rule=rule)
    return evolve(first, change=cause.change.text, certain=cause.certain)
