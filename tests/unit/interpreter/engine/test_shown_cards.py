"""A card that is shown in a hand gives away neither its place nor which copy it is."""

import pytest

from tests.support.engine_games import answer, decision, labels, names, rulebook, samples
from tests.support.game_setups import by_place

TABLE = """
    zone stock hidden
    zone pile public
    zone bin hidden
    each player
      zone hand private
    phase wait
      as p1
        choose "Go on?"
          "Go on": nothing
    action lay(card from me.hand)
      move card to pile
    action bury(card from me.hand)
      move card to bin
    action conceal(card from me.hand)
      move card to pile face down
    action declare(card from me.hand)
      reveal card
      move card to bin
      shuffle bin
    setup
      create ["No. 1", "No. 2", "No. 2", "No. 3"] in stock
      shuffle stock
"""


def start(play, script):
    lines = "".join(f"      {line}\n" for line in (*play, "wait"))
    return rulebook(f"{TABLE}    play\n{lines}").start(3, seed=0, script=script)


def dealt(hand, play):
    """A game whose stock gives p2 these ranks first, in this order."""
    scripts = [(a, b, c) for a in range(4) for b in range(3) for c in range(2)]
    wanted = [f"No. {rank}" for rank in hand]
    script = next(s for s in scripts if names(start([], s), "stock")[::-1][: len(hand)] == wanted)
    return start(play, script)


def given_to(game, *seats):
    return [(game.view(n), [by_place(each) for each in samples(game, n, 8)]) for n in seats]


SHOW_THE_THREE = ["move 3 from stock to p2.hand", "show best(p2.hand by it.rank) to p1"]


@pytest.mark.parametrize(
    "then", [[], ["sort p2.hand by it.rank"], ["move 1 from stock to p2.hand"]]
)
def test_a_shown_card_does_not_show_its_place_in_a_hand(then):
    first, second = (dealt(hand, SHOW_THE_THREE + then) for hand in ((3, 1, 2), (2, 3, 2)))
    assert [name for name in names(first, "p2.hand", 0) if name] == ["No. 3"]
    assert given_to(first, 0, 2) == given_to(second, 0, 2)
    drawn = samples(first, 0)
    assert all(each.view(0) == first.view(0) for each in drawn)
    assert {names(each, "p2.hand").index("No. 3") for each in drawn} >= {0, 1, 2}


def test_its_place_is_not_known_once_the_showing_is_over_either():
    table = f"{TABLE}    phase peek\n      {SHOW_THE_THREE[1]} until end of peek\n"
    play = f"    play\n      {SHOW_THE_THREE[0]}\n      peek\n      wait\n"
    drawn = samples(rulebook(table + play).start(seed=0, script=(3, 2, 1)), 0)
    assert {names(each, "p2.hand").index("No. 3") for each in drawn} == {0, 1, 2}


def test_a_seat_that_picks_from_the_hand_can_take_the_shown_card():
    pick = ["as p1", "  choose card from p2.hand", "  move card to pile"]
    game = dealt((3, 1, 2), SHOW_THE_THREE + pick)
    key = decision(game, 0).find("No. 3").card
    cards = [card for zone in game.view(0)["zones"] for card in zone["cards"]]
    assert [card["name"] for card in cards if card["key"] == key] == ["No. 3"]
    assert all(labels(each, 0) == labels(game, 0) for each in samples(game, 0))
    assert names(answer(game, 0, "No. 3"), "pile") == ["No. 3"]


@pytest.mark.parametrize(
    ("action", "still_shown"),
    [("lay", []), ("declare", []), ("bury", ["No. 2"]), ("conceal", ["No. 2"])],
)
def test_either_of_two_copies_looks_the_same_when_played(action, still_shown):
    play = ["move 1 from stock to p2.hand", "show p2.hand to p1", "move 2 from stock to p2.hand"]
    shown, drawn = (
        answer(dealt((2, 2, 1), [*play, f"as p2: take {action}"]), 1, f"p2.hand[{n}]")
        for n in (1, 2)
    )
    assert given_to(shown, 0, 2) == given_to(drawn, 0, 2)
    assert [name for name in names(shown, "p2.hand", 0) if name] == still_shown


def test_an_open_play_does_not_tell_whether_there_is_a_second_copy():
    play = ["move 1 from stock to p2.hand", "show p2.hand to p1", "move 1 from stock to p2.hand"]
    pair, single = (
        answer(dealt(hand, [*play, "as p2: take lay"]), 1, "p2.hand[1]")
        for hand in ((2, 2), (2, 1))
    )
    assert given_to(pair, 0, 2) == given_to(single, 0, 2)


@pytest.mark.parametrize(
    "then",
    [
        ["as p1", "  choose card from p2.hand", "  move card to bin"],
        ["as p2", "  choose card from me.hand", "  show card to p1"],
        ["as p2", "  choose card from me.hand", "  show card to p1", "  move card to bin"],
    ],
)
def test_a_rule_that_acts_on_the_shown_card_does_not_tell_of_a_second_copy(then):
    play = ["move 1 from stock to p2.hand", "show p2.hand to p1", "move 1 from stock to p2.hand"]
    pair, single = (dealt(hand, play + then) for hand in ((2, 2), (2, 1)))
    for game in pair, single:
        answer(game, game.decision.player, "p2.hand[1]")
    assert given_to(pair, 0) == given_to(single, 0)


def test_a_seat_that_draws_the_unshown_copy_still_sees_the_shown_one():
    play = ["move 1 from stock to p2.hand", "show p2.hand to p1", "move 1 from stock to p2.hand"]
    steal = ["as p1", "  choose card from p2.hand", "  move card to me.hand"]
    game = answer(dealt((2, 2), play + steal), 0, "p2.hand[2]")
    assert names(game, "p1.hand", 0) == names(game, "p2.hand", 0) == ["No. 2"]
