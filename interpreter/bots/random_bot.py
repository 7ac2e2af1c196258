"""The `random` bot, which takes each choice with the same probability."""

from interpreter.api.decisions import Decision
from interpreter.bots.bot import Sampler
from interpreter.engine.backends import Backend
from interpreter.kernel.chance import Stream


class RandomBot:
    """`kernel.batches` makes the same draws, and so plays the same games."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream

    def choose(self, decision: Decision, sample: Sampler, backend: Backend | None = None) -> int:
        return self._stream.randrange(len(decision.choices))

    def recall(self, decision: Decision) -> None:
        self._stream.randrange(len(decision.choices))
