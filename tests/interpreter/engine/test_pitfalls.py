"""Faults that other card game engines have had, in eliminations, zones and triggers."""

import json

import pytest

from interpreter import RefusedChoice
from tests.interpreter.engine.games import answer, decision, names, rulebook, track


def test_nothing_that_a_seat_is_given_holds_the_seed_or_a_rivals_secret():
    seed = 987654321987
    game = rulebook("""
        zone stock hidden quiet
        zone pile public
        each player
          zone hand private
          track bid = 0 from 0 to 9000 private
        play
          create every Number in stock
          shuffle stock
          deal 2 from stock to players.hand
          as p1
            choose secretly amount from [4321, 8765]
            me.bid = amount
          for each player
            choose card from me.hand
            move card to pile
    """).start(seed=seed)
    played, unplayed = names(game, "p1.hand")
    answer(game, 0, "8765", played)
    with pytest.raises(RefusedChoice) as refused:
        game.undo(1)
    asked = decision(game, 1)
    given = json.dumps([game.view(1), game.view(None), repr([game, asked, asked.choices, refused])])
    assert played in given
    for secret in str(seed), "8765", unplayed:
        assert secret not in given


def test_an_eliminated_player_does_nothing_more():
    game = rulebook("""
        cards Unit
          | name    | attack | traits       |
          | Witch   | 1      | Hex, Pestering |
          | Soldier | 5      |              |
        each player
          zone field public active
          track bonus = 0 until end of turn
        display "Attack": top(p2.field).attack
        trait Hex
          change attack by -2 if card.owner != me
        trait Pestering
          after turn, may
            me.bonus += 1
        trait Inspired
          change attack by 10 if card == this
        play
          create "Witch" in p1.field
          create "Soldier" in p2.field
          turns from p1
            turn
        phase turn
          choose "Your move."
            "Resign"
              me.bonus = 7
              give top(p2.field) Inspired until end of turn
              eliminate me
              choose last_words from 1 to 3
              me.bonus = last_words
            "Wait": nothing
    """).start(players=3, seed=0)
    assert track(game, "Attack") == 3
    answer(game, 0, "Resign")
    assert (track(game, "Attack"), track(game, "bonus", 0)) == (5, 0)
    asked = []
    for _ in range(4):
        asked.append(game.decision.player)
        answer(game, asked[-1], "Wait")
    assert asked == [1, 2, 1, 2]


def test_wounds_do_not_outlive_the_zone():
    game = rulebook("""
        zone field public
        zone hand public
        each card
          track wounds = 0 while in field
        track before_leaving = 0
        track on_return = 9
        play
          create "No. 1" in field
          top(field).wounds += 3
          before_leaving = top(field).wounds
          move field to hand
          move hand to field
          on_return = top(field).wounds
    """).start(seed=0)
    assert (track(game, "before leaving"), track(game, "on return")) == (3, 0)


@pytest.mark.parametrize("attacker", ["p1", "p2"])
@pytest.mark.parametrize(
    "lasting_effect",
    [
        "for each card in players.field: give card Armed while card in players.field",
        "give table Banner",
    ],
)
def test_two_cards_that_fall_together_both_score_what_they_had_in_play(attacker, lasting_effect):
    game = rulebook(f"""
        cards Unit
          | name   | attack | traits |
          | Martyr | 4      | Legacy |
        each player
          zone field public active
          zone discard public
          track points = 0
        trait Armed
          change attack by 2 if card == this
        trait Banner
          change attack by 2 if card in players.field
        trait Legacy
          after destroy if card == this
            me.points += this.attack
        event destroy(card)
          move card to card.owner.discard
        event combat(attacker: card, defender: card)
          destroy(defender)
          destroy(attacker)
        play
          for each player: create "Martyr" in me.field
          {lasting_effect}
          as {attacker}: combat(top(me.field), top(rival.field))
    """).start(seed=0)
    assert [track(game, "points", seat) for seat in (0, 1)] == [6, 6]
