"""The bots that think. Each hands its decisions to the kernel."""

from array import array
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import partial
from time import perf_counter
from typing import TypeVar

from interpreter.api.decisions import Decision
from interpreter.api.game import Game
from interpreter.bots.bot import Sampler
from interpreter.bots.budgets import MAX_ITERATIONS, Budget
from interpreter.engine.backends import Backend
from interpreter.engine.sampling import cards_to_sample, portable
from interpreter.engine.tracing.sight import trace_of
from interpreter.kernel.bots.greedy import MAX_DEALS
from interpreter.kernel.bots.playouts import Problem
from interpreter.kernel.bots.search import Rating
from interpreter.kernel.bots.thinkers import Past
from interpreter.kernel.bots.thinking import (
    Method,
    Move,
    Strategy,
    Thinking,
)
from interpreter.kernel.chance import SAMPLE, Stream, derive
from interpreter.kernel.dealing import Unseen
from interpreter.kernel.faults import Fault
from interpreter.kernel.state import PLAYER, State
from interpreter.records.faults import PlayFault

PLAYOUTS_FOR_A_SAMPLE, MIN_SAMPLES, MAX_SAMPLES = 8, 8, 200
"""Where secret values must be drawn, Python draws the samples, and each serves several deals."""
FIRST_PLAYOUTS, MAX_GROWTH = 20, 30
"""A search by the clock starts with so many playouts, to learn how fast they are."""

Result = TypeVar("Result")
_OWN_SAMPLE = Game.sample


def rate(
    decision: Decision, sample: Sampler, seed: int, budget: Budget, backend: Backend | None
) -> list[Rating]:
    """The choices as `search` ranks them, best first.

    Raises PlayFault if the rules cannot be played on from any sample.
    """
    caller = _Caller(decision, sample, Stream(seed), backend)

    def search(playouts: int) -> tuple[list[Rating], int]:
        ratings = caller.call(Thinking.rate, Strategy(Method.SEARCH, playouts))
        return ratings, sum(rating.playouts for rating in ratings)

    if budget.seconds is None:
        return search(budget.iterations or 1)[0]
    return _by_the_clock(search, budget.seconds)


def ranked(
    decision: Decision, sample: Sampler, stream: Stream, strategy: Strategy, backend: Backend | None
) -> list[int]:
    """The choices as a bot of that strategy ranks them, best first. Raises PlayFault."""
    ratings = _Caller(decision, sample, stream, backend).call(Thinking.rate, strategy)
    return [rating.index for rating in ratings]


def _by_the_clock(search: Callable[[int], tuple[Result, int]], seconds: float) -> Result:
    """The result of the longest search that fits. `search` also gives the playouts that it made."""
    end = perf_counter() + seconds
    (result, _), playouts = search(1), FIRST_PLAYOUTS
    while (before := perf_counter()) < end:
        result, done = search(playouts)
        now = perf_counter()
        affordable = 0.9 * (end - now) * done / max(now - before, 1e-6)
        if (more := int(min(affordable, playouts * MAX_GROWTH, MAX_ITERATIONS))) <= playouts:
            break
        playouts = more
    return result


class _Caller:
    """Puts one decision to the kernel. Each call gets a copy of `stream`."""

    def __init__(
        self, decision: Decision, sample: Sampler, stream: Stream, backend: Backend | None
    ) -> None:
        self._decision, self._sample, self._backend = decision, sample, backend
        self._stream = stream
        self._samples: list[Game] = []

    def choose(self, strategy: Strategy) -> Move:
        decision = self._decision
        game = _game_of(self._sample, decision.player)
        if game is not None and (past := game._session.past):
            asks = game._session.asks()
            branch = next(branch for branch, ask in asks if ask[PLAYER] == decision.player)
            so_far = Past(past[0], (), array("q", past[1:]), decision.player, branch)
            kernel = decision._machine.kernel
            if move := kernel.choose_after(self._backend, so_far, strategy, self._stream):
                return move
        return self.call(Thinking.choose, strategy)

    def call(
        self, entry: Callable[[Thinking, Problem, Strategy], Result], strategy: Strategy
    ) -> Result:
        machine, seat = self._decision._machine, self._decision.player
        if (game := _game_of(self._sample, seat)) is not None:
            traced = game._session.traced()
            if (found := cards_to_sample(machine, traced, seat)) is not None:
                problem = self._problem(traced, [found[0]], found[1])
                with suppress(Fault):  # Python's own samples will say what is wrong.
                    return machine.kernel.call(self._backend, entry, problem, strategy)
        seed = copy(self._stream).bits()
        for number in range(len(self._samples), _samples_for(strategy)):
            self._samples.append(self._sample(derive(seed, SAMPLE, number)))
        states = [portable(each._session.state) for each in self._samples]
        problem = self._problem(self._samples[0]._session.traced(), states, None)
        return machine.kernel.call(self._backend, entry, problem, strategy)

    def _problem(self, traced: State, states: list[State], unseen: Unseen | None) -> Problem:
        decision, face_down = self._decision, sorted(trace_of(traced).knowledge.face_down)
        seat, count = decision.player, len(decision.choices)
        priors = decision._machine.kernel.priors(self._backend)
        return Problem(seat, count, priors, face_down, states, unseen, copy(self._stream))


def _samples_for(strategy: Strategy) -> int:
    if strategy.method is Method.GREEDY:
        return MAX_DEALS
    wanted = max(strategy.playouts // PLAYOUTS_FOR_A_SAMPLE, MIN_SAMPLES)
    return min(wanted, MAX_SAMPLES, strategy.playouts)


def _game_of(sample: Sampler, seat: int) -> Game | None:
    """The game, if these are its own samples for that seat, which the kernel can draw by itself."""
    if not isinstance(sample, partial) or sample.args != (seat,):
        return None
    is_own = getattr(sample.func, "__func__", None) is _OWN_SAMPLE
    return sample.func.__self__ if is_own else None  # type: ignore[attr-defined]


class ThinkingBot:
    """Makes the same moves as `Thinking.choose` does in a batch.

    With `seconds`, it makes as many playouts as fit in that time.
    """

    def __init__(self, stream: Stream, strategy: Strategy, seconds: float | None = None) -> None:
        self._stream, self._strategy, self._seconds = stream, strategy, seconds

    def choose(self, decision: Decision, sample: Sampler, backend: Backend | None = None) -> int:
        stream, count = copy(self._stream), len(decision.choices)
        rng = Stream(self._stream.bits())
        if count == 1:
            return 0
        caller = _Caller(decision, sample, stream, backend)

        def think(playouts: int) -> tuple[int, int]:
            move = caller.choose(self._strategy._replace(playouts=playouts))
            return move.option, move.playouts

        try:
            if self._seconds is None:
                return think(self._strategy.playouts)[0]
            return _by_the_clock(think, self._seconds)
        except PlayFault:
            return rng.randrange(count)

    def recall(self, decision: Decision) -> None:
        self._stream.bits()
