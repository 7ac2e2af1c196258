"""Gin Rummy against OpenSpiel. Random players hardly ever knock, so most games are steered."""

from functools import partial
from random import Random

import pyspiel

from interpreter import load
from tests.conformance.peers import spiel
from tests.support.peer_lockstep import DECK, GAMES, SUITS, card_name, follow, stack

CARDS = [card_name(figure, suit) for suit in "scdh" for figure in "A23456789TJQK"]
TAKE_UPCARD, DRAW, PASS, KNOCK, FIRST_MELD = range(52, 57)
WORDS = {TAKE_UPCARD: "Take upcard", DRAW: "Draw from stock", PASS: "Pass", KNOCK: "Knock"}
Phase = pyspiel.gin_rummy.Phase
PEER = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)


def meld_name(cards):
    return " + ".join(sorted(cards))


def peer_move(state, action):
    if action >= FIRST_MELD:
        return meld_name(CARDS[card] for card in PEER.int_to_meld[action - FIRST_MELD])
    return WORDS.get(action) or CARDS[action]


def our_move(labels):
    if labels[0] == "lay meld":
        return meld_name(label for label in labels if label in CARDS)
    return "Pass" if labels[-1] in ("finish", "move on") else labels[-1]


def runs_first(labels):
    """A card that fits both a set and a run is laid off on the run by the peer. Ours asks."""
    return sum(suit in " ".join(labels) for suit in SUITS.values())


def sensible(rng, knock_at, state):
    """The moves that lower the deadwood, with a knock once it is down to `knock_at`."""
    legal, hand = state.legal_actions(), state.hands()[state.current_player()]
    if KNOCK in legal and (state.current_phase() == Phase.WALL or deadwood(hand) <= knock_at):
        return [KNOCK]
    if TAKE_UPCARD in legal:
        upcard = state.upcard()
        helps = any(upcard in meld for meld in PEER.best_meld_group([*hand, upcard]))
        return [move for move in legal if (move == TAKE_UPCARD) == helps]
    if state.current_phase() == Phase.DISCARD:
        return [min(hand, key=lambda card: deadwood(set(hand) - {card}))]
    return [move for move in legal if move != PASS] if rng.random() < 0.9 else legal


def deadwood(cards):
    return PEER.min_deadwood(list(cards))


def test_moves_and_points_agree():
    ours, peer = load("gin-rummy"), pyspiel.load_game("gin_rummy")
    for seed in range(GAMES):
        rng = Random(seed)
        prefer = partial(sensible, rng, rng.choice((10, 10, 5, 0, -1))) if seed % 4 else None
        played = spiel.play(peer, rng, peer_move, prefer)

        # The peer deals one hand and then the other, and asks for the draw that two passes force.
        first, second, later = played.chance[:10], played.chance[10:20], played.chance[20:]
        dealt = [card for pair in zip(first, second, strict=True) for card in pair] + later
        steps = [step for step in played.steps if step.legal != {WORDS[DRAW]}]
        game = ours.start(seed=seed, script=stack(DECK.copy(), (CARDS[card] for card in dealt)))
        mine, theirs = follow(game, steps, our_move, runs_first).scores
        assert [mine - theirs, theirs - mine] == played.returns, seed
