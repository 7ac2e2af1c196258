"""What the engine costs beside plain Python: simulating, cloning, and checking a rulebook."""

import copy
import random
import sys
import tempfile

from interpreter import load
from interpreter.lab.matches import Match
from tests.benchmarks.timing import Benchmark, compare, compare_commands
from tests.support.tallies import tally

GAMES = 1000
COPIES = 1000


def plain_battle(chance):
    deck = list(range(48))
    chance.shuffle(deck)
    first, second, tricks = deck[:24], deck[24:], [0, 0]
    for _ in range(24):
        mine = first.pop(chance.randrange(len(first)))
        theirs = second.pop(chance.randrange(len(second)))
        tricks[theirs > mine] += 1
    return tricks


def simulating():
    rulebook = load("maudit-halloween")
    match = Match(rulebook, rulebook.outline.settle(2, "avancee", {"choice": "secret"}))
    chance = random.Random(1)

    def ours():
        totals = tally(match, 1, GAMES)
        assert (totals.finished, totals.length.mean.value) == (GAMES, 48)

    return compare(ours, lambda: [plain_battle(chance) for _ in range(GAMES)], GAMES)


def cloning():
    game = load("substances").start(seed=1)
    for _ in range(20):
        game.choose(0)
    # A Game deep-copies itself by `clone`, so the yardstick copies the state inside it.
    state = game._session.state

    def ours():
        for _ in range(COPIES):
            game.clone()

    def yardstick():
        for _ in range(COPIES):
            copy.deepcopy(state)

    return compare(ours, yardstick, COPIES)


def checking():
    ours = [sys.executable, "-m", "interpreter.cli", "check", "substances"]
    with tempfile.TemporaryDirectory() as folder:
        return compare_commands(ours, [sys.executable, "-c", "import lark"], folder)


BENCHMARKS = [
    Benchmark("simulate Avancée, secret choice / a plain loop", 10, simulating),
    Benchmark("clone() / copy.deepcopy of the state", 0.1, cloning),
    Benchmark("check substances / import lark", 6, checking),
]
