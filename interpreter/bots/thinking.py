"""What `greedy` and `search` share: taking the choice that they rate highest."""

from abc import ABC, abstractmethod
from contextlib import suppress
from random import Random
from typing import NamedTuple

from interpreter.api.decisions import Decision
from interpreter.api.playouts import Playout
from interpreter.bots.bot import Sampler
from interpreter.kernel.chance import MASK, Stream
from interpreter.records.faults import PlayFault

PATIENCE = 3_000
"""After so many of its own decisions a bot moves at random more and more, and always after three
times as many. Careful players can put an ending off for ever, where random ones cannot."""
PATIENCE_WHEN_STUCK = 200
"""The same where it sees nothing to gain, and has no rival to wait for: it may have to give up."""


class Thought(NamedTuple):
    best: int
    sees_a_gain: bool


class Problem:
    """One decision as a bot thinks about it: a seat, a number of choices, and deals to try."""

    def __init__(self, decision: Decision, sample: Sampler, seed: int) -> None:
        self.seat = decision.player
        self.count = len(decision.choices)
        self.has_rivals = True
        """Known from the first deal on."""
        self._sample = sample
        # Only `random()` is promised to give the same numbers in every version of Python.
        self.roll = Random(seed).random

    def below(self, size: int) -> int:
        return int(self.roll() * size)

    def shuffled(self, size: int) -> list[int]:
        """The numbers below `size`."""
        return sorted(range(size), key=lambda _: self.roll())

    def deal(self) -> Playout:
        """Raises PlayFault if the rules cannot be played on from any sample."""
        deal = Playout(self._sample(self.below(1 << 53)), self.seat)
        self.has_rivals = not deal.standings.is_shared
        return deal


class ThinkingBot(ABC):
    """It keeps nothing between decisions. It draws once from its stream for each, even a forced
    one, so the stream also tells how long the game has lasted."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream

    def choose(self, decision: Decision, sample: Sampler) -> int:
        seed = self._stream.below(MASK + 1)
        if len(decision.choices) == 1:
            return 0
        problem = Problem(decision, sample, seed)
        # It keeps to its thought only while its patience is at least this.
        needed = self._stream.drawn / (1 + 2 * problem.roll())
        if needed <= PATIENCE:
            with suppress(PlayFault):
                best, sees_a_gain = self.think(problem)
                if sees_a_gain or needed <= PATIENCE_WHEN_STUCK or problem.has_rivals:
                    return best
        return problem.below(problem.count)

    def recall(self, decision: Decision) -> None:
        self._stream.below(MASK + 1)

    @abstractmethod
    def think(self, problem: Problem) -> Thought: ...
