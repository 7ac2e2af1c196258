"""Ways in which other card game engines have got eliminations, triggers, piles and pots wrong."""

import pytest

import dsl
from interpreter import PlayFault, Rulebook, bundled, load
from interpreter.lab.examples.verdicts import run_examples
from tests.support.commands import cardwright, line_in, write_rules
from tests.support.engine_games import answer, rulebook, track


def test_an_eliminated_player_does_not_act():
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


def test_state_does_not_outlive_its_zone():
    game = rulebook("""
        each player
          zone field public
          zone hand private
        each card
          track wounds = 0 while in field
        display "Wounds": sum(p1.field by it.wounds)
        play
          create "No. 1" in p1.hand
          as p1: repeat: take deploy or wound or recall
        action deploy(card from me.hand): move card to me.field
        action wound(card from me.field): card.wounds += 3
        action recall(card from me.field): move card to me.hand
    """).start(seed=0)
    assert track(answer(game, 0, "deploy", "No. 1", "wound", "No. 1"), "Wounds") == 3
    assert track(answer(game, 0, "recall", "No. 1", "deploy", "No. 1"), "Wounds") == 0
    assert track(answer(game, 0, "wound", "No. 1"), "Wounds") == 3


@pytest.mark.parametrize("attacker", ["p1", "p2"])
@pytest.mark.parametrize(
    "lasting_effect",
    [
        "for each card in players.field: give card Armed while card in players.field",
        "give table Banner",
    ],
)
def test_a_trigger_is_not_lost_with_its_bearer(attacker, lasting_effect):
    game = rulebook(f"""
        cards Unit
          | name   | attack | traits |
          | Martyr | 4      | Legacy |
        each player
          zone field public active
          zone discard public
          track points = 0
          track firings = 0
        trait Armed
          change attack by 2 if card == this
        trait Banner
          change attack by 2 if card in players.field
        trait Legacy
          after destroy if card == this
            me.points += this.attack
            me.firings += 1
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
    for seat in 0, 1:
        assert (track(game, "firings", seat), track(game, "points", seat)) == (1, 6)


ECHO = """
trait Echo
  before wound if card == this
    give this Echo
    wound(this)
event wound(card): card.owner.points -= 1
play
  create "Ant" in p1.field
  give "Ant" Echo
  as p1
    repeat 2 times
      choose "Wound it?"
        "Wound": wound("Ant")
        "Spare": me.points += 1
scoring
  "Points": me.points
"""


def test_a_copied_hook_does_not_loop(tmp_path):
    """It is stopped by its depth, which is quick, and not by running out of steps."""
    path, save = write_rules(tmp_path, ECHO), tmp_path / "save.yaml"
    with pytest.raises(PlayFault) as raised:
        answer(load(path).start(seed=0), 0, "Wound")
    assert raised.value.code == "hook-loop" and "Echo" in raised.value.message
    assert {line_in(path, "before wound"), line_in(path, "wound(this)")} <= set(raised.value.lines)

    ran = cardwright("play", path, "--seats", "human", "--save", save, typed=["Spare", "Wound"])
    assert "Echo" in ran.out + ran.err and "wound(this)" in ran.out + ran.err
    assert cardwright("replay", save, "--json").json["decisions"] == 1
    assert cardwright("play", "--resume", save, typed=["Spare"]).status == 0
    assert cardwright("replay", save, "--json").json["scores"] == [2, 0]


RESHUFFLE = """
zone discard public
play
  create "Ant" in discard
  as p1
    choose "Draw?"
      "Draw": draw
      "Stay": nothing
phase draw
  if empty(stock)
    move discard without top(discard) to stock
    shuffle stock
"""


@pytest.mark.parametrize(
    "reading",
    [
        "  if any(stock): me.points = top(stock).power\n  otherwise: me.points = -1",
        "  choose card from top(stock, 1)\n  otherwise: me.points = -1\n  me.points = card.power",
    ],
)
def test_an_empty_pile_is_not_read_where_the_rulebook_says_otherwise(tmp_path, reading):
    path = write_rules(tmp_path, RESHUFFLE + reading)
    assert track(answer(load(path).start(seed=0), 0, "Draw"), "points", 0) == -1
    assert cardwright("check", path, "--deep", "--games", 20, "--keep", tmp_path).status == 0


def test_an_empty_pile_that_is_read_is_a_fault_that_a_deep_check_finds(tmp_path):
    path = write_rules(tmp_path, RESHUFFLE + "  me.points = top(stock).power")
    line, game = line_in(path, "top(stock)"), load(path).start(seed=0)
    before = game.view("all")
    with pytest.raises(PlayFault) as raised:
        answer(game, 0, "Draw")
    assert (raised.value.code, raised.value.lines[0], game.view("all")) == ("empty", line, before)

    ran = cardwright("check", path, "--deep", "--games", 20, "--keep", tmp_path, "--json")
    errors = [each for each in ran.json["diagnostics"] if each["severity"] == "error"]
    assert (ran.status, [(each["code"], each["line"]) for each in errors]) == (1, [("empty", line)])


def test_a_choice_that_has_no_effect_is_reported(tmp_path):
    lines = bundled()["crazy-eights"].read_text(encoding="utf-8").splitlines(keepends=True)
    (storing,) = (line for line in lines if line.strip() == "wanted_suit = suit")
    path = tmp_path / "crazy-eights.rules"
    path.write_text("".join(line for line in lines if line != storing), encoding="utf-8")

    assert cardwright("check", "crazy-eights", "--json").json["diagnostics"] == []
    (found,) = cardwright("check", path, "--json").json["diagnostics"]
    assert found["line"] == line_in(path, "choose suit")
    assert found["message"].startswith('The chosen value "suit" is never used')


ALL_IN = """
extends holdem

example "The Aces take three times 10, and the Kings the other twice 20"
  with players = 3, big_blind = 10
  given button = p3
  given p1.hand holds "Ace of Hearts", "Ace of Spades"
  given p2.hand holds "King of Hearts", "King of Spades"
  given p3.hand holds "Queen of Hearts", "Queen of Spades"
  given players.chips = 30
  given p1.chips = 10
  run before_the_flop
  p3 chooses raise
  p1 chooses call
  p2 chooses raise
  p3 chooses call
  expect players.stake == [10, 30, 30] and players.chips == [0, 0, 0]
  given board holds "2 of Clubs", "7 of Hearts", "9 of Spades", "Jack of Clubs", "4 of Diamonds"
  run showdown
  expect players.chips == [30, 40, 0]
"""


def test_all_in_does_not_break_the_pots():
    (result,) = run_examples(Rulebook(dsl.Source("all-in.rules", ALL_IN)))
    assert result.failure is None
