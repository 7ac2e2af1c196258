"""`greedy` and `search`: hands a decision to the kernel, and takes its best choice."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import perf_counter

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
from interpreter.kernel.bots.thinking import Thinking
from interpreter.kernel.chance import SAMPLE, Stream, derive
from interpreter.kernel.faults import Fault
from interpreter.records.faults import PlayFault

PATIENCE = 3_000
"""After so many of its own decisions a bot moves at random more and more, and always after three
times as many. Careful players can put an ending off for ever, where random ones cannot."""
PATIENCE_WHEN_STUCK = 200
"""The same where it sees nothing to gain, and has no rival to wait for: it may have to give up."""

PLAYOUTS_FOR_A_SAMPLE, MIN_SAMPLES, MAX_SAMPLES = 8, 8, 200
"""Where secret values must be drawn, Python draws the samples, and each serves several deals."""
FIRST_PLAYOUTS, MAX_GROWTH = 20, 30
"""A search by the clock starts with so many playouts, to learn how fast they are."""

_OWN_SAMPLE = Game.sample


def rate(
    decision: Decision, sample: Sampler, seed: int, budget: Budget | None, backend: Backend | None
) -> list[Rating]:
    """The choices, best first: all those of `search`, or with no budget, the best for `greedy`.

    Raises PlayFault if the rules cannot be played on from any sample.
    """
    if budget is None:
        return _Rater(decision, sample, seed, backend).call(MAX_DEALS, Thinking.greedy)
    rater, started = _Rater(decision, sample, seed, backend), perf_counter()
    if budget.seconds is None:
        return rater.search(budget.iterations or 1)
    ratings, playouts = rater.search(1), FIRST_PLAYOUTS
    while (before := perf_counter()) < started + budget.seconds:
        ratings = rater.search(playouts)
        now, done = perf_counter(), sum(rating.playouts for rating in ratings)
        affordable = 0.9 * (started + budget.seconds - now) * done / max(now - before, 1e-6)
        if (more := int(min(affordable, playouts * MAX_GROWTH, MAX_ITERATIONS))) <= playouts:
            break
        playouts = more
    return ratings


class _Rater:
    def __init__(
        self, decision: Decision, sample: Sampler, seed: int, backend: Backend | None
    ) -> None:
        self._decision, self._sample, self._seed, self._backend = decision, sample, seed, backend
        self._kernel = decision._machine.kernel
        self._samples: list[Game] = []

    def search(self, playouts: int) -> list[Rating]:
        samples = min(max(playouts // PLAYOUTS_FOR_A_SAMPLE, MIN_SAMPLES), MAX_SAMPLES, playouts)
        return self.call(samples, Thinking.search, playouts)

    def call(self, samples: int, entry: Callable[..., list[Rating]], *more: int) -> list[Rating]:
        decision, kernel, seat = self._decision, self._kernel, self._decision.player
        problem = partial(Problem, seat, len(decision.choices), kernel.is_for_stakes(self._backend))
        if (game := _game_of(self._sample, seat)) is not None:
            traced = game._session.traced()
            if (found := cards_to_sample(decision._machine, traced, seat)) is not None:
                state, unseen = found
                given = problem(
                    sorted(trace_of(traced).face_down), [state], unseen, Stream(self._seed)
                )
                with suppress(Fault):  # Python's own samples will say what is wrong.
                    return kernel.call(self._backend, entry, given, *more)
        for number in range(len(self._samples), samples):
            self._samples.append(self._sample(derive(self._seed, SAMPLE, number)))
        face_down = sorted(trace_of(self._samples[0]._session.traced()).face_down)
        states = [portable(each._session.state) for each in self._samples]
        return kernel.call(
            self._backend, entry, problem(face_down, states, None, Stream(self._seed)), *more
        )


def _game_of(sample: Sampler, seat: int) -> Game | None:
    """The game, if these are its own samples for that seat, which the kernel can draw by itself."""
    if not isinstance(sample, partial) or sample.args != (seat,):
        return None
    is_own = getattr(sample.func, "__func__", None) is _OWN_SAMPLE
    return sample.func.__self__ if is_own else None  # type: ignore[attr-defined]


class ThinkingBot:
    """`search`, or with no budget, `greedy`. It keeps nothing between decisions.

    It draws once from its stream for each, even a forced one, so the stream also tells how long
    the game has lasted.
    """

    def __init__(self, stream: Stream, budget: Budget | None) -> None:
        self._stream, self._budget = stream, budget

    def choose(self, decision: Decision, sample: Sampler, backend: Backend | None = None) -> int:
        dice, count = Stream(self._stream.bits()), len(decision.choices)
        if count == 1:
            return 0
        # It keeps to its thought only while its patience is at least this.
        needed = self._stream.drawn / (1 + dice.below(2_000) / 1_000)
        if needed <= PATIENCE:
            with suppress(PlayFault):
                best = rate(decision, sample, dice.bits(), self._budget, backend)[0]
                has_rivals = not decision._machine.kernel.aims.is_shared
                if best.sees_a_gain or needed <= PATIENCE_WHEN_STUCK or has_rivals:
                    return best.index
        return dice.below(count)

    def recall(self, decision: Decision) -> None:
        self._stream.bits()
