"""What the bots learn about a rulebook once, before any game."""

from collections.abc import Sequence
from typing import Final

from attrs import define

SLOTS: Final = 2_048
"""Learnt figures are kept by a hash of their key. Keys that share a slot share a figure."""


@define
class Priors:
    """They depend on the rulebook and its settings alone, and no decision changes them."""

    for_stakes: bool
    """Whether what one wins the others lose, as with chips."""
    horizon: int
    """After how many answers a playout may be cut."""
    prize: float
    """What a win is worth, in points of lead."""
    orderings: Sequence[bool]
    """By site, whether a seat only picks the order of its moves there."""
    pile: int
    """The zone that cards go to at those sites, or -1."""
    odds: Sequence[float]
    """By cell of `Tricks`."""
    weights: Sequence[float]
    """Those of `Evaluation`."""
    advantages: Sequence[float]
    """By slot, how much better than expected a move turned out."""
    counts: Sequence[float]
    """With stakes: by slot, how often a seat was asked something while a rival held something."""


def slot(key: int) -> int:
    return key >> 32 & SLOTS - 1
