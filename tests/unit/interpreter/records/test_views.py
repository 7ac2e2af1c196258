import json

import pytest

from interpreter.records.wording import MessageFormatter
from tests.support.small_rulebooks import names, play, start, zone

COMPONENTS = """
game "Test"
players 2
cards Beast
  | name | power | traits  |
  | Ant  | 1     |         |
  | Bee  | 2     | Buzz(2) |
  | Cat  | 3     |         |
  | Dog  | 4     | Lurk    |
  track wounds = 0 while in field
  zone gear public
zone stock hidden
each player
  zone hand private
  zone field public active
  track bid = 0 from 0 to 9 private
  track notes: list of face private
  track turns = 0 quiet
  display "Strength": sum(me.hand by it.power) private
  display "Laid": count(me.field) if any(me.field)
trait Buzz(bonus: number)
  "Cards have {bonus} more power."
  change power by bonus
trait Lurk works in hand
  change power by 10
phase wait
  choose "Wait"
    "On"
"""


def after(*statements):
    body = "".join(f"\n  {statement}" for statement in statements)
    return start(f"play{body}\n  as p2\n    repeat\n      wait\n", COMPONENTS)


def tracks(view, owner):
    return {each["name"]: each["value"] for each in view["tracks"] if each["owner"] == owner}


def first_card(game, reader, key):
    return zone(game.view(reader), key)["cards"][0]


def test_a_view_says_where_the_game_stands_and_is_plain_json():
    view = after("create Bee in p1.field", "eliminate p1").view(None)
    assert json.loads(json.dumps(view)) == view
    assert (view["title"], view["phase"][-1], view["turn"]) == ("Test", "wait", 1)
    assert (view["deciding"], view["result"]) == ([1], None)
    assert [player["eliminated"] for player in view["players"]] == [True, False]


@pytest.mark.parametrize(("reader", "seen"), [(0, 2), ("all", 2), (1, 0), (None, 0)])
def test_a_hand_is_seen_by_its_owner_alone(reader, seen):
    view = after("create [Ant, Cat] in p1.hand", "shuffle p1.hand").view(reader)
    assert (len(names(view, "p1.hand")), len(set(names(view, "p1.hand")) - {None})) == (2, seen)


def test_a_hidden_pile_cannot_be_looked_through_unless_a_rule_shows_it():
    game = after("create [Ant, Cat] in stock", "show top(stock) to p1")
    assert [names(game.view(seat), "stock") for seat in (0, 1)] == [[None, "Cat"], [None, None]]


def test_private_tracks_and_displays_are_their_holders_alone():
    game = after("create Cat in p1.hand", "p1.bid = 4", "p1.notes = [Ant, Bee]")
    assert tracks(game.view(0), 0) == {"bid": 4, "notes": ["Ant", "Bee"], "Strength": 3}
    assert tracks(game.view(1), 0) == {"bid": None, "notes": None}
    assert [each["text"] for each in game.view(1)["tracks"] if each["hidden"]] == ["hidden"] * 2


def test_a_seen_card_has_its_columns_as_read_now_and_its_traits():
    game = after("create Bee in p1.field", "top(p1.field).wounds = 1")
    card = first_card(game, 1, "p1.field")
    assert card["columns"] == [{"name": "power", "value": 4, "text": "4", "printed": 2}]
    assert [(track["name"], track["value"]) for track in card["tracks"]] == [("wounds", 1)]
    assert card["traits"] == [
        {"name": "Buzz (2)", "description": "Cards have 2 more power.", "given": False}
    ]
    assert tracks(game.view(1), 0)["Laid"] == 1
    assert [zone(game.view(1), key)["active"] for key in ("p1.field", "p1.hand")] == [True, False]


def test_a_column_does_not_give_away_a_hidden_cards_trait():
    game = after("create Ant in p1.field", "create [Cat, Dog] in p2.hand", "shuffle p2.hand")
    powers = [first_card(game, seat, "p1.field")["columns"][0]["value"] for seat in (0, 1)]
    assert powers == [1, 11]


def test_a_face_down_card_shows_what_lies_on_it_and_nothing_of_its_face():
    game = after(
        "create [Bee, Bee] in stock",
        "shuffle stock",
        "move 1 from stock to p1.field face down",
        "top(p1.field).wounds = 2",
    )
    card = first_card(game, 1, "p1.field")
    assert (card["name"], card["face_down"], card["columns"], card["traits"]) == (
        None,
        True,
        [],
        [],
    )
    assert card["tracks"][0]["value"] == 2


def test_the_zones_of_cards_go_by_place_whatever_the_order_of_their_making():
    def table(order):
        return after(
            f"create {order} in stock",
            'move "Ant" to p1.field',
            'move "Cat" to p2.field',
            'create Dog in "Cat".gear',
            'create Dog in "Ant".gear',
        ).view(None)["zones"]

    assert table("[Ant, Cat]") == table("[Cat, Ant]")
    assert [each["host"] for each in table("[Cat, Ant]")[-2:]] == ["p1.field[1]", "p2.field[1]"]


def test_the_log_counts_only_the_readers_own_lines():
    game = after('tell p2 "Psst."', 'say "One."', 'tell p2 "Psst."', 'say "Two."')
    view = game.view(0, log_from=1)
    assert (view["log"], view["log_start"], view["log_end"]) == (["Two."], 1, 2)
    assert game.view(1)["log_end"] == 4


def test_each_line_is_worded_once_however_often_the_game_is_viewed(monkeypatch):
    game, worded = after('say "Go."'), []
    sentence = MessageFormatter.sentence
    monkeypatch.setattr(
        MessageFormatter, "sentence", lambda *on: worded.append(on) or sentence(*on)
    )
    for _ in range(20):
        game.choose(0)
        lines = game.view(0)["log"]
    assert len(worded) == len(lines) == 21


def test_closed_lines_come_back_when_the_game_ends():
    rules = 'play\n  say "Old."\n  close log\n  say "New."\n  as p1\n    wait\n'
    game = start(rules, COMPONENTS)
    assert (game.view(0)["log"], game.view("all")["log"]) == (["New."], ["Old.", "New."])
    assert play(game, "On").view(0)["log"][0] == "Old."


def test_inside_a_together_a_seat_sees_only_its_own_changes():
    rules = """
        play
          for each player
            create [Ant, Cat] in me.hand
          together for each player
            choose card from me.hand
            move card to me.field
            tell me "Laid."
            choose bid from 1 to count(me.field)
            me.bid = bid
    """
    game = start(rules, COMPONENTS)
    before = game.view(1)
    play(game, "Cat")
    assert names(game.view(0), "p1.field") == ["Cat"]
    assert game.view(0)["pending"][0] == "Cat goes from Player 1's hand to their field."
    assert game.view(1) == before


def test_a_look_is_the_first_that_applies_and_tells_nothing_of_an_unseen_face():
    rules = """
        look colour = "red" if it.power > 2
        look colour = "black"
        look turned = it.wounds > 0
        play
          create [Ant, Cat] in p1.hand
          shuffle p1.hand
          move "Cat" to p1.field face down
          "Cat".wounds = 1
          as p1
            wait
    """
    game = start(rules, COMPONENTS)
    assert first_card(game, 0, "p1.field")["look"] == {"colour": "red", "turned": True}
    assert first_card(game, 0, "p1.hand")["look"] == {"colour": "black", "turned": False}
    assert first_card(game, 1, "p1.field")["look"] == {"turned": True}
    assert first_card(game, 1, "p1.hand")["look"] == {}


def test_a_group_shows_its_pattern_and_what_its_wild_card_stands_for():
    rules = """
        each player
          groups melds public
        pattern Run: exactly 3, run it.power, wild it is Wisp
        cards Spirit
          | name |
          | Wisp |
        play
          create [Bee, Cat, Wisp] in p1.hand
          as p1
            choose cards from me.hand forming Run
            move cards to new me.melds
            wait
    """
    game = play(start(rules, COMPONENTS), "Bee", "Cat", "Wisp")
    assert game.decision.prompt == "How do you count Bee, Cat and Wisp?"
    meld = zone(play(game, "Run, with the wild card as Dog").view(1), "p1.melds[1]")
    assert (meld["title"], meld["group"], meld["pattern"]) == ("Player 1's Run", True, "Run")
    assert [card["stands_for"] for card in meld["cards"]] == [None, None, "Dog"]
