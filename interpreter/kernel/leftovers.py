"""Finds the cards that the best arrangement of a hand into patterns leaves over.

An arrangement is any number of groups that share no card, each of which fits one of the patterns.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Final

from interpreter.kernel.patterns import PatternMatcher
from interpreter.kernel.remembering import Spend

# The weight of the cards in groups, how many they are, and a bit for each of them.
_Arrangement = tuple[int, int, int]
_USED: Final = 2


def left_over(
    count: int,
    weigh: Callable[[int], int],
    matchers: Iterable[tuple[PatternMatcher, Sequence[int]]],
    spend: Spend,
) -> list[int]:
    """The indexes of the lightest remainder. Of equal ones it is the shortest, then the earliest.

    Cards are settled in order: each is in a group already, opens one, or is left over. Arrangements
    that have used the same later cards have the same future, so only the best of them is kept.
    Each matcher comes with its ids for the `count` cards.
    `weigh` takes an index, and is asked only about cards that fit some group.
    """
    opened_by: dict[int, list[_Arrangement]] = {}
    for matcher, faces in matchers:
        for group in matcher.subsets(faces, (), (), 1, None, spend):
            weight, bits = sum(map(weigh, group)), sum([1 << n for n in group])
            opened_by.setdefault(group[0], []).append((weight, len(group), bits))
    if not opened_by:
        return list(range(count))

    arrangements: list[_Arrangement] = [(0, 0, 0)]
    for card, groups in sorted(opened_by.items()):
        spend(len(arrangements) * (1 + len(groups)))
        arrangements += [
            (weight + more_weight, size + more_size, used | bits)
            for weight, size, used in arrangements
            for more_weight, more_size, bits in groups
            if not used & bits
        ]
        best = {each[_USED] >> card + 1: each for each in sorted(arrangements)}
        arrangements = list(best.values())
    _, _, used = max(arrangements)
    return [card for card in range(count) if not used >> card & 1]
