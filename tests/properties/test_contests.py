"""A game that bots play inside the kernel tells them just what the traced build would."""

import random
import re
from contextlib import suppress
from itertools import cycle

import pytest

import dsl
from interpreter import Rulebook
from interpreter.engine import session
from interpreter.engine.backends import Backend
from interpreter.kernel.batches import UNDECIDED, Request
from interpreter.kernel.bots.thinking import Method, Strategy
from interpreter.kernel.entries import Contests
from interpreter.lab.matches import Match
from interpreter.lab.series import Series
from tests.properties.random_rulebooks.rewrites import ROUTES, original, rewritten
from tests.support.backends import SETUPS, plain
from tests.support.doubts import sure_decisions
from tests.support.game_setups import SECRETIVE, GameSetup, tables_of
from tests.support.long_run import IS_LONG, sampled

WITH_SECRET_VALUES = (
    *(f"maudit-halloween-{preset}" for preset in ("reserve", "timed", "to_21", "tennis")),
    *("cuckoo", *SECRETIVE),
)
IN_MODULE = ("substances", "chroniques", "athanor", "maudit-halloween-combat_simple", "hearts")


@pytest.mark.parametrize("setup", sampled(SETUPS, 20), ids=repr)
def test_in_a_bundled_game_a_bot_is_given_what_its_seat_knows(setup):
    counts = [sure_decisions(setup, n, 400 if IS_LONG else 40) for n in range(10 if IS_LONG else 1)]
    setup.clear()
    if not setup.name.startswith(WITH_SECRET_VALUES):
        assert sum(sure for sure, _ in counts) > 10 * sum(unsure for _, unsure in counts)


@pytest.mark.parametrize("name", SECRETIVE)
def test_a_rulebook_made_to_leak_is_handed_over_in_time(name):
    setup = tables_of(name, SECRETIVE[name])[-1]
    for seed in range(100 if IS_LONG else 5):
        sure_decisions(setup, seed, 30)


def secretive_setups(count):
    """Random rulebooks that send secrets by each route. A private track would settle the matter."""
    for seed, route in zip(range(count), cycle(ROUTES)):
        text = rewritten(original(route, random.Random(seed)), route)
        text = re.sub(r"(?m)^( *track .*)\bprivate\b", r"\1quiet", text)
        with suppress(dsl.RulebookError):
            rulebook = Rulebook(dsl.Source("random.rules", text))
            setup = GameSetup(f"random {seed}", rulebook, rulebook.outline.settle(2))
            yield setup.program and setup


def test_random_rulebooks_are_handed_over_in_time():
    setups = secretive_setups(600 if IS_LONG else 14)
    counts = [sure_decisions(setup, seed, 15) for setup in setups for seed in range(2)]
    assert all(sum(column) > 10 for column in zip(*counts, strict=True))


@pytest.mark.parametrize("name", ["substances", "golf", "goofspiel", "cuckoo"])
def test_a_batch_has_the_moves_of_the_bots_at_a_table(name, monkeypatch):
    setup = next(each for each in SETUPS if each.name.startswith(name))
    seats = ("skilled:4", "random", "greedy")[: setup.settings.players]
    match = Match(setup.rulebook, setup.settings, seats, 24, Backend.WASM)
    assert match.frees_gil or match.machine.kernel.text(Contests)
    played = Series(match, 5).play(range(2))
    for number, each in enumerate(match.rotations()[:2]):
        moves = []
        monkeypatch.setattr(session, "MAX_PAST", 6)  # The later moves are chosen from a trace.
        each.play_move_by_move(played.seed_of(number), moves.append)
        assert list(played.moves[number]) == moves


@pytest.mark.parametrize("name", IN_MODULE if IS_LONG else ["substances"])
def test_both_back_ends_play_the_same_contest(name):
    setup = next(each for each in SETUPS if each.name.startswith(name))
    kernel, bots = setup.machine.kernel, (Strategy(Method.SKILLED, 4),) * setup.settings.players
    request = Request(3, 0, 2, 30, 2, strategies=bots, priors=kernel.priors(None))
    in_module = kernel.instance(Contests).call(Contests.play_batch, request)
    assert plain(in_module) == plain(kernel.call(Backend.PYTHON, Contests.play_batch, request))
    assert UNDECIDED not in in_module.verdicts
    assert min(in_module.work) > 0
