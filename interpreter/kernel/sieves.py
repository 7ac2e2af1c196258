"""Selects the faces of a hand that are worth searching for a pattern.

Most hands hold no set and no run. Sorting finds that out without a loop in Python.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from operator import eq, sub

NO_FAMILY = -1


def repeated(families: Sequence[int], times: int) -> list[int]:
    """The families that are listed at least so many times."""
    ordered = sorted(families)
    found = [*compress(ordered, map(eq, ordered, ordered[times - 1 :]))] if times > 1 else ordered
    return found and [family for family in dict.fromkeys(found) if family != NO_FAMILY]


def rungs_of(families: Sequence[Sequence[int]], ranks: Sequence[int | None]) -> dict[int, int]:
    """By face, numbers that follow each other only for the next rank of the same family."""
    span = 2 * max((abs(rank) for rank in ranks if rank is not None), default=0) + 2
    return {
        face: family * span + rank
        for family, members in enumerate(families)
        for face in members
        if (rank := ranks[face]) is not None
    }


def in_stretches(faces: Sequence[int], ladders: Iterable[Mapping[int, int]], size: int) -> set[int]:
    """The faces that lie within `size` rungs in a row, on any of the ladders."""
    found: set[int] = set()
    for rungs in ladders:
        held = sorted({rungs[face] for face in faces if face in rungs})
        rises = [*map(sub, held[size - 1 :], held)]
        if size - 1 in rises:
            covered = set[int]()
            for start, rise in enumerate(rises):
                if rise == size - 1:
                    covered.update(held[start : start + size])
            found.update([face for face in faces if rungs.get(face) in covered])
    return found
