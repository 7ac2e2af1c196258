"""Runs `diff`: lists the changes, plays both versions, and traces their first divergence."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain, count
from typing import TYPE_CHECKING

from attrs import evolve

import dsl
from dsl import Settings
from interpreter.api.game import Rulebook
from interpreter.engine.backends import Backend
from interpreter.kernel.chance import SERIES, derive
from interpreter.lab.budget import Deadline, WorkBudget
from interpreter.lab.diff.changes import Change, ChangeLister
from interpreter.lab.diff.common_settings import CommonSettings, RequestedSettings
from interpreter.lab.diff.divergence import Settle, blame, shorter_divergences, unblamed
from interpreter.lab.diff.equivalence import proved_same
from interpreter.lab.diff.lockstep import Lockstep, Version
from interpreter.lab.diff.matching import Matching
from interpreter.lab.diff.paired_games import PairedGames
from interpreter.lab.diff.results import (
    BrokenExample,
    EditReport,
    FirstDivergence,
    PlayReport,
)
from interpreter.lab.examples.verdicts import run_examples
from interpreter.lab.matches import Match
from interpreter.lab.metrics.estimates import PARTS
from interpreter.lab.metrics.paired_statistics import ShiftVerdict
from interpreter.lab.seeds import fresh_seed
from interpreter.lab.settings_search import as_flags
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


class Comparison:
    """Two versions of a rulebook under comparison.

    Each part is computed when it is first read, so that a front end can show it at once.
    """

    def __init__(self, old: dsl.Source, new: dsl.Source) -> None:
        self.old, self.new = Rulebook(old), Rulebook(new)
        self._matching = Matching(self.old.document, self.new.document)
        self._common_settings = CommonSettings(self.old, self.new, self._matching)
        self._played: PairedGames | None = None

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
        seconds: float,
        games: int | None = None,
        requested: RequestedSettings | None = None,
        seed: int | None = None,
        progress: Progress = no_progress,
        workers: Workers | None = None,
        backend: Backend | None = None,
    ) -> PlayReport:
        """Plays for `seconds`, or else `games` pairs of games. Ctrl-C gives the report so far.

        Versions that are proved the same are played only if `games` is given. Raises SettingsError
        if the new version does not start under those settings.
        """
        requested, clock = requested or RequestedSettings(), WorkBudget(None if games else seconds)
        seed = fresh_seed() if seed is None else seed
        self._common_settings.settle(requested, self.new.outline)
        self._played, same, first, workers = None, False, None, workers or Workers(1)

        def reach(done: float) -> None:
            progress(done if games else clock.used)

        def match(rulebook: Rulebook, settings: Settings, seats: Sequence[str]) -> Match:
            return Match(rulebook, settings, seats, backend=backend).sized_for(games, seconds)

        with workers.interruptible() as interruption:
            same = proved_same(self.old.document, self.new.document)
            if games or not same:
                search = self._search(requested, match, games, seed, same, clock, reach, workers)
                for found in search:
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
            too_few_games=any(each.verdict is ShiftVerdict.TOO_FEW for each in metrics),
            flags=tuple(as_flags(self.new.outline, pairs.new.settings)),
            seats=pairs.new.seats,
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
            )
            if made.interrupted:
                raise KeyboardInterrupt
            return made

        return report(pairs.old, 0), report(pairs.new, 0.5)

    def _search(
        self,
        requested: RequestedSettings,
        match: Callable[[Rulebook, Settings, Sequence[str]], Match],
        games: int | None,
        seed: int,
        same: bool,
        clock: WorkBudget,
        progress: Progress,
        workers: Workers,
    ) -> Iterator[FirstDivergence]:
        """Plays the pairs of games into `_played`, and yields each better divergence found."""
        limit = WorkBudget(count=0) if same else clock.part(SETTINGS_SHARE, MAX_SETTINGS)
        if (chosen := self._common_settings.choose(requested, self.changes, limit)) is None:
            return
        settle = partial(self._common_settings.settle, chosen)
        old, new = (match(n, settle(n.outline), chosen.seats) for n in (self.old, self.new))
        items = self._matching.pairs
        measures = {a.name: b.name for a, b in items if a and b and b.sort == "measure"}
        self._played = pairs = PairedGames(old, new, seed, measures)

        # The first games show on which seeds the two differ, and the search starts with those.
        latest = clock.part(FIRST_PAIR_SHARE).deadline
        if latest and latest.left < FIRST_PAIR_SECONDS:
            latest = Deadline(FIRST_PAIR_SECONDS)
        for done in pairs.play(workers, clock.part(FIRST_PLAY_SHARE, games), latest):
            progress(0.7 * done)
        if not same:
            yield from self._diverge(pairs, settle, clock, progress)
        if not games and pairs.games:  # A first pair that was too long would be so again.
            rest = clock.part(1)
            for _ in pairs.play(workers, rest, rest.deadline):
                progress(1)

    def _diverge(
        self, pairs: PairedGames, settle: Settle, clock: WorkBudget, progress: Progress
    ) -> Iterator[FirstDivergence]:
        old, new = (Version(n.rulebook.document, n.machine) for n in (pairs.old, pairs.new))
        lockstep = Lockstep(old, new, self._matching.renames)
        if pairs.unlike:  # There is a game to find, so it is worth all the time that is left.
            limit = clock.part(1, MAX_DECISIONS + pairs.longest)
        else:
            limit = clock.part(DIVERGENCE_SHARE, DECISIONS_A_GAME * pairs.games)
        at_random = ((derive(pairs.seed, SERIES, number), ()) for number in count())
        found = None
        for found in shorter_divergences(
            lockstep,
            chain(pairs.unlike_games, at_random),
            limit,
            lambda: clock.part(DIVERGENCE_SHARE, MAX_DECISIONS),
            lambda done: progress(0.7 + 0.3 * done),
        ):
            yield unblamed(found)
        if found is not None:
            limits = clock.part(BLAME_SHARE, MAX_EXPERIMENTS), clock.deadline
            yield blame(lockstep, found, self.changes, settle, *limits) or unblamed(found)
