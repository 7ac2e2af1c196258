"""WebAssembly and CPython give the same games, figures, faults and bots' thoughts."""

import random
from contextlib import suppress
from functools import partial

import pytest

import dsl
from interpreter import Budget, PlayFault, Rulebook
from interpreter.bots import bot_named
from interpreter.bots.thinking import rate
from interpreter.engine.backends import Backend
from interpreter.kernel.batches import FAULTED, Request
from interpreter.kernel.bots.thinking import Thinking
from interpreter.kernel.chance import Stream
from interpreter.kernel.entries import Entries
from interpreter.kernel.faults import Fault
from interpreter.wasm.errors import Aborted
from interpreter.wasm.host import Instance
from tests.support.backends import SETUPS, plain
from tests.support.game_setups import GameSetup
from tests.support.long_run import IS_LONG, sampled
from tests.support.random_rulebooks.generator import RulebookGenerator

RULEBOOKS = 400 if IS_LONG else 10
WITH_BOTS = sampled(SETUPS, 15)
"""The bots' module takes twice as long to build as that of the games."""


@pytest.fixture
def given_up(monkeypatch):
    """The calls that a module gave up, which the kernel would make again in Python unnoticed."""
    call, aborted = Instance.call, []

    def noting(instance, entry, *arguments):
        try:
            return call(instance, entry, *arguments)
        except Aborted as error:
            aborted.append((entry, str(error)))
            raise

    monkeypatch.setattr(Instance, "call", noting)
    return aborted


def batch_in_both(setup, games, most_decisions):
    kernel, request = setup.machine.kernel, Request(7, 0, games, most_decisions, games, parts=2)
    if kernel.backend(Backend.WASM) is not Backend.WASM:
        kernel.text()  # It says why.
    in_module, interpreted = (kernel.call(each, Entries.play_batch, request) for each in Backend)
    assert plain(in_module) == plain(interpreted)
    return in_module


def thoughts_in_both(setup, moves, every):
    """Gives how many decisions were compared."""
    if setup.machine.kernel.backend(Backend.WASM, Thinking) is not Backend.WASM:
        setup.machine.kernel.text(Thinking)
    dice, compared = random.Random(1), 0
    with suppress(Fault, PlayFault):
        game = setup.start(3)
        for move in range(moves):
            if game.result is not None:
                break
            decision = game.decisions[-1]
            if len(decision.choices) > 1 and move >= compared * every:
                sample, compared = partial(game.sample, decision.player), compared + 1
                one, other = (rate(decision, sample, move, Budget(8), each) for each in Backend)
                assert one == other
                for name in "greedy", "skilled:4":
                    bots = {each: bot_named(name)(Stream(move)) for each in Backend}
                    assert len({bots[n].choose(decision, sample, n) for n in Backend}) == 1
            game.choose(dice.choice(decision.choices))
    return compared


@pytest.mark.parametrize("setup", SETUPS, ids=repr)
def test_a_bundled_game_is_the_same_in_both(setup, given_up):
    batch = batch_in_both(setup, 2, 400)
    assert FAULTED not in batch.verdicts
    if setup in WITH_BOTS:
        thoughts_in_both(setup, moves=30, every=15)
    setup.clear()
    assert not given_up


def random_setup(seed):
    source = dsl.Source("random.rules", RulebookGenerator(random.Random(seed)).rulebook())
    with suppress(dsl.RulebookError, dsl.SettingsError):
        rulebook = Rulebook(source)
        setup = GameSetup(f"random {seed}", rulebook, rulebook.outline.settle(2 + seed % 2))
        return setup.program and setup
    return None


def test_random_rulebooks_are_the_same_in_both(given_up):
    verdicts, compared = set(), 0
    for setup in filter(None, map(random_setup, range(RULEBOOKS))):
        verdicts.update(batch_in_both(setup, 4, 40).verdicts)
        assert not given_up, setup
        compared += thoughts_in_both(setup, moves=10, every=5)
        given_up.clear()  # A sample that cannot be played on is a fault that leaves the module.
    assert FAULTED in verdicts and 0 in verdicts
    assert compared >= RULEBOOKS / 2
