"""The calls that play a batch of games. Each class is a WebAssembly module of its own."""

from interpreter.kernel.batches import Batch, Matches, Request
from interpreter.kernel.bots.priors import Priors
from interpreter.kernel.bots.thinking import Thinking


class Entries:
    """For random games, and for those whose moves are known."""

    def __init__(self, matches: Matches) -> None:
        self._matches = matches

    def play_batch(self, request: Request) -> Batch:
        return self._matches.play_batch(request)


class Contests(Entries):
    """For games in which bots think."""

    def __init__(self, matches: Matches, thinking: Thinking) -> None:
        self._matches, self._thinking = matches, thinking

    def learn(self) -> Priors:
        return self._thinking.learn()

    def play_batch(self, request: Request) -> Batch:
        """Not inherited, since a back end tells from the function which module to call."""
        return self._matches.play_batch(request)
