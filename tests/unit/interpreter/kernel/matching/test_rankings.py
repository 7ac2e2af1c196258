"""Rankings, on poker hands and against a brute force over every hand, wild card and order."""

import random
from collections import Counter
from itertools import combinations, pairwise, permutations

import pytest
from attrs import evolve, frozen
from hypothesis import given, settings
from hypothesis import strategies as st

from dsl.limits import MAX_NUMBER, MIN_NUMBER
from dsl.typed import HAND_STEP
from interpreter.kernel.matching.ranking_tables import ranking_of
from interpreter.kernel.matching.rankings import best_hand
from interpreter.kernel.matching.terms import Terms
from tests.support.budgets import Budget

seeded = settings(max_examples=200, derandomize=True, deadline=None, database=None)

NAMES = [rank + suit for suit in "cdhs" for rank in "23456789TJQKA"] + ["*"]
RANK = (*(face % 13 + 2 for face in range(52)), None)
LOW_RANK = tuple(1 if rank == 14 else rank for rank in RANK)
SUIT = (*(face // 13 for face in range(52)), None)
ANY = Terms(least=0, most=None, same=(), different=(), runs=(), groups=(), each=())
POKER = {
    "straight flush": evolve(ANY, same=(SUIT,), runs=(RANK, LOW_RANK)),
    "four": evolve(ANY, groups=(4,)),
    "full house": evolve(ANY, groups=(3, 2)),
    "flush": evolve(ANY, same=(SUIT,)),
    "straight": evolve(ANY, runs=(RANK, LOW_RANK)),
    "three": evolve(ANY, groups=(3,)),
    "two pairs": evolve(ANY, groups=(2, 2)),
    "pair": evolve(ANY, groups=(2,)),
    "high card": ANY,
}


def poker(tie_break=None, most_wild=None, size=5, varies=False):
    is_wild = [name == "*" for name in NAMES]
    return ranking_of(size, RANK, tie_break, tuple(POKER.values()), is_wild, most_wild, varies)


def value(text, **options):
    return best_hand(Budget(), poker(**options), [NAMES.index(name) for name in text.split()])


def line_of(hand):
    return list(POKER)[-(hand // HAND_STEP)]


LADDER = [
    ("high card", ""),
    ("high card", "Ac"),
    ("high card", "Ac 2c"),
    ("high card", "Ac Kc Qc Jc"),
    ("high card", "Qc Kd Ah 2s 3s 9d Jd"),
    ("pair", "2c 2d"),
    ("pair", "2c 2d 3h"),
    ("two pairs", "Kc Kd Qc Qd Jh Js 2c"),
    ("two pairs", "Ac Ad 2c 2d 3h"),
    ("three", "2c 2d 2h Ac Kd"),
    ("straight", "Ac 2d 3h 4s 5s"),
    ("straight", "Ac 2d 3h 4s 5s 6s"),
    ("flush", "2c 3c 4c 5c 7c 6d"),
    ("full house", "2c 2d 2h Ac Ad"),
    ("full house", "2c 2d 2h 3c 3d 3h"),
    ("four", "9c 9d 9h 9s 2c"),
    ("four", "9c 9d 9h 9s 9s"),
    ("four", "9c 9d 9h 9s Tc"),
    ("straight flush", "Ac 2c 3c 4c 5c Kc"),
]


def test_poker_hands_rise_by_line_then_by_kickers():
    values = [value(text) for _, text in LADDER]
    assert [line_of(hand) for hand in values] == [line for line, _ in LADDER]
    assert all(lower < higher for lower, higher in pairwise(values))


@pytest.mark.parametrize(
    ("held", "meant"),
    [
        ("Ac Kc 9c 5c *", "Ac Kc Qc 9c 5c"),
        ("9c 9d 9h 9s *", "9c 9d 9h 9s As"),
        ("9c 9d Kh Ks *", "Kh Ks Kd 9c 9d"),
        ("5h 6h 7h * *", "5h 6h 7h 8h 9h"),
        ("2c 7d * * * * *", "As Ks Qs Js Ts"),
        ("* *", "As Ah"),
    ],
)
def test_a_wild_card_stands_for_the_best_face_not_in_the_hand(held, meant):
    assert value(held, tie_break=SUIT) == value(meant, tie_break=SUIT)


def test_wild_cards_past_the_limit_are_left_out():
    assert value("9c * * *", most_wild=1) == value("9c 9d")


def test_a_tie_break_follows_the_order_of_significance_and_never_beats_a_kicker():
    assert value("9s 9c Ac", tie_break=SUIT) > value("9h 9d As", tie_break=SUIT)
    assert value("9s 9h Ks", tie_break=SUIT) < value("9c 9d Ac", tie_break=SUIT)


def test_of_two_equal_cards_the_one_that_leaves_the_better_kicker_is_taken():
    rank, colour, tie_break = (9, 9, 5, 5), ("red", "blue", "red", "blue"), (0, 0, 1, 0)
    line = evolve(ANY, different=(colour, rank))
    tables = ranking_of(2, rank, tie_break, (line,), [False] * 4, None, False)
    best, red, blue = (best_hand(Budget(), tables, ids) for ids in ([0, 1, 2, 3], [1, 2], [0, 3]))
    assert best == red > blue


@pytest.mark.parametrize("varies", [False, True])
def test_a_poker_hand_fits_in_a_word(varies):
    hand = value("As Ks Qs Js Ts", tie_break=SUIT, varies=varies)
    assert type(hand) is int and hand < 1 << 62


def test_the_last_kicker_of_a_long_hand_still_counts():
    high = " ".join(rank + suit for rank in "56789TJQKA" for suit in "cdhs")
    lower, higher = (value(f"{high} {last}", size=41) for last in ("2c", "3c"))
    assert lower < higher
    assert line_of(lower) == line_of(higher) == "four"


def test_hands_whose_ranks_vary_compare_across_tables():
    ranks = [MIN_NUMBER, -2, -1, 0, 1, 27, 28, 255, 256, MAX_NUMBER]
    pairs = [(high, low) for high in ranks for low in ranks if low <= high]
    tables = [ranking_of(2, pair, None, (ANY,), [False] * 2, None, True) for pair in pairs]
    values = [best_hand(Budget(), each, [0, 1]) for each in tables]
    assert all(lower < higher for lower, higher in pairwise(values))
    assert {each // HAND_STEP for each in values} == {1}


@pytest.mark.parametrize("wilds", range(8))
def test_wild_cards_do_not_multiply_the_work(wilds):
    chance = random.Random(wilds)
    matcher = poker(tie_break=SUIT)
    for _ in range(50):
        budget = Budget()
        best_hand(budget, matcher, chance.sample(range(52), 7 - wilds) + [52] * wilds)
        assert budget.spent < 500


def test_every_five_cards_of_a_short_deck_fall_in_the_lines_that_counting_predicts():
    # Six ranks, 9 to Ace, in four suits. They hold two straights.
    deck = [face for face in range(52) if RANK[face] >= 9]
    matcher = poker()
    found = Counter(line_of(best_hand(Budget(), matcher, hand)) for hand in combinations(deck, 5))
    assert found == {
        "straight flush": 2 * 4,
        "four": 6 * 20,
        "full house": 6 * 4 * 5 * 6,
        "flush": (6 - 2) * 4,
        "straight": 2 * (4**5 - 4),
        "three": 6 * 4 * 10 * 4**2,
        "two pairs": 15 * 6**2 * 16,
        "pair": 6 * 6 * 10 * 4**3,
        "high card": (6 - 2) * (4**5 - 4),
    }


FACES = 7
WILD = FACES


@frozen
class BruteForce:
    """The rules for rankings, read literally. A hand's worth is (line, ranks, tie-breaks)."""

    size: int
    key: tuple
    tie_break: tuple | None
    lines: tuple
    most_wild: int | None

    def best(self, cards):
        plain = [face for face in range(FACES) if self.key[face] is not None]
        held = [face for face in cards if face in plain]
        wilds = min(cards.count(WILD), 99 if self.most_wild is None else self.most_wild)
        hands = {
            tuple(sorted(kept + meant))
            for count in range(self.size + 1)
            for kept in combinations(held, count)
            for used in range(min(wilds, self.size - count) + 1)
            for meant in combinations([face for face in plain if face not in kept], used)
        }
        longest = max(map(len, hands))
        worths = [
            (len(self.lines) - index, ranks, self.ties(order))
            for hand in hands
            if len(hand) == longest
            for index, line in enumerate(self.lines)
            if self.admits(line, hand)
            for order in set(permutations(hand))
            for ranks in self.ranks(line, order)
        ]
        return max(worths, default=(0,))

    def ties(self, order):
        ties = self.tie_break or [None] * FACES
        return [-99 if ties[face] is None else ties[face] for face in order]

    def admits(self, line, hand):
        if len(hand) < self.size and (line.same or line.different or line.runs):
            return False
        return (
            all(keys[face] for keys in line.each for face in hand)
            and all(keys[face] is not None for keys in line.same + line.different for face in hand)
            and all(len({keys[face] for face in hand}) == 1 for keys in line.same)
            and all(len({keys[face] for face in hand}) == len(hand) for keys in line.different)
        )

    def ranks(self, line, order):
        if not line.runs:
            return [[self.key[face] for face in order]] if self.opens(line.groups, order) else []
        if not any(self.opens(line.groups, other) for other in permutations(order)):
            return []
        numbered = [[keys[face] for face in order] for keys in line.runs]
        return [
            ranks
            for ranks in numbered
            if None not in ranks and all(high == low + 1 for high, low in pairwise(ranks))
        ]

    def opens(self, groups, order):
        """Whether the cards, in this order, start with the groups."""
        keys = [self.key[face] for face in order]
        used = []
        for size in groups:
            if not keys or keys[:size] != [keys[0]] * size or keys[0] in used:
                return False
            used.append(keys[0])
            keys = keys[size:]
        return True


def table(values):
    return st.tuples(*[st.sampled_from(values)] * (FACES + 1))


def tables(values, most):
    return st.just(()) | st.lists(table(values), max_size=most).map(tuple)


lines = st.builds(
    Terms,
    least=st.just(0),
    most=st.none(),
    same=tables([0, 0, 0, 1, 1, None], 1),
    different=tables([0, 1, 2, 3, 4, None], 2),
    runs=tables([1, 2, 3, 0, -1, None], 2),
    groups=st.sampled_from([(), (), (2,), (3,), (2, 2), (1, 2), (2, 1)]),
    each=tables([True] * 6 + [False], 1),
)
rankings = st.builds(
    BruteForce,
    st.integers(1, 4),
    table([1, 2, 3, 1, 2, -1, None]),
    st.none() | table([0, 1, 2, None]),
    st.lists(lines, min_size=1, max_size=3).map(tuple),
    st.none() | st.integers(0, 2),
)
hands = st.lists(st.sampled_from([*range(FACES), WILD, WILD, WILD]), max_size=6)


@seeded
@given(rankings, st.lists(hands, min_size=4, max_size=6), st.booleans())
def test_any_ranking_orders_hands_as_brute_force_does(ranking, hands, varies):
    matcher = ranking_of(
        ranking.size,
        ranking.key,
        ranking.tie_break,
        ranking.lines,
        [face == WILD for face in range(FACES + 1)],
        ranking.most_wild,
        varies,
    )
    # Wild cards are also compared with plain ones, so that an error common to all cannot hide.
    hands = hands + [list(hand) for hand in combinations(range(FACES), ranking.size)]
    results = sorted((ranking.best(hand), best_hand(Budget(), matcher, hand)) for hand in hands)
    assert all(found // HAND_STEP == worth[0] for worth, found in results)
    for (lower, found_lower), (higher, found_higher) in pairwise(results):
        assert found_lower == found_higher if lower == higher else found_lower < found_higher
