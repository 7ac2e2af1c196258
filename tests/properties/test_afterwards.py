"""`require afterwards` says what running the body would show, for random bodies and conditions."""

import random
import re

import pytest

from tests.support.engine_games import answer, labels, rulebook, track

PHRASES = {
    "zone": ["pile", "stock", "my hand", "rival.hand", "card.zone", "other.zone"],
    "card": ["card", "other", "first(<cards> + other)", "last([card] + <zone>)"],
    "cards": ["<zone>", "(<zone> where rank > 3)", "top(<zone>, 2)", "[card, other, card]"],
    "player": ["me", "rival", "rival.next"],
    "number": ["pot", "<player>.coins", "count(<cards>)", "<card>.rank", "worth(<player>)", "2"],
    "test": [
        *("<number> > <number>", "<card> in <cards>", "<card>.owner == <player>"),
        *("<cards> forms Run", "position(<zone>, <card>) == 2", "<card> in kept"),
        *("<card>.zone == <zone>", "times(pay) > 1", "(<number> + <number>) mod 2 == 0"),
    ],
    "line": [
        *("move <card> to <zone>", "move <cards> to <zone>", "move <cards> to bottom of <zone>"),
        *("move up to 2 from <zone> to <zone>", "pot += <number>", "<player>.coins = <number>"),
        *("pay(<player>, <card>)", "kept += <cards>", "kept -= <card>", "n = <number>"),
        *("pot = n", "if <test>: <line>", "as <player>: <line>"),
    ],
}
GAME = """
pattern Run: at least 2, run rank
zone pile
zone stock
track pot = 1
track kept: list of card
track holds = no
each player
  zone hand
  track coins = 2
value worth(player)
  let held = sum(hand by rank)
  held - coins if held > 6
  pot
event pay(player, card)
  player.coins -= 1
  if player.coins > 0: move card to player.hand
setup
  create every Number in stock
  shuffle stock
  deal 2 from stock to players.hand
  move 1 from stock to pile
play
  as p1: take act or pass
action act(card from my hand + pile + stock, other from top(rival.hand))
  {requirement}
  let n = 0
  {body}
  holds = {test}
"""


def filled(phrase, chance):
    return re.sub(r"<(\w+)>", lambda hole: filled(chance.choice(PHRASES[hole[1]]), chance), phrase)


def opened(requirement, body, test):
    book = rulebook(GAME.format(requirement=requirement, body=body, test=test))
    return book.start(players=2, seed=3)


@pytest.mark.parametrize("seed", range(25))
def test_a_move_is_offered_if_the_condition_would_hold_after_it(seed):
    chance = random.Random(seed)
    body = "\n  ".join(filled("<line>", chance) for _ in range(4))
    test = filled("(<test>) != (<test>)", chance)
    free = answer(opened("", body, test), 0, "act")
    expected = []
    for card in labels(free, 0):
        game = answer(free.clone(), 0, card)
        expected += [card] if track(answer(game, 0, *labels(game, 0)), "holds") else []

    limited = opened(f"require afterwards {test}", body, test)
    offered = labels(answer(limited, 0, "act"), 0) if "act" in labels(limited, 0) else []
    assert offered == expected, f"{body}\n{test}"
