"""What shapes say of a pool, against trying each of its subsets on the pattern."""

from itertools import combinations
from random import Random

import pytest

from interpreter.kernel.matching.patterns import fits, pattern_of
from interpreter.kernel.matching.shapes import (
    NO_SUBSET,
    find_in_shape,
    keyings_of,
    patterns_of,
    selections,
    shapes_in,
    usable_in,
)
from interpreter.kernel.matching.terms import Terms
from tests.support.budgets import Budget

FACES = 10


def pattern(terms, faces=FACES):
    return pattern_of(terms, [True] * faces, [False] * faces, None, faces)


def random_pattern(rng):
    def tables(values, most):
        return [rng.choices(values, k=FACES) for _ in range(rng.randint(0, most))]

    runs = tables([1, 1, 2, 2, 3, 5, -1, None], 2)
    width, in_a_row = (rng.randint(1, 3), rng.random() < 0.7) if runs else (1, True)
    same, each = tables([0, 0, 0, 0, 1, None], 1), tables([True] * 6 + [False], 1)
    sizes = rng.randint(0, 3), rng.choice([None, 3, 6])
    return pattern(Terms(*sizes, same, (), runs, (), each, width, in_a_row))


def state_with(faces):
    state = Budget()
    state.face = faces
    return state


@pytest.mark.parametrize("seed", range(4))
def test_shapes_offer_the_cards_of_the_subsets_that_fit(seed):
    rng, offered = Random(seed), 0
    for _ in range(40):
        patterns, faces = [random_pattern(rng) for _ in range(2)], rng.choices(range(FACES), k=7)
        state, shared, least, most = state_with(faces), {}, rng.randint(0, 3), rng.randint(2, 7)
        keyings = [each for n, p in enumerate(patterns) for each in keyings_of(n, p, shared)]
        shapes = shapes_in(state, keyings, range(7), least, most)
        formed = {}
        for bits in range(128):
            ids = [face for index, face in enumerate(faces) if bits >> index & 1]
            is_sized = least <= len(ids) <= most
            formed[bits] = sum(
                is_sized and fits(state, p, ids, [None] * len(ids)) for p in patterns
            )
        assert {bits: patterns_of(shapes, bits) for bits in formed} == formed
        allowed = {bits for bits in formed if rng.random() < 0.5}
        for picked in 0, *rng.sample(range(128), 5), 1 << rng.randrange(7):
            for rule in None, allowed.__contains__:
                expected = 0
                for bits, count in formed.items():
                    if count and bits & picked == picked and (rule is None or rule(bits)):
                        expected |= bits ^ picked
                assert usable_in(state, shapes, picked, rule) == expected
                offered += expected > 0
    assert offered > 50


def test_plain_selections_are_tried_in_the_order_of_a_dictionary():
    (shape,), tried = selections(6, 3, 3), []
    assert find_in_shape(Budget(), shape, 0, shape.cards, tried.append) == NO_SUBSET
    assert tried == [sum(1 << index for index in each) for each in combinations(range(6), 3)]


def test_too_many_shapes_are_not_listed():
    ranks = [face // 2 for face in range(40)]
    pairs = keyings_of(0, pattern(Terms(2, None, (), (), [ranks], (), (), 2, False), 40), {})
    assert len(shapes_in(state_with(range(40)), pairs, range(40), 4, 4)) == 20 * 19 // 2
    assert shapes_in(state_with(range(40)), pairs, range(40), 20, 20) is None
