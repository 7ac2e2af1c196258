"""Reachability in a directed graph, such as that of the calls between values."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

T = TypeVar("T")


def reachable(starts: Iterable[T], edges: Mapping[T, Iterable[T]]) -> set[T]:
    """The `starts`, and every vertex that they lead to."""
    found = set(starts)
    waiting = list(found)
    while waiting:
        more = set(edges.get(waiting.pop(), ())) - found
        found |= more
        waiting += more
    return found
