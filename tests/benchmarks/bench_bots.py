"""What a game between `skilled` bots costs, and what share of a search goes to its samples."""

import random
import time
from contextlib import ExitStack
from functools import partial

from interpreter import load
from interpreter.engine import backends
from interpreter.engine.sampling import cards_to_sample
from interpreter.kernel.bots.playouts import Problem
from interpreter.kernel.bots.thinking import Method, Strategy, Thinking
from interpreter.kernel.chance import Stream
from interpreter.lab.matches import Match
from interpreter.lab.series import Series
from interpreter.wasm.host import Instance
from tests.benchmarks.bench_release import timer, unpacked
from tests.benchmarks.timing import Benchmark
from tests.benchmarks.workloads import PRESETS

GAMES = {
    "substances": (200, 8),
    "maudit-halloween": (200, 6),
    "hearts": (60, 2),
    "chroniques": (40, 2),
    "athanor": (6, 1),
}
"""How many games we play, and how many the release does."""
REPEATS = 10


def whole_games(name):
    """Neither side's time includes compiling, nor ours what is learnt once for a run."""
    rulebook, (ours, theirs) = load(name), GAMES[name]
    match = Match(rulebook, rulebook.outline.settle(None, PRESETS.get(name)), ["skilled"])
    Series(match, 0).play(range(1))
    started = time.process_time()
    Series(match, 1).play(range(ours))
    seconds = (time.process_time() - started) / ours
    with ExitStack() as stack:
        released = timer(stack, unpacked(stack))
        released("search", name, 1)
        return seconds, released("search_games", name, theirs) / theirs


class Repeats:
    """The entries of a module. They repeat their work, so that the call itself counts little."""

    def __init__(self, thinking: Thinking) -> None:
        self._thinking = thinking

    def search(self, problem: Problem) -> int:
        for _ in range(REPEATS):
            self._thinking.rate(problem, Strategy(Method.SEARCH, 100))
        return problem.deals

    def deal(self, problem: Problem, deals: int) -> int:
        for _ in range(deals):
            self._thinking.playouts.deal(problem)
        return problem.deals


def sampling(name, preset):
    """Over the decisions of one random game."""
    game, chance, times = load(name).start(preset=preset, seed=1), random.Random(1), [0.0, 0.0]
    machine = game._session.machine
    repeats = Repeats(backends._thinkers(machine.kernel._informed_sources).thinking)
    module = Instance.of(repeats.search, repeats.deal)
    for _ in range(150):
        if (decision := game.decision) is None:
            break
        seat, count = decision.player, len(decision.choices)
        if count > 1 and (found := cards_to_sample(machine, game._session.traced(), seat)):
            priors = machine.kernel.priors(None)
            problem = Problem(seat, count, priors, [], [found[0]], found[1], Stream(1))
            started = time.process_time()
            deals = module.call(Repeats.search, problem)
            searched = time.process_time()
            module.call(Repeats.deal, problem, deals)
            times = [times[0] + time.process_time() - searched, times[1] + searched - started]
        game.choose(chance.randrange(count))
    return times


BENCHMARKS = [
    *(
        Benchmark(f"A skilled game / 0.1's search: {name}", 30, partial(whole_games, name), True)
        for name in GAMES
    ),
    *(
        Benchmark(f"Sampling / searching: {name}", 1 / 3, partial(sampling, name, preset))
        for name, preset in (("hearts", None), ("euchre", None), ("maudit-halloween", "families"))
    ),
]
