"""Joins words into a list for a sentence. The interpreter's catalogue builds on it."""

from collections.abc import Iterable


def joined(words: Iterable[str], conjunction: str = "and") -> str:
    """Spells a list: `a, b and c`, or `nothing` if it is empty."""
    *others, last = list(words) or ["nothing"]
    return f"{', '.join(others)} {conjunction} {last}" if others else last
