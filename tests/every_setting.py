"""Plays random games under every preset, player count and ruling of the bundled rulebooks.

    python -m tests.every_setting [--games 200] [--full-games 5] [--jobs N] [RULEBOOK ...]

It prints a line for each setting, and fails if any game faults or does not finish.
tests/test_every_setting.py plays a few games of the same trials.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

import dsl
from dsl import syntax
from dsl.settings import written
from dsl.variants import nested_declarations, settings_to_check
from interpreter import bundled, load
from interpreter.compiler.folding import fold
from interpreter.lab.simulate import Match, tally

SEED = 1
QUICK = "quick"

rulebook_named = cache(load)


class Trial(NamedTuple):
    rulebook: str
    settings: dsl.Settings

    def __str__(self):
        """The arguments of `cardwright simulate` that play it."""
        outline, settings = rulebook_named(self.rulebook).outline, self.settings
        preset = outline.preset(settings.preset).options if settings.preset else {}
        given = {each.name: each.default for each in outline.questions} | dict(preset)
        flags = [f"--preset {settings.preset}"] if settings.preset else []
        flags += [f"--set {k}={written(v)}" for k, v in settings.values if v != given[k]]
        return " ".join([self.rulebook, f"--players {settings.players}", *flags])

    def match(self):
        return Match(rulebook_named(self.rulebook), self.settings)


def preset_trials(name):
    """The defaults and each preset, at each number of players that starts."""
    outline = rulebook_named(name).outline
    return _distinct(name, _by_preset(outline, _quick_options(outline)))


def full_trials(name):
    """Where the other trials are cut short by `quick`, the game as it is really played."""
    outline = rulebook_named(name).outline
    if not _quick_options(outline):
        return []
    return _distinct(name, chain(*(_started(outline, n, None, {}) for n in _counts(outline))))


def ruling_trials(name):
    """Each alternative of each ruling, under settings in which it changes the rules."""
    return [
        Trial(name, _settings_that_read(name, ruling, answer))
        for ruling in rulebook_named(name).outline.rulings
        for answer in dict.fromkeys([*ruling.alternatives, *(ruling.range or ())])
        if answer != ruling.default
    ]


def _settings_that_read(name, ruling, answer):
    outline, starting = rulebook_named(name).outline, None
    for base in dict.fromkeys(_bases(name, ruling)):
        options = base.options | {ruling.name: answer}
        for settings in _started(outline, base.players, base.preset, options):
            default = outline.assume(base.players, options | {ruling.name: ruling.default})
            if _rules(name, settings) != _rules(name, default):
                return settings
            starting = starting or settings
    # Such an answer decides which games may start, and nothing in them.
    everything = nested_declarations(outline.declarations)
    requires = [each for each, _ in everything if isinstance(each, syntax.Require)]
    if starting and syntax.Name(ruling.name) in syntax.walk(*requires):
        return starting
    raise LookupError(f"{name}: no rule plays differently with {ruling.name} = {written(answer)}")


def _bases(name, ruling):
    """Likeliest first: an example that sets a ruling shows where it matters."""
    outline = rulebook_named(name).outline
    quick = _quick_options(outline)
    likely = [
        settings
        for example in outline.examples
        if ruling.name in example.options
        for settings in _started(outline, example.players, example.preset, example.options)
    ]
    rulings = {each.name: each.default for each in outline.rulings}
    # Other rulings leave their defaults only if this one is read nowhere else.
    for reset in (rulings, {}):
        for each in (*likely, *_variant_mixes(name)):
            yield outline.assume(each.players, each.options | reset | quick, each.preset)


@cache
def _variant_mixes(name):
    rulebook = rulebook_named(name)
    return [*settings_to_check(rulebook.document), *_by_preset(rulebook.outline, {})]


@lru_cache(64)
def _rules(name, settings):
    """With the branches that these settings never take folded away."""
    return fold(dsl.build(rulebook_named(name).document, settings), optimise=True)


def _by_preset(outline, options):
    for preset in (*(each.name for each in outline.presets), None):
        for players in _counts(outline):
            yield from _started(outline, players, preset, options)


def _counts(outline):
    return range(outline.least_players, outline.most_players + 1)


def _quick_options(outline):
    return next((dict(each.options) for each in outline.presets if each.name == QUICK), {})


def _started(outline, players, preset, options):
    """The settings, or nothing if the rulebook refuses them."""
    with suppress(dsl.SettingsError):
        return [outline.settle(players, preset, options)]
    return []


def _distinct(name, settings):
    first = {}
    for each in settings:
        first.setdefault((each.players, each.values), Trial(name, each))
    return list(first.values())


def problems(totals):
    found = [
        f"{each.count} games, first with seed {each.seed}: {each.fault}" for each in totals.faults
    ]
    if totals.stopped:
        found.append(
            f"{totals.stopped} games did not finish, first with seed {totals.stopped_seed}"
        )
    return found


def _play(job):
    trial, games = job
    match = trial.match()
    totals = tally(match, match.series(SEED, games))
    found = problems(totals)
    length = f"{totals.mean_decisions or 0:9,.0f} decisions a game"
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
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for passed, report in pool.map(_play, jobs):
            failed += not passed
            print(report, flush=True)
    print(f"{len(jobs) - failed} of {len(jobs)} settings finished every game with no fault.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
