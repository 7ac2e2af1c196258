"""The words that all the lab's reports share: counts, ranges and lists."""

from collections.abc import Sequence

RANGE = "{low} to {high}"
OF_SEAT = "{name}, Player {number}"

MAX_NAMED = 5


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def games(count: int) -> str:
    return counted(count, "game")


def decisions(count: int) -> str:
    return counted(count, "decision")


def listed(names: Sequence[str], most: int = MAX_NAMED) -> str:
    if len(names) > most:
        return f"{', '.join(names[: most - 1])} and {len(names) - most + 1:,} others"
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
