"""Translates the cards and moves of OpenSpiel's Kuhn and Leduc poker to those of the rulebooks."""


def kuhn_move(state, action):
    facing_a_bet = 1 in state.history()[2:]
    return (("check", "bet"), ("fold", "call"))[facing_a_bet][action]


def leduc_move(state, action):
    facing_a_bet = 0 in state.legal_actions()
    return ((None, "check", "bet"), ("fold", "call", "raise"))[facing_a_bet][action]


# The peer's number for each of our cards, in the order in which they are made.
KUHN_DECK = (0, 1, 2)
LEDUC_DECK = (0, 2, 4, 1, 3, 5)
