"""The best arrangement, against a brute force that tries every group among the cards left."""

from itertools import combinations

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from interpreter.kernel.matching.leftovers import left_over
from interpreter.kernel.matching.patterns import fits, pattern_of
from interpreter.kernel.matching.terms import Terms
from tests.support.budgets import Budget

WILD = 15
RANK = (*(face % 5 for face in range(WILD)), None)
SUIT = (*(face // 5 for face in range(WILD)), None)
THREE = Terms(least=3, most=None, same=(), different=(), runs=(), groups=(), each=())
MELDS = [
    pattern_of(terms, [True] * WILD + [False], [False] * WILD + [True], None, WILD)
    for terms in (evolve(THREE, same=(RANK,)), evolve(THREE, same=(SUIT,), runs=(RANK,)))
]


def remainders(faces, cards):
    yield cards
    for size in range(3, len(cards) + 1):
        for group in combinations(cards, size):
            if any(
                fits(Budget(), meld, [faces[card] for card in group], [None] * size)
                for meld in MELDS
            ):
                yield from remainders(faces, [card for card in cards if card not in group])


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, WILD), st.integers(-2, 9)), min_size=5, max_size=9))
def test_the_remainder_is_the_lightest_then_the_shortest_then_the_earliest(cards):
    faces, weights = zip(*cards, strict=True)
    expected = min(
        remainders(faces, list(range(len(faces)))),
        key=lambda left: (sum(weights[card] for card in left), len(left), left[::-1]),
    )
    melds = [(meld, faces) for meld in MELDS]
    assert left_over(Budget(), range(len(faces)), weights.__getitem__, melds) == expected


def test_a_hopeless_search_is_stopped_by_the_budget():
    faces = [*range(WILD)] * 3
    melds = [(meld, faces) for meld in MELDS]
    with pytest.raises(TimeoutError):
        left_over(Budget(200_000), range(len(faces)), lambda index: 1, melds)
