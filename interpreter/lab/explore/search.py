"""Plays a rulebook under many settings, steering toward the rules that have not fired yet.

Three things steer. Settings that hold such rules get more of the games. A game often starts from a
moment at which an earlier one reached a new line. And half of the games favour the answers that
have been given least.
"""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import chain, zip_longest

from attrs import field, frozen

import dsl
from dsl import Diagnostic, Document, Outline, Settings, Span
from dsl.checker import build, build_examples
from dsl.checker.variant_combinations import settings_to_check
from dsl.limits import MAX_NUMBER, MAX_STEPS
from dsl.settings.values import Answer
from interpreter.api.rulebook import Rulebook
from interpreter.catalogue import exploring as words
from interpreter.engine.machine import Machine
from interpreter.kernel.chance import SERIES, Stream, derive
from interpreter.kernel.state import OPTIONS, SITE, Ask
from interpreter.lab import matches
from interpreter.lab.examples.coverage.collection import run_within_limits
from interpreter.lab.explore.findings import FaultFinding, make_finding
from interpreter.lab.explore.shrinking import OPENING_COST, shrink, shrink_endless
from interpreter.lab.explore.walks import Walk, at_random
from interpreter.lab.settings_search import other_answers, player_counts, preset_settings, started
from interpreter.support.json_output import NOT_IN_JSON
from interpreter.support.progress import Progress, no_progress

NEVER_FIRES = "never-fires"

MAX_TRACED = 400
"""The decisions of a game that are traced. The fast build, which notes no rule, plays on."""

FAST_PER_TRACED = 5
"""Long games are played out only so often, or they would leave no time for other settings."""

ENOUGH_GAMES = 200
"""A rule is said never to fire only after this many whole games in which it could have."""

TEXT_CHECKS = 5
"""A question's texts are worked out the first times that it is asked, and then now and again."""


_Combination = tuple[int | None, str | None, Mapping[str, Answer]]
"""Players, preset and options."""


@frozen
class ExplorationBudget:
    """When to stop: at whichever limit comes first. Without `seconds`, a run is repeatable."""

    games: int | None = None
    seconds: float | None = None


@frozen
class Exploration:
    """The result of exploring.

    `unfired` warns of rules that never fired. `in_doubt` counts the unfired rules that too few
    games could have reached. `mixes` counts the combinations of settings.
    """

    findings: tuple[FaultFinding, ...] = field(metadata=NOT_IN_JSON)
    unfired: tuple[Diagnostic, ...] = field(metadata=NOT_IN_JSON)
    seed: int
    games: int
    mixes: int
    mixes_tried: int
    rules: int
    rules_fired: int
    in_doubt: int


def explore(
    rulebook: Rulebook,
    budget: ExplorationBudget,
    seed: int = 0,
    progress: Progress = no_progress,
) -> Exploration:
    """Plays games until the budget is spent, and reports the faults. Raises RulebookError."""
    search = _Explorer(rulebook, budget, seed)
    while (spent := search.share_spent()) < 1 or not search.games:
        progress(spent)
        search.play_one()
    return search.conclude()


class _SettingsStats:
    """One combination of settings, and the counts from its games."""

    def __init__(self, rulebook: Rulebook, settings: Settings) -> None:
        self.rulebook = rulebook
        self.settings = settings
        self.work = 0
        self.whole_games = 0
        """Those that were traced from end to end."""
        self.longest = 0
        self.checkpoints: list[Walk] = []
        self.asked = Counter[int]()
        self.given = Counter[tuple[int, object]]()

    @cached_property
    def machine(self) -> Machine:
        return Machine(build(self.rulebook.document, self.settings), optimise=False)

    @cached_property
    def rules(self) -> frozenset[Span]:
        """The rulebook's own rules. A shared part may offer more than one game needs."""
        program, marks = self.machine.program, self.machine.compiled.tables.marks
        endings = [ending for routine in program.routines for ending in routine.endings]
        rules = (*program.routines, *program.hooks, *program.modifiers, *program.endings, *endings)
        spans = (rule.span for rule in rules)
        return frozenset(s for s in spans if s in marks and not s.file and s.is_written)


class _Explorer:
    def __init__(self, rulebook: Rulebook, budget: ExplorationBudget, seed: int) -> None:
        self.games = 0
        self._rulebook = rulebook
        self._document = rulebook.document
        self._budget = budget
        self._seed = seed
        self._started = time.monotonic()
        self._stream = Stream(derive(seed, SERIES))
        self._all_stats = [
            _SettingsStats(rulebook, each) for each in settings_to_explore(rulebook.document)
        ]
        self._reached: set[Span] = set()
        self._last_new_rule = 0
        """The number of the last game in which a rule fired for the first time."""
        self._fast_credit = 0
        self._faults: dict[object, tuple[_SettingsStats, Walk]] = {}
        self._endless: tuple[_SettingsStats, Walk] | None = None

    def share_spent(self) -> float:
        games, seconds = self._budget.games, self._budget.seconds
        return max(self.games / games if games else 0, self._share_of_time() if seconds else 0)

    def play_one(self) -> None:
        stats, randrange = self._next_settings(), self._stream.randrange
        self.games += 1
        if stats.checkpoints and randrange(3) == 0:
            walk = stats.checkpoints[randrange(len(stats.checkpoints))].fork(traced=True)
        else:
            seed = randrange(MAX_NUMBER)
            walk = Walk(self._document, stats.machine, seed, traced=True).begin()
        start = len(walk.answers)
        self._trace(stats, walk, start + MAX_TRACED)
        traced = len(walk.answers) - start
        stats.work += OPENING_COST + traced
        stats.whole_games += walk.state.result is not None
        self._fast_credit += FAST_PER_TRACED * traced
        if walk.is_open and self._endless is None and self._fast_credit > 0:
            walk = self._play_out(stats, walk.fork(traced=False))
        if walk.state.result is not None:
            stats.longest = max(stats.longest, len(walk.answers))
        if walk.fault is not None:
            known = self._faults.get(walk.fault.identity)
            if known is None or len(walk.answers) < len(known[1].answers):
                self._faults[walk.fault.identity] = stats, walk

    def conclude(self) -> Exploration:
        tried = [stats for stats in self._all_stats if stats.work]
        rules = frozenset[Span]().union(*(stats.rules for stats in tried))
        games = {
            rule: sum(stats.whole_games for stats in tried if rule in stats.rules)
            for rule in rules - self._reached
        }
        # A fault cuts games short, and a search that still finds new rules has more to find.
        has_settled = len(tried) == len(self._all_stats) and 2 * self._last_new_rule <= self.games
        can_tell = has_settled and not self._faults and self._endless is None
        suspects = {rule for rule, count in games.items() if can_tell and count >= ENOUGH_GAMES}
        self._try_examples(suspects)
        unfired = [self._never_fires(rule, games[rule]) for rule in suspects - self._reached]
        return Exploration(
            findings=tuple(sorted(self._findings(), key=lambda finding: finding.diagnostic)),
            unfired=tuple(sorted(unfired)),
            in_doubt=len(rules - self._reached - suspects),
            seed=self._seed,
            games=self.games,
            mixes_tried=len(tried),
            mixes=len(self._all_stats),
            rules_fired=len(rules & self._reached),
            rules=len(rules),
        )

    def _share_of_time(self) -> float:
        seconds = self._budget.seconds
        return (time.monotonic() - self._started) / seconds if seconds else 0

    def _next_settings(self) -> _SettingsStats:
        """Each in turn at first, then the least played, favouring those with unfired rules."""
        if self.games < len(self._all_stats):
            return self._all_stats[self.games]
        return min(self._all_stats, key=lambda t: t.work / (1 if t.rules <= self._reached else 4))

    def _trace(self, stats: _SettingsStats, walk: Walk, max_answers: int) -> None:
        randrange = self._stream.randrange

        def least_given(ask: Ask) -> int:
            # The rarer of two drawn answers, so that a game can still go any way.
            site, options = ask[SITE], ask[OPTIONS]
            pair = randrange(len(options)), randrange(len(options))
            index = min(pair, key=lambda each: stats.given[site, options[each]])
            stats.given[site, options[index]] += 1
            return index

        policy = least_given if randrange(2) else at_random(randrange)
        self._note_reach(stats, walk)
        while walk.is_open and len(walk.answers) < max_answers:
            walk.checks_texts = False
            walk.play(policy, len(walk.answers) + 1)
            if walk.is_open:
                site = walk.question[SITE]
                stats.asked[site] += 1
                if stats.asked[site] <= TEXT_CHECKS or randrange(10) == 0:
                    walk.checks_texts = True
                    walk.inspect()
            self._note_reach(stats, walk)

    def _note_reach(self, stats: _SettingsStats, walk: Walk) -> None:
        if new := stats.machine.traced.runtime.reach.take().ran - self._reached:
            self._reached |= new
            if not new.isdisjoint(stats.rules):
                self._last_new_rule = self.games
            if walk.is_open:
                stats.checkpoints.append(walk.fork(traced=True))

    def _play_out(self, stats: _SettingsStats, walk: Walk) -> Walk:
        """Plays a long game to its end, untraced.

        The first such game is never cut short, or an endless one could pass for a long one.
        """
        start, policy = len(walk.answers), at_random(self._stream.randrange)
        may_stop = any(each.longest > MAX_TRACED for each in self._all_stats)
        while walk.is_open and not (may_stop and self._share_of_time() > 1):
            if len(walk.answers) >= matches.MAX_DECISIONS:
                self._endless = stats, walk
                break
            walk.play(policy, min(len(walk.answers) + 1000, matches.MAX_DECISIONS))
        self._fast_credit -= len(walk.answers) - start
        return walk

    def _try_examples(self, suspects: set[Span]) -> None:
        """Runs the examples too: a rule that fires in one is rare, not dead."""
        outline, groups = self._rulebook.outline, dict[Settings, dict[int, int]]()
        for example in outline.examples:
            with suppress(dsl.SettingsError):
                seeds = groups.setdefault(outline.settle_example(example), {})
                seeds[example.line] = example.seed or 0
        for settings, seeds in groups.items():
            if suspects <= self._reached:
                return
            machine = Machine(build_examples(self._document, settings, seeds)[0], optimise=False)
            for built in machine.program.examples:
                # Whether it passes is for `test` to say.
                run_within_limits(machine, built, seeds[built.span.line], MAX_STEPS)
            self._reached |= machine.traced.runtime.reach.take().ran

    def _findings(self) -> Iterator[FaultFinding]:
        document, stream = self._document, self._stream
        for stats, walk in self._faults.values():
            yield make_finding(self._rulebook, stats.settings, shrink(document, walk, stream))
        if self._endless is not None:
            stats, walk = self._endless
            trapped = shrink_endless(document, walk, stats.longest, stream)
            yield make_finding(self._rulebook, stats.settings, trapped)

    def _never_fires(self, rule: Span, games: int) -> Diagnostic:
        message, hint = words.NEVER_FIRES.message.format(games=games), words.NEVER_FIRES.hint
        file = self._document.file_on_disk(rule)
        return Diagnostic(file, rule, "warning", NEVER_FIRES, message, hint)


def settings_to_explore(document: Document) -> list[Settings]:
    """The defaults; each variant, preset, number of players and answer; each preset at each number.

    The kinds take turns, so that a small budget gets some of each.
    """
    outline = document.outline
    presets = [each.name for each in outline.presets]
    variants = settings_to_check(document)
    kinds: list[list[_Combination]] = [
        [(None, None, {}), *((None, preset, {}) for preset in presets)],
        [(players, None, {}) for players in reversed(player_counts(outline))],
        [(each.players, each.preset, each.options) for each in variants],
    ]
    in_turn = (
        combination for row in zip_longest(*kinds) for combination in row if combination is not None
    )
    found = chain(
        (settings for combination in in_turn for settings in started(outline, *combination)),
        _each_answer(outline, variants),
        preset_settings(outline, {}),
    )
    distinct: dict[object, Settings] = {}
    for settings in found:
        distinct.setdefault((settings.players, settings.values), settings)
    return list(distinct.values())


def _each_answer(outline: Outline, variants: list[Settings]) -> Iterator[Settings]:
    """Settings for each answer to each question, based on an example that sets it, if any."""
    for question in (*outline.rulings, *outline.options):
        examples = [each for each in outline.examples if question.name in each.options]
        shown = [s for e in examples for s in started(outline, e.players, e.preset, e.options)]
        for answer in other_answers(question) if question.is_ruling else question.alternatives:
            changed = (
                started(outline, base.players, base.preset, base.options | {question.name: answer})
                for base in (*shown, *variants)
            )
            yield from next(filter(None, changed), [])
