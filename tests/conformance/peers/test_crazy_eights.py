"""Crazy Eights against OpenSpiel.

OpenSpiel describes the usual penalties, which ours has. Its code, though, charges for a number
card by the card's index in its deck. A house rule does the same here, so scores compare exactly.
"""

from random import Random

import pyspiel

from tests.conformance.peers import spiel
from tests.support.peer_lockstep import (
    DECK,
    GAMES,
    SUITS,
    card_name,
    follow,
    house_rules,
    stack,
)

PENALTIES_BY_INDEX = """
extends crazy_eights
value penalty(card)
  50 if card.rank == 8
  10 if card.rank > 10
  4 * (card.rank - 2) + position(every Suit, card.suit) + 1
"""
MOVES = [card_name(figure, suit) for figure in "23456789TJQKA" for suit in SUITS]
MOVES += ["draw", "pass turn", *SUITS.values()]


def script_for(chance, players):
    dealer, cards = chance[0] - len(DECK), [MOVES[card] for card in chance[1:]]
    count = players * (7 if players == 2 else 5)
    hands, later = cards[:count], cards[count:]
    first = (dealer + 1) % players
    by_seat = [
        hands[row + (seat - first) % players]
        for row in range(0, count, players)
        for seat in range(players)
    ]
    stock, script = DECK.copy(), []
    while later[0].startswith("8"):  # It goes back, and the stock is shuffled again.
        script += stack(stock, [*by_seat, later.pop(0)])
        stock, by_seat = [card for card in stock if card not in by_seat], []
    return [*script, *stack(stock, by_seat + later), first]


def test_moves_and_penalties_agree():
    ours = house_rules(PENALTIES_BY_INDEX)
    for seed in range(GAMES):
        rng = Random(seed)
        players, limit = rng.randint(2, 5), rng.choice((5, 5, 1))
        peer = pyspiel.load_game("crazy_eights", {"players": players, "max_draw_cards": limit})
        played = spiel.play(peer, rng, lambda _, action: MOVES[action])
        script = script_for(played.chance, players)
        game = ours.start(players, options={"draw_limit": limit}, seed=seed, script=script)
        assert [-points for points in follow(game, played.steps).scores] == played.returns, seed
