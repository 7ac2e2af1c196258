"""Kuhn and Leduc poker against OpenSpiel: seeded games, and a walk of the whole game."""

import json
from itertools import permutations
from random import Random

import pyspiel
import pytest

from interpreter import load
from tests.conformance.peers import spiel
from tests.support.peer_lockstep import GAMES, follow, stack
from tests.support.small_pokers import KUHN_DECK, LEDUC_DECK, kuhn_move, leduc_move


@pytest.mark.parametrize(
    ("name", "deck", "move"),
    [("kuhn-poker", KUHN_DECK, kuhn_move), ("leduc-poker", LEDUC_DECK, leduc_move)],
)
def test_moves_and_winnings_agree(name, deck, move):
    ours, peer = load(name), pyspiel.load_game(name.replace("-", "_"))
    for seed in range(GAMES):
        played = spiel.play(peer, Random(seed), move)
        result = follow(
            ours.start(seed=seed, script=stack(list(deck), played.chance)), played.steps
        )
        assert list(result.scores) == played.returns, seed


def information_states(game):
    if game.decision:
        yield json.dumps(game.view(game.decision.player))
        for choice in game.decision.choices:
            after = game.clone()
            after.choose(choice.index)
            yield from information_states(after)


def peer_information_states(state):
    if state.current_player() >= 0:
        yield state.information_state_string()
    for action in state.legal_actions():
        yield from peer_information_states(state.child(action))


@pytest.mark.parametrize(
    ("name", "deck", "dealt", "count"),
    [("kuhn-poker", KUHN_DECK, 2, 12), ("leduc-poker", LEDUC_DECK, 3, 936)],
)
def test_our_views_tell_apart_as_many_information_states(name, deck, dealt, count):
    """A view that leaked would make more, and one that forgot would make fewer."""
    ours, peer = load(name), pyspiel.load_game(name.replace("-", "_"))
    views = {
        view
        for cards in permutations(deck, dealt)
        for view in information_states(ours.start(script=stack(list(deck), cards)))
    }
    assert len(views) == len(set(peer_information_states(peer.new_initial_state()))) == count
