"""Self-play tells a hand that is played out from moves that can be repeated or left unmade."""

import pytest

import dsl
from interpreter import Rulebook
from interpreter.engine.backends import Backend
from interpreter.kernel.bots import self_play, trick_learning, tricks

RULES = """
game "Orders"
players 2
use standard_deck
zone stock hidden
zone pile public
each player
  zone hand private
play
  create every Card in stock
  shuffle stock
  deal 5 from stock to players.hand
  repeat {turns} times: for each player
    choose card from my hand
    move card to {to}
"""


@pytest.mark.parametrize(
    ("turns", "to", "is_ordering"), [(5, "pile", True), (4, "pile", False), (30, "my hand", False)]
)
def test_a_site_is_an_ordering_if_each_move_is_made_once(turns, to, is_ordering, monkeypatch):
    monkeypatch.setattr(self_play, "MAX_GAMES", 1)
    monkeypatch.setattr(trick_learning, "MAX_GAMES", 1)
    book = Rulebook(dsl.Source("orders.rules", RULES.format(turns=turns, to=to)))
    priors = book.machine(book.outline.settle()).kernel.priors(Backend.PYTHON)
    assert any(priors.orderings) is is_ordering


TRICKS = """
game "Tricks"
players 2
use standard_deck
use trick_taking
zone stock hidden
play
  create every Card where suit == Clubs in stock
  shuffle stock
  deal 4 from stock to players.hand
  leader = p1
  repeat 4 times: play_trick
scoring {aim}
  "Tricks": my tricks
"""


@pytest.mark.parametrize(("aim", "wants_tricks"), [("", True), ("lowest wins", False)])
def test_a_playout_takes_a_trick_if_tricks_score_and_ducks_if_they_cost(
    aim, wants_tricks, monkeypatch
):
    monkeypatch.setattr(self_play, "MAX_GAMES", 1)
    monkeypatch.setattr(trick_learning, "MAX_GAMES", 300)
    book = Rulebook(dsl.Source("tricks.rules", TRICKS.format(aim=aim)))
    odds = book.machine(book.outline.settle()).kernel.priors(Backend.PYTHON).odds
    takes, ducks = (sum(odds[52 * stance :][:13]) for stance in (tricks.TAKES, tricks.UNDER))
    assert takes > 3 * ducks if wants_tricks else ducks > 3 * takes
