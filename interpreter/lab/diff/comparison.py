"""Runs `diff`: lists the changes, plays both versions, and traces their first divergence."""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import chain, count
from typing import TYPE_CHECKING, NamedTuple

from attrs import evolve

import dsl
from interpreter.api.rulebook import Rulebook
from interpreter.bots import SKILLED
from interpreter.engine.backends import Backend
from interpreter.kernel.chance import SERIES, derive
from interpreter.lab.budget import Deadline, WorkBudget
from interpreter.lab.diff.changes import Change, ChangeLister
from interpreter.lab.diff.common_settings import CommonSettings, RequestedSettings
from interpreter.lab.diff.conditions import parting_condition
from interpreter.lab.diff.divergence import blame, shorter_divergences, unblamed
from interpreter.lab.diff.edited_figures import EditedFigures, banned_cards, edited_pieces
from interpreter.lab.diff.endings import with_endings_matched
from interpreter.lab.diff.equivalence import proved_same
from interpreter.lab.diff.firing import counted_lines, with_counts
from interpreter.lab.diff.lockstep import Lockstep, Settle, Version
from interpreter.lab.diff.matching import Matching
from interpreter.lab.diff.paired_games import PairedGames, is_in_doubt
from interpreter.lab.diff.results import (
    BrokenExample,
    EditReport,
    FirstDivergence,
    PlayReport,
)
from interpreter.lab.examples.verdicts import run_examples
from interpreter.lab.joint_plans import joint_plan
from interpreter.lab.matches import Match
from interpreter.lab.metrics.estimates import PARTS
from interpreter.lab.plans import Plan
from interpreter.lab.seeds import fresh_seed
from interpreter.lab.settings_search import as_flags
from interpreter.lab.setups import setup_of
from interpreter.support.progress import Progress, no_progress
from interpreter.support.workers import Workers

if TYPE_CHECKING:
    from interpreter.lab.playtest.report import PlaytestReport as Playtest

# The share of the time that each search may take, and its limit when games are counted instead.
SETTINGS_SHARE, MAX_SETTINGS = 0.25, 60
DIVERGENCE_SHARE, MAX_DECISIONS, MAX_TO_SHORTEN = 0.3, 20_000, 2_000
BLAME_SHARE, MAX_EXPERIMENTS = 0.15, 40
FIRST_PLAY_SHARE, FIRST_PAIR_SHARE = 0.25, 0.6
FIRST_PAIR_SECONDS = 1.0
"""Given however short the limit, so that a quick game always has figures."""
DECISIONS_A_GAME, MAX_UNGUIDED_DECISIONS = 20, 6_000
"""While no pair of games has differed, the search gets this many for each pair, up to a limit."""
PLAY_SHARE = 0.4
"""Of the budget, for each version's games. The rest is left for tracing a game that differs."""

BAN_COST = 0.5
"""In games: a game is played again for each banned card that it used."""

USUAL_SECONDS = 20
"""About what a whole budget of work takes."""


class _Run(NamedTuple):
    """What one call of `Comparison.play` was asked for."""

    requested: RequestedSettings
    seed: int
    games: int | None
    seconds: float | None
    share: float
    clock: WorkBudget
    progress: Progress
    workers: Workers
    backend: Backend | None


def compare_edits(old: dsl.Source, new: dsl.Source) -> EditReport:
    """Compares two versions without playing. Raises RulebookError if the new one has an error."""
    return Comparison(old, new).edit_report()


class Comparison:
    """Two versions of a rulebook under comparison.

    Each part is computed when it is first read, so that a front end can show it at once.
    """

    def __init__(self, old: dsl.Source, new: dsl.Source) -> None:
        self.old, self.new = Rulebook(old), Rulebook(new)
        self._matching = Matching(self.old.document, self.new.document)
        self._common_settings = CommonSettings(self.old, self.new, self._matching)
        self._played: PairedGames | None = None
        self._matches: list[Match] = []

    @cached_property
    def changes(self) -> list[Change]:
        return list(ChangeLister(self.old.document, self.new.document, self._matching).changes())

    @cached_property
    def examples_broken(self) -> list[BrokenExample]:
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
        return [
            BrokenExample(
                each.name, line, why.line, why.expected, why.happened, why.values, why.cause
            )
            for line, each in failing.items()
            if line not in excused and (why := each.failure)
        ]

    def edit_report(self) -> EditReport:
        return EditReport(tuple(self.changes), tuple(self.examples_broken))

    def play(
        self,
        seconds: float | None = None,
        games: int | None = None,
        requested: RequestedSettings | None = None,
        seed: int | None = None,
        progress: Progress = no_progress,
        workers: Workers | None = None,
        backend: Backend | None = None,
        share: float = 1,
    ) -> PlayReport:
        """Plays `games` pairs of games, or for `seconds`, or else that `share` of the usual work.

        Ctrl-C gives the report so far. Versions that are proved the same are played only if `games`
        is given. Raises SettingsError if the new version does not start under those settings.
        """
        requested, seconds = requested or RequestedSettings(), None if games else seconds
        seed, clock = fresh_seed() if seed is None else seed, WorkBudget(seconds)
        self._common_settings.settle(requested, self.new.outline)
        self._played, same, first, workers = None, False, None, workers or Workers(1)

        def reach(done: float) -> None:
            progress(clock.used if seconds else done)

        share = seconds / USUAL_SECONDS if seconds else share
        run = _Run(requested, seed, games, seconds, share, clock, reach, workers, backend)
        with workers.interruptible() as interruption:
            same = proved_same(self.old.document, self.new.document)
            for found in self._search(run, same) if games or not same else ():
                first = found
        report = PlayReport(
            same_play=False if first else same or None,
            first_divergence=first,
            seed=seed,
            interrupted=interruption.happened,
        )
        if (pairs := self._played) is None:
            return report
        metrics = pairs.metrics()
        return evolve(
            report,
            metrics=metrics,
            games=pairs.games,
            games_unlike=pairs.unlike,
            too_few_games=is_in_doubt(metrics),
            flags=tuple(as_flags(self.new.outline, pairs.new.settings)),
            seats=pairs.new.seats,
            setup=setup_of(pairs.new),
            is_planned=not (games or seconds or interruption.happened) and share == 1,
        )

    def playtests(
        self, workers: Workers | None = None, progress: Progress = no_progress
    ) -> "tuple[Playtest, Playtest] | None":
        """The old and the new version's full reports on the games of the last `play`, if any.

        Ctrl-C is raised, since half of one report would not compare with the other.
        """
        from interpreter.lab.playtest import playtest  # Most comparisons draw no charts.

        if (pairs := self._played) is None or not pairs.games:
            return None

        def report(match: Match, before: float) -> "Playtest":
            same_games = match.rulebook, match.settings, match.seats, pairs.games, pairs.seed
            made = playtest(
                *(*same_games, workers, lambda done: progress(before + done / 2)),
                parts=PARTS,
                backend=match.backend,
                cut=match.cut,
                tried=pairs.tried,
            )
            if made.interrupted:
                raise KeyboardInterrupt
            return made

        old, new = self._matches
        before, after = report(old, 0), report(new, 0.5)
        return with_endings_matched(
            before, after, self._matching, self.old.document, self.new.document
        )

    def _search(self, run: _Run, same: bool) -> Iterator[FirstDivergence]:
        """Plays the pairs of games into `_played`, and yields each better divergence found."""
        clock, workers = run.clock, run.workers
        limit = WorkBudget(count=0) if same else clock.part(SETTINGS_SHARE, MAX_SETTINGS)
        if (chosen := self._common_settings.choose(run.requested, self.changes, limit)) is None:
            return
        settle = partial(self._common_settings.settle, chosen)
        pairs, planned = self._paired(run, settle)
        self._played = pairs
        # The first games show on which seeds the two differ, and the search starts with those.
        if run.seconds:
            latest = clock.part(FIRST_PAIR_SHARE).deadline
            if latest and latest.left < FIRST_PAIR_SECONDS:
                latest = Deadline(FIRST_PAIR_SECONDS)
            playing = pairs.play(workers, None, clock.part(FIRST_PLAY_SHARE).deadline, latest)
        elif run.games:
            playing = pairs.play(workers, run.games)
        else:
            playing = pairs.play_until_clear(workers, planned)
        for _ in playing:
            run.progress(0.7 * pairs.games / planned.games)
        if not same:
            yield from self._diverge(pairs, settle, clock, run.progress)
        if run.seconds and pairs.games:  # A first pair that was too long would be so again.
            for _ in pairs.play(workers, None, clock.deadline):
                run.progress(1)

    def _paired(self, run: _Run, settle: Settle) -> tuple[PairedGames, Plan]:
        """The pairs to play, which count what was edited, and how many of them to play."""
        seats = run.requested.seats
        plain = [
            Match(each, settle(each.outline), seats or [SKILLED], backend=run.backend)
            for each in (self.old, self.new)
        ]
        lines = counted_lines(self.old.document, self.new.document, self._matching, self.changes)
        matches = with_counts(plain, lines)
        if run.games or run.seconds:
            matches = [each.sized_for(run.games, run.seconds or 0) for each in matches]
        planned = Plan(matches[1], run.games or 1, 0)
        pieces = edited_pieces(self._matching, self.changes)
        if not (run.games or (run.seconds and seats)):
            share = PLAY_SHARE * run.share / (1 + BAN_COST * len(banned_cards(pieces)))
            planned = joint_plan(matches, not seats, share)
            matches, plain = ([planned.applied_to(n) for n in each] for each in (matches, plain))
        self._matches = [n.varied(backend=m.backend) for n, m in zip(plain, matches, strict=True)]
        items = self._matching.pairs
        measures = {a.name: b.name for a, b in items if a and b and b.sort == "measure"}
        edited = EditedFigures(matches, pieces, lines)
        return PairedGames(matches[0], matches[1], run.seed, measures, edited), planned

    def _diverge(
        self, pairs: PairedGames, settle: Settle, clock: WorkBudget, progress: Progress
    ) -> Iterator[FirstDivergence]:
        old, new = (Version(each.rulebook.document, each.machine) for each in self._matches)
        lockstep = Lockstep(old, new, self._matching.renames)
        if pairs.unlike:  # There is a game to find, so it is worth all the time that is left.
            limit = clock.part(1, MAX_DECISIONS + pairs.longest)
        else:
            most = min(DECISIONS_A_GAME * pairs.games, MAX_UNGUIDED_DECISIONS)
            limit = clock.part(DIVERGENCE_SHARE, most)
        at_random = ((derive(pairs.seed, SERIES, number), ()) for number in count())
        found = None
        for found in shorter_divergences(
            lockstep,
            chain(pairs.unlike_games, at_random),
            limit,
            lambda: clock.part(DIVERGENCE_SHARE, MAX_TO_SHORTEN),
            lambda done: progress(0.7 + 0.3 * done),
        ):
            yield unblamed(lockstep, found)
        if found is not None:
            limits = clock.part(BLAME_SHARE, MAX_EXPERIMENTS), clock.deadline
            yield (
                blamed := blame(lockstep, found, self.changes, settle, *limits)
                or unblamed(lockstep, found)
            )
            if clock.used < 1:
                yield evolve(blamed, condition=parting_condition(lockstep, found, settle))
