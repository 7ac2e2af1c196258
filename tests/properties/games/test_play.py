"""What holds in every game, whatever the rulebook: of cards, choices, endings and copies."""

import random
from copy import deepcopy

from interpreter.bots.seating import Bots
from tests.support.game_setups import (
    decision_of,
    fast_state,
    for_seeds,
    play,
    question,
    random_choice,
    some_moments,
    traced_state,
)
from tests.support.whole_matches import first_seed, whole_match

MAX_GAME_LENGTH = 100_000
MARATHONS = ("athanor-default",)
"""A random game of these can take a minute. Their quick presets end by the same rules."""


def position(state):
    """What the rules can read, which no build may change."""
    return (
        (state.zones, state.face, state.acts, state.owner, state.patterns),
        (state.tracks, state.marks, state.alive, state.clock, state.grants, state.spent),
        (state.seed, state.drawn, state.result),
    )


@for_seeds
def test_each_card_is_in_exactly_one_zone(table, seed):
    for game in play(table.start(seed), seed, 200):
        state = fast_state(game)
        lying = sorted((card, zone) for zone, cards in enumerate(state.zones) for card in cards)
        assert lying == list(enumerate(state.place))
        assert len(lying) == len(state.face)


@for_seeds
def test_every_offered_choice_is_accepted(table, seed):
    for game in some_moments(table.start(seed), seed, 40, 4):
        assert bool(game.decisions) != (game.result is not None)
        for decision in game.decisions:
            labels = [choice.label for choice in decision.choices]
            assert 0 < len(set(labels)) == len(labels)
            for choice in decision.choices:
                after = game.clone()
                after.choose(choice)
                assert after.result is not None or all(each.choices for each in after.decisions)
                assert after.result is not None or after.decisions


def test_games_end(table):
    """Games are played until they add up to some length, so a very long one is played once."""
    decisions, most = 0, 1_000 if table.name.startswith(MARATHONS) else MAX_GAME_LENGTH
    for seed in range(10 * table.games):
        played = whole_match(table.machine, seed, most)
        assert played.result or played.decisions == most < MAX_GAME_LENGTH, f"seed {seed} goes on"
        if (decisions := decisions + played.decisions) > 500 * table.games:
            break


@for_seeds
def test_a_replay_goes_on_identically(table, seed):
    *_, game = play(table.start(seed), seed, 15)
    replay = table.start(seed)
    for move in game.history:
        replay.choose(decision_of(replay, move.seat).find(move.key))
    assert replay.view("all") == game.view("all")
    assert_go_on_alike(game, replay, seed)


@for_seeds
def test_a_clone_goes_on_identically_and_by_itself(table, seed):
    (game,) = some_moments(table.start(seed), seed, 60, 1)
    before = deepcopy(position(fast_state(game)))
    *_, _ = play(game.clone(), seed + 1, 30)
    assert position(fast_state(game)) == before
    assert_go_on_alike(game, game.clone(), seed)


def assert_go_on_alike(game, other, seed):
    """One is played before the other starts, so that anything shared would show."""
    *_, game = play(game, seed, 50)
    *_, other = play(other, seed, 50)
    assert position(fast_state(game)) == position(fast_state(other))
    assert options(game) == options(other)


@for_seeds
def test_a_pick_can_be_undone(table, seed):
    chance = random.Random(seed)
    for game in some_moments(table.start(seed), seed, 20, 3):
        if game.result is not None:
            continue
        choice = random_choice(game, chance)
        seat = choice.decision.player
        asked, before = question(game, seat), game.clone()
        game.choose(choice)
        if (decision := decision_of(game, seat)) and decision.can_undo:
            assert position(fast_state(game)) == position(fast_state(before))
            game.undo(seat)
            assert question(game, seat) == asked


@for_seeds
def test_the_traced_build_plays_as_the_fast_one(table, seed):
    for game in play(table.start(seed), seed, 60):
        fast, traced = fast_state(game), traced_state(game)
        assert position(traced) == position(fast)
        assert (traced.frame, traced.ask) == (fast.frame, fast.ask)
        assert [branch.ask for branch in traced.branches] == [b.ask for b in fast.branches]
    assert [(fault.cause, fault.spans) for fault in traced.trace.text_faults.since()] == []


@for_seeds
def test_optimised_code_plays_as_plain_code(table, seed):
    games = table.start(seed), table.start(seed, machine=table.plain_machine)
    for optimised, plain in zip(*(play(game, seed, 200) for game in games), strict=True):
        assert position(fast_state(optimised)) == position(fast_state(plain))
        assert options(optimised) == options(plain)


def options(game):
    return [(decision.player, decision._ask[2]) for decision in game.decisions]


@for_seeds
def test_a_match_is_the_game_of_the_random_bots(table, seed):
    most, game = 200, table.start(first_seed(seed))
    bots, decisions = Bots(["random"] * len(table.seats), game.seed), 0
    while game.result is None and decisions < most:
        game.choose(bots.choose(game, game.decision))
        decisions += 1
    result = fast_state(game).result
    assert whole_match(table.machine, seed, most) == (decisions, result and result[:2], False)
