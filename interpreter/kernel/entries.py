"""The calls that a back end answers. Each does a whole batch of work, on plain data."""

from interpreter.kernel.batches import Batch, Matches, Played, Request


class Entries:
    """Every public method is exported by a rulebook's WebAssembly module."""

    def __init__(self, matches: Matches) -> None:
        self._matches = matches

    def play(self, seed: int, most_decisions: int) -> Played:
        return self._matches.play(seed, most_decisions)

    def play_batch(self, request: Request) -> Batch:
        return self._matches.play_batch(request)
