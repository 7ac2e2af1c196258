"""Random numbers by splitmix64. Each depends only on a seed and a count, so a copy needs no more.

The masks make the arithmetic the same on unbounded integers and on signed 64-bit ones.
"""

from collections.abc import Callable

from attrs import define

Draw = Callable[[int], int]
"""Gives a random number from 0 up to, but not including, its argument."""

GAMMA = 0x9E3779B97F4A7C15
MASK = (1 << 64) - 1

# What a stream is for. Streams derived with different purposes are unrelated.
GAME, BOT, SAMPLE, BRANCH, SERIES = range(5)


def splitmix64(seed: int, counter: int) -> int:
    """The `counter`th output of the generator, from 1."""
    z = (seed + counter * GAMMA) & MASK
    z = (z ^ z >> 30 & 0x3_FFFF_FFFF) * 0xBF58476D1CE4E5B9 & MASK
    z = (z ^ z >> 27 & 0x1F_FFFF_FFFF) * 0x94D049BB133111EB & MASK
    return z ^ z >> 31 & 0x1_FFFF_FFFF


def scaled(bits: int, size: int) -> int:
    """`bits * size >> 64`. No step passes 64 bits while `size` is below 2**31."""
    return ((bits >> 32 & 0xFFFF_FFFF) * size + ((bits & 0xFFFF_FFFF) * size >> 32)) >> 32


def derive(seed: int, purpose: int, index: int = 0) -> int:
    """The seed of a separate stream, such as that of the bot in seat `index`."""
    return splitmix64(splitmix64(seed, purpose + 1), index + 1)


@define(eq=False)
class Stream:
    """Successive draws from one seed."""

    seed: int
    drawn: int = 0

    def bits(self) -> int:
        """64 random bits, as for a seed."""
        self.drawn += 1
        return splitmix64(self.seed, self.drawn)

    def randrange(self, size: int) -> int:
        """A number from 0 to `size - 1`. A size of 1 draws nothing."""
        bits = splitmix64(self.seed, self.drawn + 1)  # So it need not wait for the size.
        self.drawn += int(size != 1)  # A branch here would often be mispredicted.
        return scaled(bits, size)
