"""Goofspiel against OpenSpiel, for any number of players and each order of the prizes."""

from random import Random

import pyspiel

from interpreter import load
from tests.conformance.peers import spiel
from tests.support.peer_lockstep import GAMES, Step, follow, stack

ORDERS = {"shuffled": "random", "rising": "ascending", "falling": "descending"}


def test_moves_and_points_agree():
    ours = load("goofspiel")
    for seed in range(GAMES):
        rng = Random(seed)
        players, order = rng.choice((2, 2, 3, 6)), rng.choice(("shuffled", *ORDERS))
        settings = {"players": players, "points_order": ORDERS[order]}
        peer = pyspiel.load_game("goofspiel", settings | {"returns_type": "total_points"})
        played = spiel.play(peer, rng, lambda _, action: f"Bid {action + 1}")

        # The peer plays everyone's last card for them.
        last_round = [
            Step(seat, legal - {move}, *(legal - {move}))
            for seat, legal, move in played.steps[-players:]
        ]
        script = stack(list(range(13)), played.chance)
        game = ours.start(players, options={"prize_order": order}, seed=seed, script=script)
        assert list(follow(game, played.steps + last_round).scores) == played.returns, seed
