"""Plays random games under every preset, player count and ruling of the bundled rulebooks.

  python -m tests.conformance.every_setting [--games 200] [--full-games 5] [--jobs N] [RULEBOOK ...]

It prints a line for each setting, and fails if any game faults or does not finish.
tests/conformance/test_every_setting.py plays a few games of the same trials.
"""

import argparse
import sys
from functools import cache
from itertools import chain
from typing import NamedTuple

import dsl
from dsl import syntax
from dsl.settings.values import written
from dsl.settings.variants import nested_declarations
from interpreter import bundled, load
from interpreter.lab.matches import Match
from interpreter.lab.settings_search import (
    RulingSearch,
    as_flags,
    other_answers,
    player_counts,
    preset_settings,
    started,
)
from interpreter.support.workers import Workers
from tests.support.tallies import tally

SEED = 1
QUICK = "quick"

rulebook_named = cache(load)


class Trial(NamedTuple):
    rulebook: str
    settings: dsl.Settings

    def __str__(self):
        """The arguments of `cardwright simulate` that play it."""
        outline = rulebook_named(self.rulebook).outline
        return " ".join([self.rulebook, *as_flags(outline, self.settings)])

    def match(self):
        return Match(rulebook_named(self.rulebook), self.settings)


def preset_trials(name):
    """The defaults and each preset, at each number of players that starts."""
    outline = rulebook_named(name).outline
    return _distinct(name, preset_settings(outline, _quick_options(outline)))


def full_trials(name):
    """Where the other trials are cut short by `quick`, the game as it is really played."""
    outline = rulebook_named(name).outline
    if not _quick_options(outline):
        return []
    return _distinct(name, chain(*(started(outline, n, None, {}) for n in player_counts(outline))))


def ruling_trials(name):
    """Each alternative of each ruling, under settings in which it changes the rules."""
    rulebook = rulebook_named(name)
    search = RulingSearch(rulebook.document, options=_quick_options(rulebook.outline))
    return [
        Trial(name, _settings_that_read(name, search, ruling, answer))
        for ruling in rulebook.outline.rulings
        for answer in other_answers(ruling)
    ]


def _settings_that_read(name, search, ruling, answer):
    for _, settings in search.where_read(ruling, answer):
        return settings
    if _is_read_by_a_require(rulebook_named(name).outline, ruling):
        for _, settings in search.candidates(ruling, answer):
            return settings
    raise LookupError(f"{name}: no rule plays differently with {ruling.name} = {written(answer)}")


def _is_read_by_a_require(outline, ruling):
    """It then has a say in which games may start."""
    everything = nested_declarations(outline.declarations)
    requires = [each for each, _ in everything if isinstance(each, syntax.Require)]
    return syntax.Name(ruling.name) in syntax.walk(*requires)


def _quick_options(outline):
    return next((dict(each.options) for each in outline.presets if each.name == QUICK), {})


def _distinct(name, settings):
    first = {}
    for each in settings:
        first.setdefault((each.players, each.values), Trial(name, each))
    return list(first.values())


def problems(totals):
    return [
        f"{stop.count} games, first with seed {stop.seed}: {stop.fault or 'did not finish'}"
        for stop in totals.stops
    ]


def _play(job):
    trial, games = job
    match = trial.match()
    totals = tally(match, SEED, games)
    found = problems(totals)
    length = f"{totals.length.mean.value if totals.length else 0:9,.0f} decisions a game"
    line = f"{'FAIL' if found else 'ok':4} {totals.finished:4}/{games:<4} {length}  {trial}"
    return not found, "\n".join([line, *found])


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("rulebooks", nargs="*", metavar="RULEBOOK", default=list(bundled()))
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--full-games", type=int, default=5)
    parser.add_argument("--jobs", type=int, help="by default, one for each core")
    arguments = parser.parse_args()
    jobs = []
    for name in arguments.rulebooks:
        jobs += [(trial, arguments.games) for trial in preset_trials(name) + ruling_trials(name)]
        jobs += [(trial, arguments.full_games) for trial in full_trials(name)]
    failed = 0
    with Workers(arguments.jobs) as workers:
        for passed, report in workers.map(_play, jobs):
            failed += not passed
            print(report, flush=True)
    print(f"{len(jobs) - failed} of {len(jobs)} settings finished every game with no fault.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
