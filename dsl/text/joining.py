"""Joins words into a list for a sentence. The interpreter's catalogue builds on it."""

from collections.abc import Iterable

from dsl.text import conjunctions


def joined(words: Iterable[str], conjunction: str = "and") -> str:
    """Spells a list: `a, b and c`, or `nothing` if it is empty. `conjunction` is "and" or "or"."""
    *others, last = list(words) or [conjunctions.NOTHING]
    if not others:
        return last
    return conjunctions.LISTS[conjunction].format(others=conjunctions.COMMA.join(others), last=last)
