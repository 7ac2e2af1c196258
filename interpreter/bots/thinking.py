"""What `greedy` and `search` share: a decision in, the choice that they rate highest out."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from interpreter.api.decisions import Decision
from interpreter.api.playouts import Playout
from interpreter.bots.bot import Sampler
from interpreter.model.chance import MASK, Stream
from interpreter.records.faults import PlayFault


class ThinkingBot(ABC):
    """It keeps nothing between decisions, and draws once from its stream for each."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream

    def choose(self, decision: Decision, sample: Sampler) -> int:
        seed, count = self._stream.below(MASK + 1), len(decision.choices)
        if count == 1:
            return 0
        dice = Random(seed)
        try:
            return self.think(Deals(sample, decision.player, count, dice), dice)
        except PlayFault:
            return int(dice.random() * count)

    def recall(self, decision: Decision) -> None:
        self._stream.below(MASK + 1)

    @abstractmethod
    def think(self, deals: "Deals", dice: Random) -> int: ...


class Deals:
    def __init__(self, sample: Sampler, seat: int, count: int, dice: Random) -> None:
        self._sample, self.seat, self.count, self._dice = sample, seat, count, dice

    def draw(self) -> Playout:
        return Playout(self._sample(self._dice.getrandbits(64)), self.seat)


def worth(playout: Playout, seat: int) -> float:
    leads: Sequence[float] | None = playout.leads()
    result = playout.state.result
    won = 0 if result is None else 1000 if seat in result.winners else -1000
    return won + (leads[seat] if leads else 0)
