"""Finds the cards that the best arrangement of a hand into patterns leaves over.

An arrangement is any number of groups that share no card, each of which fits one of the patterns.
"""

from collections.abc import Callable, Sequence

from interpreter.kernel.matching.patterns import Pattern
from interpreter.kernel.matching.subsets import find_subset
from interpreter.kernel.matching.terms import clashes
from interpreter.kernel.state import State

_Arrangement = tuple[int, int, tuple[int, ...]]
"""The weight of the cards in groups, how many they are, and their indexes from the highest down."""


def left_over(
    state: State,
    cards: Sequence[int],
    weigh: Callable[[int], int],
    patterns: Sequence[tuple[Pattern, Sequence[int]]],
) -> list[int]:
    """The lightest remainder. Of equal ones it is the shortest, then the earliest.

    Each pattern comes with its ids for the cards. Only cards that fit some group are weighed.
    """
    groups: list[_Arrangement] = []

    def note(group: Sequence[int]) -> bool:
        weight = sum([weigh(cards[index]) for index in group])
        groups.append((weight, len(group), tuple(group[::-1])))
        return False

    for pattern, ids in patterns:
        find_subset(state, pattern, ids, (), (), 1, len(ids), note)
    if not groups:
        return list(cards)
    used = _best(state, groups)[2]
    return [card for index, card in enumerate(cards) if index not in used]


def _best(state: State, groups: list[_Arrangement]) -> _Arrangement:
    """Settles the cards in order: each is in a group already, opens one, or is left over."""
    groups.sort(key=lambda group: group[2][-1])
    arrangements: list[_Arrangement] = [(0, 0, ())]
    open_ones = 1
    for place, group in enumerate(groups):
        more_weight, more_size, more = group
        state.spend(open_ones)
        for weight, size, used in arrangements[:open_ones]:
            if not clashes(more, used):
                both = tuple(sorted(used + more, reverse=True))
                arrangements.append((weight + more_weight, size + more_size, both))
        if place + 1 < len(groups) and groups[place + 1][2][-1] != more[-1]:
            state.spend(open_ones)
            arrangements = _best_for_each_future(arrangements, more[-1])
            open_ones = len(arrangements)
    return max(arrangements)


def _best_for_each_future(arrangements: Sequence[_Arrangement], card: int) -> list[_Arrangement]:
    """Arrangements that have used the same cards after `card` can go on in the same ways."""
    best: dict[tuple[int, ...], _Arrangement] = {}
    for each in arrangements:
        future = tuple([index for index in each[2] if index > card])
        if future not in best or each > best[future]:
            best[future] = each
    return list(best.values())
