"""In a sample, all that the seat does not know is drawn afresh, and all that it knows is kept."""

from collections import Counter

import pytest

from tests.support.engine_games import answer, decision, log, names, rulebook, samples, track

TABLE = """
    zone stock hidden
    zone pile public
    track shown = 0
    each player
      zone hand private
      track bid = 0 from 0 to 3 private
      track wishes: list of face private
    each card
      track dents = 0
    trait Cursed
      change rank by -1 if card == this
    phase wait
      as p2
        choose "Go on?"
          "Go on": nothing
    setup
      create every Number in stock
      shuffle stock
      deal 2 from stock to players.hand
"""
IN_ORDER = (5, 4, 3, 2, 1)
"""A shuffle that deals No. 6 and No. 4 to p1, and No. 5 and No. 3 to p2."""


def start(*play):
    lines = "".join(f"      {line}\n" for line in play)
    return rulebook(f"{TABLE}    play\n{lines}").start(seed=0, script=IN_ORDER)


def shown_afterwards(game, seat):
    return {track(answer(each, 1, "Go on"), "shown") for each in samples(game, seat, 60)}


def test_unseen_cards_are_dealt_evenly_and_seen_ones_stay():
    drawn = samples(start("wait"), 1, 600)
    assert all(names(each, "p2.hand") == ["No. 5", "No. 3"] for each in drawn[:20])
    hands = Counter(frozenset(each._session.state.face[card] for card in (5, 3)) for each in drawn)
    # Two of four unseen cards make 6 hands. 100 of each are expected, give or take 9.
    assert len(hands) == 6
    assert all(60 < count < 140 for count in hands.values())


def test_a_private_track_is_redrawn_for_others_until_it_is_revealed():
    game = start("p1.bid = 2", "p2.bid = 1", "wait", "reveal p1.bid", "wait")
    assert {track(each, "bid", 0) for each in samples(game, 1)} == {0, 1, 2, 3}
    assert {track(each, "bid", 1) for each in samples(game, 1)} == {1}
    assert {track(each, "bid", 0) for each in samples(answer(game, 1, "Go on"), 1)} == {2}


def test_a_private_list_is_redrawn_at_any_length():
    game = start('p1.wishes = ["No. 1", "No. 2"]', "wait")
    lists = {tuple(track(each, "wishes", 0)) for each in samples(game, 1)}
    assert len(lists) > 5
    assert {len(set(each)) for each in lists} >= {1, 2, 3}


def test_a_secret_pick_and_what_follows_from_it_are_redrawn():
    game = start(
        "as p1",
        "  choose secretly number from 1 to 3",
        "  let double = number * 2",
        "  wait",
        "  shown = 10 * number + double",
    )
    answer(game, 0, "2")
    assert shown_afterwards(game, 1) == {12, 24, 36}
    assert shown_afterwards(game, 0) == {24}


def test_what_follows_from_a_secret_is_known_once_the_secret_is_told():
    game = start(
        "as p1",
        "  choose secretly number from 1 to 3",
        "  let double = number * 2",
        '  tell p2 "It is {number}."',
        "  wait",
        "  shown = double",
    )
    assert shown_afterwards(answer(game, 0, "2"), 1) == {4}


@pytest.mark.parametrize("argument", ["number", "number + 0"])
def test_a_secret_stays_secret_in_a_phase_that_it_is_passed_to(argument):
    game = rulebook(f"""{TABLE}
    play
      as p1
        choose secretly number from 1 to 3
        guess({argument})
        shown += 10 * number
        guess(100)
    phase guess(truth: number)
      wait
      shown += truth
    """).start(seed=0)
    answer(game, 0, "2")
    assert shown_afterwards(game, 1) == {11, 22, 33}
    assert shown_afterwards(game, 0) == {22}
    assert shown_afterwards(answer(game, 1, "Go on"), 1) == {122}


def test_a_secret_that_a_phase_tells_is_known_to_its_caller_too():
    game = rulebook(f"""{TABLE}
    play
      let die = random(1 to 4)
      announce(die)
      announce(0)
      shown = die
    phase announce(throw: number)
      say "It is {{throw}}."
      wait
    """).start(seed=0, script=(*IN_ORDER, 2))
    assert shown_afterwards(answer(game, 1, "Go on"), 1) == {3}


def test_a_local_read_from_hidden_cards_follows_the_new_deal():
    game = start("let total = sum(p1.hand by it.rank)", "wait", "shown = total")
    for each in samples(game, 1):
        total = sum(int(name[-1]) for name in names(each, "p1.hand"))
        assert track(answer(each, 1, "Go on"), "shown") == total


def test_a_hidden_card_that_a_local_names_by_its_face_keeps_that_face():
    game = start(
        'let card = first((players.hand + stock) where it == "No. 6")', "wait", "move card to pile"
    )
    assert {tuple(names(answer(each, 1, "Go on"), "pile")) for each in samples(game, 1)} == {
        ("No. 6",)
    }


def test_a_die_that_nobody_has_seen_is_thrown_again():
    game = start("let die = random(1 to 4)", "wait", "shown = die")
    assert shown_afterwards(game, 1) == {1, 2, 3, 4}


def test_a_die_that_the_seat_is_asked_about_is_kept():
    game = start(
        "let die = random(1 to 1000)",
        "as p2",
        '  choose "You threw {die}."',
        '    "Go on": shown = die',
    )
    assert {decision(each, 1).prompt for each in samples(game, 1)} == {decision(game, 1).prompt}
    assert shown_afterwards(game, 1) == {track(answer(game.clone(), 1, "Go on"), "shown")}


def test_future_chance_is_redrawn_even_if_it_was_scripted():
    book = rulebook(f"{TABLE}    play\n      wait\n      shown = random(1 to 4)\n")
    assert shown_afterwards(book.start(seed=0, script=(*IN_ORDER, 2)), 1) == {1, 2, 3, 4}


CALLS = ("together for each player", "  choose number from 1 to 3", "  shown += number")


def test_anothers_answer_in_a_together_is_redrawn():
    game = answer(start(*CALLS), 0, "3")
    assert {track(answer(each, 1, "1"), "shown") for each in samples(game, 1)} == {2, 3, 4}


def test_a_seats_own_answer_in_a_together_is_kept():
    game = answer(start(*CALLS), 0, "3")
    assert {track(answer(each, 1, "1"), "shown") for each in samples(game, 0)} == {4}


def test_anothers_half_made_pick_starts_again():
    game = answer(
        start("as p1", "  choose 2 cards from me.hand", "  move cards to pile"), 0, "No. 6"
    )
    assert all(len(decision(each, 0).choices) == 2 for each in samples(game, 1))
    assert all(len(decision(each, 0).choices) == 1 for each in samples(game, 0))


def test_a_player_who_is_asked_holds_what_the_question_needs():
    game = start("as p1", "  choose card from me.hand where it.rank == 6", "  move card to pile")
    assert all("No. 6" in names(each, "p1.hand") for each in samples(game, 1))


def marked(game):
    cards = [card for zone in game.view("all")["zones"] for card in zone["cards"]]
    return [card["name"] for card in cards if card["traits"] or card["tracks"][0]["value"]]


@pytest.mark.parametrize("mark", ["give top(p1.hand) Cursed", "top(p1.hand).dents += 1"])
def test_what_a_hidden_card_carries_goes_with_its_face_only_for_a_seat_that_saw_it(mark):
    game = start(mark, "move p1.hand to stock", "shuffle stock", "wait")
    assert all(marked(each) == ["No. 4"] for each in samples(game, 0))
    anywhere = {(f"No. {rank}",) for rank in (1, 2, 4, 6)}
    assert {tuple(marked(each)) for each in samples(game, 1)} == anywhere


def test_a_sample_holds_no_more_of_the_past_than_its_seat_saw():
    game = start('tell p1 "Psst."', "wait")
    sample = game.sample(1, 0)
    assert (sample.seed, sample.history, sample.opening) == (None, (), ())
    for reader in 0, "all":
        assert "Psst." not in log(sample, reader)
        assert "No. 6" not in log(sample, reader).split("shuffled")[-1]
