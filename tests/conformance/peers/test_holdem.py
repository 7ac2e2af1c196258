"""Hold'em against PokerKit: every bet, showdown and pot, with short and unequal stacks."""

from random import Random

from pokerkit import Automation, FixedLimitTexasHoldem

from tests.support.peer_lockstep import (
    DECK,
    FIGURES,
    GAMES,
    Step,
    card_name,
    follow,
    house_rules,
    stack,
    tastes,
)

UNEQUAL_STACKS = """
extends holdem
before play
  for each player: me.chips = random(1 to 60)
scoring
  "Chips": me.chips
"""
BY_HAND = {Automation.HOLE_DEALING, Automation.CARD_BURNING, Automation.BOARD_DEALING}
AUTOMATIONS = tuple(each for each in Automation if each not in BY_HAND)


def legal_moves(state):
    owes = state.checking_or_calling_amount > 0
    moves = {"call" if owes else "check": state.check_or_call}
    if state.can_fold():
        moves["fold"] = state.fold
    if state.can_complete_bet_or_raise_to():
        moves["raise" if owes else "bet"] = state.complete_bet_or_raise_to
    return moves


def play_in_pokerkit(stacks, cards, rng):
    state = FixedLimitTexasHoldem.create_state(
        AUTOMATIONS, True, 0, (1, 2), 2, 4, stacks, len(stacks)
    )
    stock, steps, taste = iter(cards), [], tastes(rng)
    taste["fold"] = 1
    for seat in [*range(len(stacks))] * 2:
        state.deal_hole(next(stock), seat)
    while state.status:
        if state.can_burn_card():
            state.burn_card(next(stock))
        elif state.can_deal_board():
            state.deal_board(next(stock))
        else:
            moves = legal_moves(state)
            [move] = rng.choices(list(moves), [taste[move] for move in moves])
            # The peer may ask for a check when no rival has chips left to bet.
            if moves.keys() != {"check"}:
                steps.append(Step(state.actor_index, frozenset(moves), move))
            moves[move]()
    return steps, state.stacks


def test_moves_and_pots_agree():
    ours = house_rules(UNEQUAL_STACKS)
    for seed in range(GAMES):
        rng = Random(seed)
        deepest = rng.choice((6, 20, 60))
        stacks = [rng.randint(1, deepest) for _ in range(rng.choice((2, 3, 4, 6, 9)))]
        # Half the games are dealt from few ranks, for split pots and rare hands.
        figures = rng.sample(list(FIGURES), rng.choice((7, 13)))
        cards = [figure + suit for figure in figures for suit in "cdhs"]
        rng.shuffle(cards)
        steps, chips = play_in_pokerkit(stacks, cards, rng)

        shuffle = stack(DECK.copy(), (card_name(*card) for card in cards))
        game = ours.start(
            len(stacks), seed=seed, script=[*(chips - 1 for chips in stacks), *shuffle]
        )
        assert list(follow(game, steps).scores) == chips, seed
