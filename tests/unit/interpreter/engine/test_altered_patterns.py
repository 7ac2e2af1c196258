"""A rank that a rule alters must play exactly as if it were printed so."""

import random

import pytest

from tests.support.small_rulebooks import labels, rulebook

COMPONENTS = """
game "Test"
players 2
kind Suit: Red, Blue
cards Tile: every suit of Suit, pip from 1 to 7, named "{{suit}} {{pip}}"
  column rank = {printed}
cards Extra: Joker
zone stock hidden
groups melds
track shift = 7
each card
  track nudge = 0
each player
  zone hand private
  track points = 0
{rule}
value level(card) = card.rank{nudge}
pattern Row: at least 3, same it.suit, run it.level, wild it is Joker
pattern Twins: at least 2, same it.rank, different it.suit, wild it is Joker, at most 1 wild
ranking three of 3 by it.level then it.pip
  wild it is Joker
  Straight: run
  Pair: groups 2
  Lone
action lay(cards from me.hand forming Row or Twins)
  move cards to new melds
action add(meld from melds, card from me.hand joining meld)
  move card to meld
play
  create every Tile in stock
  create every Tile in stock
  create [Joker, Joker] in stock
  shuffle stock
  deal 7 from stock to players.hand
  repeat 3 times: for each player
    say "{{three(me.hand)}}, {{three(me.hand) > three(rival.hand)}}, {{cards(melds).rank}}"
    say "{{leftover(me.hand forming Row or Twins by it.rank).rank}}"
    take lay or add or pass
"""
HIGH = "it.pip + 7 if it.pip <= 2 otherwise it.pip"
RULE = "change rank by shift if card.pip in [1, 2]"


@pytest.mark.parametrize("nudge", ["", " + card.nudge"], ids=["columns", "a track"])
def test_altered_ranks_play_like_printed_ones(nudge):
    printed = rulebook("", COMPONENTS.format(printed=HIGH, rule="", nudge=""))
    altered = rulebook("", COMPONENTS.format(printed="it.pip", rule=RULE, nudge=nudge))
    laid = 0
    for seed in range(25):
        games, dice = [book.start(seed=seed) for book in (printed, altered)], random.Random(seed)
        while games[0].decision:
            offered = labels(games[0].decision)
            assert labels(games[1].decision) == offered
            laid += "add" in offered
            index = dice.randrange(len(offered))
            for game in games:
                game.choose(index)
        assert games[0].view(0)["log"] == games[1].view(0)["log"]
    assert laid
