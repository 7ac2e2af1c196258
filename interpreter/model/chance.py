"""Counter-based splitmix64: a seed and a count in, a number out, with no state to copy."""

from collections.abc import Iterable

GAMMA = 0x9E3779B97F4A7C15
MASK = (1 << 64) - 1

# What a stream is for. Streams derived with different purposes are unrelated.
GAME, BOT, SAMPLE, BRANCH, SERIES = range(5)


def splitmix64(seed: int, counter: int) -> int:
    """The `counter`th output of the generator, from 1."""
    z = (seed + counter * GAMMA) & MASK
    z = ((z ^ z >> 30) * 0xBF58476D1CE4E5B9) & MASK
    z = ((z ^ z >> 27) * 0x94D049BB133111EB) & MASK
    return z ^ z >> 31


def outcomes(seed: int, drawn: int, sizes: Iterable[int]) -> list[int]:
    """A number below each size, after `drawn` earlier draws.

    It repeats `splitmix64` because a call for each draw makes a shuffle a third slower.
    """
    found = []
    state = seed + drawn * GAMMA
    for size in sizes:
        state += GAMMA
        z = state & MASK
        z = ((z ^ z >> 30) * 0xBF58476D1CE4E5B9) & MASK
        z = ((z ^ z >> 27) * 0x94D049BB133111EB) & MASK
        found.append((z ^ z >> 31) * size >> 64)
    return found


def derive(seed: int, purpose: int, index: int = 0) -> int:
    """The seed of a separate stream, such as that of the bot in seat `index`."""
    return splitmix64(splitmix64(seed, purpose + 1), index + 1)


class Stream:
    """Successive draws from one seed."""

    __slots__ = ("drawn", "seed")

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.drawn = 0

    def below(self, size: int) -> int:
        """A number from 0 to `size - 1`. A size of 1 draws nothing."""
        if size == 1:
            return 0
        self.drawn += 1
        return splitmix64(self.seed, self.drawn) * size >> 64
