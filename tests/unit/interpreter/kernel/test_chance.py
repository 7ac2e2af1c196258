"""Chance is splitmix64, comes in separate streams, and can be scripted or walked whole."""

from collections import Counter
from itertools import islice, permutations, product

import pytest
from hypothesis import given, settings, strategies

from interpreter import PlayFault
from interpreter.kernel import chance
from tests.support.engine_games import answer, names, rulebook, track

# The outputs of Sebastiano Vigna's reference splitmix64.c, as published with its ports.
VECTORS = {
    0: [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F, 0xF88BB8A8724C81EC],
    1234567: [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
        4593380528125082431,
        16408922859458223821,
    ],
}

DICE = """
    zone stock hidden
    track die = 0
    setup
      create every Number where it.rank <= 4 in stock
      shuffle stock
    play
      as p1
        choose "Roll?"
          "Roll": die = random(1 to 6)
"""


def reference(seed):
    """The generator as it is usually written, with a state that is stepped."""
    state = seed
    while True:
        state = (state + 0x9E3779B97F4A7C15) % 2**64
        z = (state ^ state // 2**30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z // 2**27) * 0x94D049BB133111EB % 2**64
        yield z ^ z // 2**31


@pytest.mark.parametrize(("seed", "expected"), VECTORS.items())
def test_the_generator_gives_the_published_vectors(seed, expected):
    assert [chance.splitmix64(seed, n) for n in range(1, len(expected) + 1)] == expected
    assert list(islice(reference(seed), len(expected))) == expected


@settings(derandomize=True, database=None, deadline=None, max_examples=50)
@given(
    strategies.integers(0, 2**64 - 1),
    strategies.integers(0, 100),
    strategies.lists(strategies.integers(2, 2**31), max_size=80),
)
def test_every_way_of_drawing_follows_the_one_generator(seed, drawn, sizes):
    outputs = islice(reference(seed), drawn, None)
    expected = [size * output // 2**64 for size, output in zip(sizes, outputs, strict=False)]
    stream = chance.Stream(seed)
    stream.drawn = drawn
    assert [stream.randrange(size) for size in sizes] == expected


def test_the_streams_of_games_bots_samples_and_branches_share_no_output():
    purposes = chance.GAME, chance.BOT, chance.SAMPLE, chance.BRANCH, chance.SERIES
    seeds = [chance.derive(*each) for each in product(range(6), purposes, range(6))]
    outputs = [chance.splitmix64(seed, n + 1) for seed in seeds for n in range(50)]
    assert len(set(outputs)) == len(outputs)


def test_a_script_walks_every_shuffle_once():
    book = rulebook(DICE)
    scripts = product(range(4), range(3), range(2))
    orders = Counter(tuple(names(book.start(script=script), "stock")) for script in scripts)
    assert orders == Counter(permutations(f"No. {rank}" for rank in range(1, 5)))


def test_a_script_carries_on_past_a_decision_and_is_recorded():
    book = rulebook(DICE)
    for outcome in range(6):
        game = answer(book.start(script=[3, 0, 1, outcome]), 0, "Roll")
        assert track(game, "die") == outcome + 1
        assert (game.opening, game.history[0].chances) == ((3, 0, 1), (outcome,))


def test_the_seed_takes_over_where_a_script_ends():
    book = rulebook(DICE)
    for seed in range(10):
        scripted, free = book.start(seed=seed, script=[0, 0]), book.start(seed=seed)
        assert scripted.opening[2:] == free.opening[2:]
        assert track(answer(scripted, 0, "Roll"), "die") == track(answer(free, 0, "Roll"), "die")


def test_a_scripted_outcome_that_cannot_happen_is_a_fault():
    with pytest.raises(PlayFault) as raised:
        rulebook(DICE).start(script=[0, 3])
    assert raised.value.code == "bad-script"


def test_looking_cloning_and_sampling_draw_nothing_from_the_game():
    book = rulebook(DICE)
    for seed in range(10):
        game = book.start(seed=seed)
        game.view(0)
        answer(game.clone(), 0, "Roll")
        answer(game.sample(0, seed), 0, "Roll")
        untouched = answer(book.start(seed=seed), 0, "Roll")
        assert answer(game, 0, "Roll").view("all") == untouched.view("all")


def test_a_seed_that_is_not_given_is_too_large_to_search():
    book = rulebook(DICE)
    seeds = {book.start().seed for _ in range(20)}
    assert len(seeds) == 20
    assert max(seeds) > 2**56
