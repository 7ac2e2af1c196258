"""What the engine costs beside plain Python: cloning, and checking a rulebook."""

import copy
import sys
import tempfile

from interpreter import load
from tests.benchmarks.timing import Benchmark, compare, compare_commands

COPIES = 1000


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
    Benchmark("clone() / copy.deepcopy of the state", 0.1, cloning),
    Benchmark("check substances / import lark", 6, checking),
]
