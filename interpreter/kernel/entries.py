"""The calls that a back end answers. Each does a whole batch of work, on plain data."""

from interpreter.kernel.matches import Matches, Played
from interpreter.wasm.intrinsics import use_arena

GAME_ARENA = 2


class Entries:
    """Every public method is exported by a rulebook's WebAssembly module."""

    def __init__(self, matches: Matches) -> None:
        self._matches = matches

    def play(self, seed: int, most_decisions: int) -> Played:
        use_arena(GAME_ARENA)
        return self._matches.play(seed, most_decisions)
