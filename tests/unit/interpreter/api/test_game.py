import copy
import pickle
import random

import pytest
from attrs import astuple

from interpreter import PlayFault, RefusedChoice
from interpreter.engine.machine import Machine
from tests.support.small_rulebooks import labels, line_of, names, play, rulebook, start

TURNS = """
setup
  for each player
    create every Beast in me.hand
play
  for each player
    take lay or swap or pass "Your move."
  end "Everyone has played."
action lay(card from me.hand)
  require card.power < 4 "{card} is too strong."
  move card to me.field
  me.points += card.power
action swap(card from me.field)
  move card to me.hand
scoring
  "Points": me.points
  "Bonus": 5 if me.points == 3
  "Never": 1 if me.points > 99
  then "Cards": count(me.hand)
"""

BIDS = """
play
  repeat 2 times
    together for each player
      choose bid from 0 to 2
      me.points += 6 / bid
scoring
  "Points": me.points
"""

SHUFFLED = """
setup
  create every Beast in stock
  shuffle stock
  deal 2 from stock to [p1.hand]
play
  for each player
    choose guess from 1 to 2
    me.points += guess + random(1 to 1000)
"""


def everything(game):
    return game.view("all"), game.history, [labels(each) for each in game.decisions]


def test_a_game_is_played_to_its_result():
    game = play(start(TURNS), "lay", "Cat", "lay", "Bee")
    assert (game.decision, game.decisions) == (None, ())
    assert (game.result.winners, game.result.scores) == ((0,), (8, 2))
    assert game.result.reason == "Everyone has played."
    assert game.result.sheet == (
        ("Points", (3, 2), False),
        ("Bonus", (5, None), False),
        ("Cards", (3, 3), True),
    )
    with pytest.raises(RefusedChoice, match="over"):
        game.choose(0)


def test_choices_behave_as_a_sequence():
    decision = play(start(TURNS), "lay").decision
    choices = decision.choices
    assert [each.key for each in choices] == ["p1.hand[1]", "p1.hand[2]", "p1.hand[3]"]
    assert (choices[-1].label, choices[-1].card, choices[-1].zone) == ("Cat", "p1.hand[3]", None)
    assert choices[1:] == [decision.find("Bee"), decision.find("p1.hand[3]")]
    assert choices.index(decision.find("Bee")) == 1
    with pytest.raises(IndexError):
        choices[3]


def test_a_refused_move_gives_the_rules_own_reason():
    decision = play(start(TURNS), "lay").decision
    [refusal] = decision.refusals
    assert (refusal.label, refusal.key) == ("Dog", "p1.hand[4]")
    for wanted in ("Dog", "p1.hand[4]"):
        with pytest.raises(RefusedChoice, match=r"^Dog is too strong\.$"):
            decision.find(wanted)
    with pytest.raises(RefusedChoice, match='"Eel" is not on offer'):
        decision.find("Eel")


@pytest.mark.parametrize("choice", [-1, 2, 10**30, 0.0, "0", None, True])
def test_what_is_not_a_choice_is_refused_and_changes_nothing(choice):
    game = start(TURNS)
    before = everything(game)
    with pytest.raises(RefusedChoice):
        game.choose(choice, clock=5)
    assert everything(game) == before


@pytest.mark.parametrize("clock", [-1, 1.5, 2**31, "3"])
def test_a_bad_clock_is_refused(clock):
    with pytest.raises(RefusedChoice, match="clock"):
        start(TURNS).choose(0, clock=clock)


def test_a_choice_is_good_once_and_only_in_its_own_game_or_a_clone():
    loaded = rulebook(TURNS)
    game = loaded.start(seed=1)
    choice, twin = game.decision.find("pass"), game.clone()
    game.choose(choice)
    twin.choose(choice)
    assert everything(twin) == everything(game)
    for other in (game, loaded.start(seed=1)):
        with pytest.raises(RefusedChoice, match="not open"):
            other.choose(choice)


def test_a_decision_reads_the_same_after_play_has_moved_on():
    game = start(TURNS)
    game.choose(0)
    decision = game.decision
    play(game, "Ant", "pass")
    assert labels(decision) == ["Ant", "Bee", "Cat"]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1), (1, 2, 0)])
def test_simultaneous_choices_count_in_any_order_and_only_once(order):
    game = start(BIDS, players=3)
    choices = [decision.find(bid) for decision, bid in zip(game.decisions, "121", strict=True)]
    for seat in order:
        game = game.clone()
        game.choose(choices[seat])
        with pytest.raises(RefusedChoice):
            game.choose(choices[seat])
    assert [track["value"] for track in game.view(None)["tracks"]] == [6, 3, 6]


def test_a_fault_names_its_line_and_leaves_every_decision_open():
    game = start(BIDS)
    first, second = game.decisions
    game.choose(first.find("1"))
    before = everything(game)
    with pytest.raises(PlayFault) as raised:
        game.choose(second.find("0"))
    assert raised.value.code == "division"
    assert raised.value.lines[0] == line_of(game.rulebook, "6 / bid")
    assert everything(game) == before
    game.choose(second.find("2"))
    assert [track["value"] for track in game.view(None)["tracks"]] == [6, 3]
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_only_a_half_made_pick_can_be_undone():
    game = start(TURNS)
    offered = labels(game.decision)
    assert not game.decision.can_undo
    play(game, "lay")
    with pytest.raises(RefusedChoice, match="Player 2 has no half-made pick"):
        game.undo(1)
    game.undo(0)
    assert labels(game.decision) == offered
    assert [move.key for move in game.history] == ["lay", None]


def test_the_history_has_each_moves_key_label_clock_and_chance():
    game = start(SHUFFLED)
    game.choose(1, clock=7)
    [(seat, key, label, clock, [drawn])] = map(astuple, game.history)
    assert (seat, key, label, clock) == (0, "2", "2", 7)
    assert game.view(None)["tracks"][0]["value"] == 2 + drawn + 1
    assert (game.view(None)["clock"], game.moves(1)) == (7, ())


@pytest.mark.parametrize("duplicate", [lambda game: game.clone(), copy.copy, copy.deepcopy])
def test_a_copy_plays_on_by_itself_with_the_same_chance(duplicate):
    game = start(SHUFFLED)
    before, twin = everything(game), duplicate(game)
    play(twin, "1", "2")
    assert everything(game) == before
    assert everything(play(game, "1", "2")) == everything(twin)


def test_a_sample_keeps_what_its_seat_knows_and_nothing_else_of_the_true_game():
    game = play(start(SHUFFLED), "1")
    samples = [game.sample(1, seed) for seed in range(12)]
    assert all(each.view(1) == game.view(1) for each in samples)
    assert len({tuple(names(each.view("all"), "p1.hand")) for each in samples}) > 1
    assert {(s.seed, s.history, s.opening, s.is_sample) for s in samples} == {(None, (), (), True)}


def test_a_seat_that_is_not_there_is_refused():
    game = start(TURNS)
    for ask in (game.view, game.undo, lambda seat: game.sample(seat, 1)):
        for seat in (2, -1, "p1"):
            with pytest.raises(ValueError, match="no seat"):
                ask(seat)


def test_names_stand_for_the_seats():
    game = play(start(TURNS, names=["Ada"]), "pass")
    assert (game.names, game.view(1)["log"][-1]) == (("Ada", "Player 2"), "Ada passes.")
    game.names = ["Eve", "Bo"]
    assert game.view(1)["log"][-1] == "Eve passes."


def test_play_by_index_never_needs_the_traced_build(monkeypatch):
    monkeypatch.setattr(Machine, "traced", property(lambda _: pytest.fail("It was traced.")))
    game, chance = start(TURNS), random.Random(1)
    while game.result is None:
        game.choose(chance.randrange(len(game.decision.choices)))
    assert game.result.sheet[0].label == "Points"
