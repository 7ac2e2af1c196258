"""Patterns and rankings give the same games in a module as in CPython."""

import pytest

import interpreter
from interpreter.engine.backends import Backend
from interpreter.kernel.batches import FAULTED, Request
from interpreter.kernel.entries import Entries
from interpreter.lab.matches import Match
from interpreter.lab.series import Series
from interpreter.wasm.errors import Aborted
from tests.support.small_rulebooks import rulebook

HEAD = """
game "Test"
players 2
kind Suit: Red, Blue, Green
cards Tile: every suit of Suit, pip from 1 to {pips}, named "{{suit}} {{pip}}"
cards Extra: Joker
zone stock hidden
groups melds
track shift = 0
each card
  track nudge = 0
each player
  zone hand private
  track points = 0
scoring
  "Points": me.points
"""
MELDING = """
value level(card) = {level}
pattern Row: at least 3, same it.suit, run it.level or it.pip - 7, wild {wild}
pattern Twins: at least 2, same it.level, different it.suit, wild {wild}, at most 1 wild
ranking three of 3 by it.level then it.pip
  wild {wild}
  Rainbow: run, different it.suit
  Straight: run
  Pair: groups 2
  Lone
action lay(cards from me.hand forming Row or Twins)
  move cards to new melds
  me.points += 1000 * first(cards).level
action add(meld from melds, card from me.hand joining meld)
  move card to meld
  me.points += first(meld).level
play
  create every Tile in stock
  create [Joker, Joker, Joker] in stock
  shuffle stock
  deal 9 from stock to players.hand
  repeat 4 times: for each player
    shift += 1
    first(stock).nudge += 1
    if three(me.hand) > three(rival.hand): me.points += 100
    if three(me.hand) >= Straight: me.points += 10
    me.points += count(leftover(me.hand forming Row or Twins))
    take lay or add or pass
"""


def kernel_of(book):
    return book.machine(book.outline.settle()).kernel


def same_games(book, seeds):
    """The instance is called directly, since `Kernel.call` would fall back on CPython."""
    kernel, request = kernel_of(book), Request(0, 0, seeds, 150)
    games = kernel.call(Backend.PYTHON, Entries.play_batch, request)
    in_module = kernel.instance(Entries).call(Entries.play_batch, request)
    for column in "decisions", "verdicts", "winners", "scores", "measures":
        assert getattr(in_module, column) == getattr(games, column)
    assert FAULTED not in games.verdicts
    return games


@pytest.mark.parametrize("name", ["gin-rummy", "holdem", "president"])
def test_a_bundled_game_plays_alike(name):
    assert any(same_games(interpreter.load(name), 4).decisions)


@pytest.mark.parametrize(
    ("level", "wild"),
    [
        ("card.pip", "it is Joker"),
        ("card.pip + card.nudge + (shift if card.pip == 1 otherwise 0)", "it is Joker"),
        ("card.pip", "it.pip == shift"),
    ],
    ids=["fixed", "ranks that vary", "wild cards that vary"],
)
def test_melds_and_hands_with_wild_cards_play_alike(level, wild):
    book = rulebook("", HEAD.format(pips=7) + MELDING.format(level=level, wild=wild))
    games = same_games(book, 12)
    assert sum(max(scores) > 1000 for scores in zip(*games.scores, strict=True)) > 3


def test_a_hand_may_have_more_cards_and_keys_than_a_word_has_bits():
    rules = """
pattern Trio: exactly 3, same it.pip, different it.suit
pattern Long: at least 70, different it.pip
play
  create every Tile in stock
  let cards = sorted((stock where it.pip > 40 or it.suit == Red) by it.pip)
  first(players).points = count(leftover(cards forming Trio))
  if (stock where it.suit == Red) forms Long: last(players).points += 1
  if (stock where it.suit == Red or it.pip == 70) forms Long: last(players).points += 10
"""
    games = same_games(rulebook("", HEAD.format(pips=70) + rules), 1)
    assert games.scores == [[40], [1]]


def test_a_hand_too_long_for_a_word_is_compared_in_cpython():
    rules = """
ranking most of 20 by it.pip
  Any
play
  create every Tile in stock
  if most(stock where it.pip != 24) < most(stock): first(players).points = 1
"""
    kernel = kernel_of(rulebook("", HEAD.format(pips=30) + rules))
    with pytest.raises(Aborted):
        kernel.instance(Entries).call(Entries.play_batch, Request(0, 0, 1, 150))
    assert kernel.call(Backend.WASM, Entries.play_batch, Request(0, 0, 1, 150)).scores == [[1], [0]]


def test_a_ranking_of_too_many_cards_is_refused_only_when_it_is_used():
    rules = """
ranking small of 2 by it.pip
  Low
ranking vast of 129 by it.pip
  Any
play
  create every Tile in stock
  if small(stock) >= Low
    as first(players): choose card from stock
  if vast(stock) >= Any: shift = 1
"""
    game = rulebook("", HEAD.format(pips=3) + rules).start(seed=1)
    with pytest.raises(interpreter.PlayFault, match='The ranking "vast"'):
        game.choose(0)


def test_subsets_groups_and_measures_with_an_if_play_alike():
    rules = """
pattern Stairs: at least 2 groups of 2, run pip, wild it is Joker
pattern Row: at least 2, run pip
action lay(cards from my hand forming Stairs or Row)
  my points += 1000 if cards.pattern == Stairs otherwise 100
  move cards to new melds
measure "Lead": my points - rival.points if my points > rival.points
play
  create every Tile + Joker in stock
  shuffle stock
  deal 9 from stock to players.hand
  for each player
    my points += count(subsets(my hand) where it forms Row) + count(subsets(my hand, 2))
    my points += max(grouped(my hand by suit) by count(it))
    take lay or pass
"""
    book = rulebook("", HEAD.format(pips=7) + rules)
    assert max(map(max, same_games(book, 12).scores)) > 1000
    for backend in Backend:
        played = Series(Match(book, book.outline.settle(), backend=backend), 1).play(range(12))
        gaps = [first - second for first, second in zip(*played.scores, strict=True)]
        assert list(played.measures[0].values) == [gap if gap > 0 else None for gap in gaps]


@pytest.mark.parametrize("listed", ["subsets(stock)", "subsets(stock) where it forms Row"])
def test_too_many_subsets_are_a_fault_before_any_is_made(listed):
    rules = f"""
pattern Row: at least 2, run pip
play
  create every Tile in stock
  shift = count({listed})
"""
    with pytest.raises(interpreter.PlayFault, match="100,000"):
        rulebook("", HEAD.format(pips=70) + rules).start()
