"""Patterns, on worked cases and against a brute force that tries every face for each wild card."""

from itertools import combinations, islice, product

import pytest
from attrs import evolve, frozen
from hypothesis import given, settings
from hypothesis import strategies as st

from interpreter.kernel.patterns import PatternMatcher, Terms

seeded = settings(max_examples=300, derandomize=True, deadline=None, database=None)

NAMES = [rank + suit for suit in "cdhs" for rank in "23456789TJQKA"] + ["*"]
RANK = (*(face % 13 + 2 for face in range(52)), None)
LOW_RANK = tuple(1 if rank == 14 else rank for rank in RANK)
SUIT = (*(face // 13 for face in range(52)), None)
ANY = Terms(least=1, most=None, same=(), different=(), runs=(), groups=(), each=())
RUN = evolve(ANY, least=3, same=(SUIT,), runs=(RANK, LOW_RANK))
SET = evolve(ANY, least=3, same=(RANK,), different=(SUIT,))


def cards(text):
    return [NAMES.index(name) for name in text.split()]


def matcher(terms, most_wild=None):
    return PatternMatcher(terms, tuple(range(53)), frozenset(cards("*")), most_wild)


def readings(terms, text):
    found = matcher(terms).readings(cards(text), [None] * len(cards(text)))
    return [" ".join(NAMES[face] for face in reading) for reading in found]


@pytest.mark.parametrize(
    ("terms", "text", "expected"),
    [
        (RUN, "5h 6h *", ["5h 6h 4h", "5h 6h 7h"]),
        (RUN, "5h * *", ["5h 3h 4h", "5h 4h 6h", "5h 6h 7h"]),
        (RUN, "Kh Ah *", ["Kh Ah Qh"]),
        (RUN, "2h 3h *", ["2h 3h Ah", "2h 3h 4h"]),
        (RUN, "Kh Ah 2h", []),
        (RUN, "5h 6s *", []),
        (RUN, "* * *", []),
        (SET, "5c 5d *", ["5c 5d 5h"]),
        (SET, "5c 5d 5h 5s *", []),
    ],
)
def test_readings_are_distinct_and_lowest_first(terms, text, expected):
    assert readings(terms, text) == expected


def test_a_binding_holds_for_the_run_but_not_for_the_different_keys():
    assert matcher(SET).fits(cards("5c 5d * 5h"), [None, None, *cards("5h"), None])
    assert not matcher(RUN).fits(cards("5h 6h * 7h"), [None, None, *cards("7h"), None])


@pytest.mark.parametrize(
    ("written", "meant"),
    [("5h 6h *", "5h 6h 7h"), ("* 5h * 7h", "4h 5h 6h 7h"), ("6h 5h *", "6h 5h 4h")],
)
def test_a_written_run_is_read_in_its_own_order_if_it_can_be(written, meant):
    assert matcher(RUN).written_reading(cards(written)) == tuple(cards(meant))


def test_cards_that_do_not_fit_have_no_written_reading():
    assert matcher(RUN).written_reading(cards("5h 9h *")) is None


def test_a_group_is_laid_out_by_the_numbering_that_makes_its_run():
    assert sorted(cards("Ah Qh Kh"), key=matcher(RUN).sort_key) == cards("Qh Kh Ah")
    assert matcher(RUN).laid_out(cards("Ah Qh Kh")) == [1, 2, 0]
    assert matcher(RUN).laid_out(cards("3h Ah 2h")) == [1, 2, 0]


@pytest.mark.parametrize("terms", [RUN, SET])
def test_a_hand_with_no_group_costs_about_one_look_at_each_card(terms):
    steps = []
    hand = cards("2c 5c 9c 3d 7d Jd 4h Qh 5s Ks")
    assert not list(matcher(terms).subsets(hand, [], [], 1, None, steps.append))
    assert sum(steps) <= 5 * len(hand)


def test_a_run_can_grow_at_both_ends_at_once():
    pool, run = cards("8h 4h Th"), cards("5h 6h 7h")
    subsets = matcher(RUN).subsets(pool, run, [None] * 3, 1, None, lambda steps: None)
    assert sorted(subsets) == [(0,), (0, 1), (1,)]


def test_subsets_are_found_one_at_a_time():
    steps = []
    subsets = matcher(RUN).subsets(list(range(52)) + [52] * 30, [], [], 1, None, steps.append)
    assert len(set(islice(subsets, 10))) == 10
    assert sum(steps) < 1000


def test_a_search_stops_when_its_budget_is_gone():
    budget = iter(range(500))

    def spend(_steps):
        if next(budget, None) is None:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        list(matcher(ANY).subsets(list(range(52)), [], [], 1, None, spend))


PLAIN = range(8)
WILD = frozenset({8, 9})


@frozen
class BruteForce:
    """The rules for patterns, read literally."""

    terms: Terms
    most_wild: int | None

    def matcher(self):
        return PatternMatcher(self.terms, tuple(range(10)), WILD, self.most_wild)

    def held_to(self, face):
        return repr([keys[face] for keys in self.terms.same + self.terms.runs])

    def holds(self, faces):
        terms = self.terms

        def distinct(keys):
            values = {keys[face] for face in faces}
            return set() if None in values else values

        def is_run(values):
            return len(values) == len(faces) == max(values) - min(values) + 1

        return (
            all(keys[face] for keys in terms.each for face in faces)
            and all(len(distinct(keys)) == 1 for keys in terms.same)
            and all(len(distinct(keys)) == len(faces) for keys in terms.different)
            and (not terms.runs or any(is_run(distinct(k)) for k in terms.runs if distinct(k)))
        )

    def readings(self, faces, bound):
        wilds = sum(face in WILD for face in faces)
        if (
            wilds == len(faces)
            or not self.terms.least <= len(faces) <= (self.terms.most or 99)
            or (self.most_wild is not None and wilds > self.most_wild)
        ):
            return []
        options = [
            [f for f in PLAIN if meant is None or self.held_to(f) == self.held_to(meant)]
            if face in WILD
            else [face]
            for face, meant in zip(faces, bound, strict=True)
        ]
        return [reading for reading in product(*options) if self.holds(reading)]


def tables(values, most):
    keys = st.tuples(*[st.sampled_from(values)] * 10)
    return st.lists(keys, max_size=most).map(tuple)


patterns = st.builds(
    BruteForce,
    st.builds(
        Terms,
        least=st.integers(0, 3),
        most=st.none() | st.integers(2, 5),
        same=tables([0, 0, 0, 0, 1, 1, None], 1),
        different=tables([0, 1, 2, 3, 4, None], 2),
        runs=tables([1, 2, 3, 0, -1, 5, None], 2),
        groups=st.just(()),
        each=tables([True] * 6 + [False], 1),
    ),
    st.none() | st.integers(0, 2),
)
any_face = st.sampled_from([*PLAIN, *WILD, *WILD])


def groups(most):
    card = st.tuples(any_face, st.none() | st.sampled_from(PLAIN))
    return st.lists(card, max_size=most).map(
        lambda group: ([face for face, _ in group], [meant for _, meant in group])
    )


@seeded
@given(patterns, groups(4))
def test_fits_and_readings_agree_with_brute_force(pattern, group):
    possible = pattern.readings(*group)
    found = pattern.matcher().readings(*group)
    assert pattern.matcher().fits(*group) == bool(possible) == bool(found)
    assert set(found) <= set(possible)

    def bindings(readings):
        return [tuple(sorted(map(pattern.held_to, reading))) for reading in readings]

    assert len(set(bindings(found))) == len(found)
    if len(pattern.terms.runs) < 2:
        assert set(bindings(found)) == set(bindings(possible))


@seeded
@given(
    patterns,
    st.lists(any_face, max_size=7),
    groups(2),
    st.integers(0, 3),
    st.none() | st.integers(0, 4),
)
def test_subsets_are_exactly_those_that_fit(pattern, pool, group, least, most):
    fixed, bound = group
    matcher = pattern.matcher()
    expected = [
        subset
        for size in range(least, (len(pool) if most is None else most) + 1)
        for subset in combinations(range(len(pool)), size)
        if matcher.fits(fixed + [pool[index] for index in subset], bound + [None] * size)
    ]
    found = matcher.subsets(pool, fixed, bound, least, most, lambda steps: None)
    assert sorted(found) == sorted(expected)
