"""A branch of a `together` never takes a card from another in silence."""

import pytest

from interpreter import PlayFault
from tests.support.engine_games import answer, line_of, names, rulebook

MARKET = """
zone market
zone box
each player
  zone hand
setup: create every Number in market
play
  together for each player
    {branch}
{rest}
"""
PICK = "choose card from market\n    "
TAKE = "move card to me.hand"

WAYS = {
    "a move": (PICK + TAKE, ""),
    "a list": (PICK + "move [card] to me.hand", ""),
    "a phase": (PICK + "get(card)", f"phase get(card): {TAKE}"),
    "an event": (PICK + "get(card)", f"event get(card): {TAKE}"),
    "an action": ("take get", f"action get(card from market): {TAKE}"),
    "a hooked action": ("take get", f"action get(card from market): {TAKE}\nbefore get: nothing"),
    "an after hook": ("take get", f"action get(card from market)\nafter get: {TAKE}"),
    "a track": (
        PICK + "me.wish = card\n    get",
        "each player\n  track wish: card = none\nevent get: move me.wish to me.hand",
    ),
    "a hooked move": (PICK + TAKE, "after move: nothing"),
    "the top card": (f"let card = top(market)\n    choose other from market\n    {TAKE}", ""),
}


def market(branch, rest=""):
    return rulebook(MARKET.format(branch=branch, rest=rest)).start(seed=1)


@pytest.mark.parametrize("way", WAYS)
def test_taking_a_card_from_an_earlier_branch_is_a_fault(way):
    game = answer(market(*WAYS[way]), 0, "No. 1")
    with pytest.raises(PlayFault) as raised:
        answer(game, 1, "No. 1")
    assert raised.value.code == "same-card"
    assert len(names(game, "market")) == 6 and game.decision.player == 1


@pytest.mark.parametrize("way", sorted(set(WAYS) - {"the top card"}))
def test_different_cards_are_no_fault(way):
    game = answer(answer(market(*WAYS[way]), 0, "No. 1"), 1, "No. 2")
    assert (names(game, "p1.hand"), names(game, "p2.hand")) == (["No. 1"], ["No. 2"])


def test_the_fault_names_the_move():
    game = answer(market(*WAYS["a move"]), 1, "No. 3")
    with pytest.raises(PlayFault) as raised:
        answer(game, 0, "No. 3")
    assert raised.value.lines[0] == line_of(game.rulebook, TAKE)


@pytest.mark.parametrize(
    ("branch", "rest", "zone"),
    [
        (PICK + "move card to box", "", "box"),
        (PICK + "get(card)", f"event get(card)\n  if card in market: {TAKE}", "p1.hand"),
    ],
    ids=["both send it to one zone", "the event looks first"],
)
def test_one_card_may_be_chosen_twice_if_nobody_loses_it(branch, rest, zone):
    game = answer(answer(market(branch, rest), 0, "No. 1"), 1, "No. 1")
    assert names(game, zone) == ["No. 1"] and game.result is not None


def test_a_branch_may_move_its_own_card_twice():
    game = market(PICK + "move card to box\n    " + TAKE)
    assert names(answer(answer(game, 0, "No. 1"), 1, "No. 2"), "p2.hand") == ["No. 2"]
