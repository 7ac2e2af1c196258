"""A sample is a game that its seat cannot tell from the true one, and that can be played out."""

from collections import Counter

from tests.support.game_setups import (
    by_place,
    fast_state,
    for_seeds,
    play,
    question,
    some_moments,
    traced_state,
)
from tests.support.whole_matches import whole_match

SHORT_GAME = 300
"""A sample of a game that lasts more decisions than this is played only so far."""


def a_seat(table, game, seed):
    """Half of the time, one that is being asked."""
    return game.decision.player if game.decision and seed % 2 else seed // 2 % len(table.seats)


@for_seeds
def test_a_sample_keeps_the_seats_own_view_and_decision(table, seed):
    for count, game in enumerate(some_moments(table.start(seed), seed, 40, 2)):
        seat, before = a_seat(table, game, seed + count), by_place(game)
        sample = game.sample(seat, seed)
        assert sample.view(seat) == game.view(seat)
        assert question(sample, seat) == question(game, seat)
        assert Counter(fast_state(sample).face) == Counter(fast_state(game).face)
        assert by_place(game) == before


@for_seeds
def test_a_sample_plays_to_the_end_and_can_be_sampled_in_turn(table, seed):
    (game,) = some_moments(table.start(seed), seed, 40, 1)
    *_, sample = play(game.sample(a_seat(table, game, seed), seed), seed, 5)
    seat = a_seat(table, sample, seed + 3)
    inner = sample.sample(seat, seed)
    assert question(inner, seat) == question(sample, seat)
    is_short = whole_match(table.machine, seed, SHORT_GAME).result is not None
    for copy in sample, inner:
        *_, copy = play(copy, seed, 100 * SHORT_GAME if is_short else SHORT_GAME)
        assert copy.result is not None or not is_short


@for_seeds
def test_samples_vary_with_their_seed_alone(table, seed):
    game = table.start(seed)
    seat = a_seat(table, game, seed)
    first, again, *others = (by_place(game.sample(seat, number)) for number in (1, 1, 2, 3))
    assert first == again
    assert all(other["chance"] != first["chance"] for other in others)
    state = traced_state(game)
    unseen = {f for f, seen in zip(state.face, state.trace.knowledge.seen, strict=True) if not seen}
    if len(unseen) > 5:
        assert any(other["zones"] != first["zones"] for other in others)
