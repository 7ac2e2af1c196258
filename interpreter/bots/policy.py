"""The playout policy: picks an option to try, from what the search has learnt so far.

A Node is one information set of one seat. Habits are what each option has gained wherever it came
up. They stand in for a node's first visits, and steer the playout beyond the tree.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from math import inf, log, sqrt

WHIM = 0.1
"""The share of moves that are made at random."""
TREE_CURIOSITY, HABIT_CURIOSITY = 0.5, 0.3
"""The weight of what is little tried, in typical gains."""


class Tally:
    """The mean of the gains of an option."""

    __slots__ = ("mean", "visits")

    def __init__(self) -> None:
        self.mean = 0.0
        self.visits = 0

    def add(self, gain: float) -> None:
        self.visits += 1
        self.mean += (gain - self.mean) / self.visits


class Node(Tally):
    """It tallies the move that led to it. `offers` counts the times that this move could be made.

    `children` are by the seat that was asked, its site, and the key of its answer as this node's
    seat knows it.
    """

    __slots__ = ("children", "offers")

    def __init__(self) -> None:
        super().__init__()
        self.children: dict[tuple[int, int, Hashable], Node] = {}
        self.offers = 1


Habits = dict[Hashable, Tally]
"""For one seat at one site, by key."""


def by_habit(habits: Habits, keys: Sequence[Hashable], roll: float, typical: float) -> int:
    if roll < WHIM:
        return int(roll / WHIM * len(keys))
    curiosity, best, most = HABIT_CURIOSITY * typical, 0, -inf
    for index in _in_turn(len(keys), roll):
        habit = habits.get(keys[index])
        value = habit.mean + curiosity / sqrt(habit.visits) if habit else 2 * curiosity
        if value > most:
            best, most = index, value
    return best % len(keys)


def by_bound(
    node: Node,
    asked: tuple[int, int],
    habits: Habits,
    keys: Sequence[Hashable],
    roll: float,
    typical: float,
) -> int:
    """UCB1, counted against the deals in which each option was on offer."""
    if roll < WHIM or not node.children:
        return by_habit(habits, keys, roll, typical)
    curiosity, best, most = TREE_CURIOSITY * typical, 0, -inf
    for index in _in_turn(len(keys), roll):
        habit, child = habits.get(keys[index]), node.children.get((*asked, keys[index]))
        value = habit.mean if habit else 2 * HABIT_CURIOSITY * typical
        if child is None:
            value += curiosity * sqrt(log(len(node.children) + 1))
        else:
            child.offers += 1
            value = (value + child.mean * child.visits) / (child.visits + 1)
            value += curiosity * sqrt(log(child.offers) / (child.visits + 1))
        if value > most:
            best, most = index, value
    return best % len(keys)


def _in_turn(count: int, roll: float) -> range:
    """Each index once, some from the end. Where it starts is by chance, which settles ties."""
    first = int(roll * (1 << 30)) % count
    return range(first - count, first)
