from tests.support.small_rulebooks import labels, start


def offered(setup, pool):
    lines = [*setup, "as p1", f"  choose card from {pool}", "  move card to stock"]
    return labels(start("play" + "".join(f"\n  {line}" for line in lines)).decision)


def test_cards_that_read_alike_say_where_they_lie():
    setup = ["create [Ant, Bee] in p1.field", "create Ant in p2.field"]
    assert offered(setup, "cards(players.field)") == [
        "Ant (Player 1's field)",
        "Bee",
        "Ant (Player 2's field)",
    ]


def test_copies_in_one_zone_go_by_their_place_in_it():
    setup = ["create [Ant, Bee, Ant] in p1.field"]
    assert offered(setup, "me.field") == ["Ant (no. 1)", "Bee", "Ant (no. 3)"]


def test_a_blind_pick_names_places_and_no_cards():
    setup = ["create [Ant, Bee] in p2.hand", "shuffle p2.hand"]
    assert offered(setup, "p2.hand") == [
        "a card (Player 2's hand, no. 1)",
        "a card (Player 2's hand, no. 2)",
    ]


def test_numbers_are_the_last_resort_and_never_clash_with_a_rulebooks_own():
    game = start('play\n  as p1\n    choose "Which?"\n      "A"\n      "A"\n      "A (2)"\n')
    found = labels(game.decision)
    assert found[0] == "A (1)"
    assert len(set(found)) == 3
