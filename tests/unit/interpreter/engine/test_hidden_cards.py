"""Cards that are made in secret, and what hidden cards carry, in views and in samples."""

import random

import pytest

from tests.support.engine_games import answer, log, names, rulebook, samples
from tests.support.game_setups import by_place

TABLE = """
    cards Gem: Ruby, Opal, Jade
    zone stock hidden
    zone pile public
    each player
      zone hand private
      zone deck hidden
      track wish: face private
    each card
      track dents = 0
      track heat = 0 until end of bout
    trait Cursed
      "It is cursed."
      after wait: nothing
    phase wait
      as p2
        choose "Go on?"
          "Go on": nothing
    event batter(card)
      card.dents += 1
    phase bout
      top(p1.hand).heat += 1
      give top(p1.hand) Cursed until end of bout
      wait
    setup
      create every Number in stock
      shuffle stock
      deal 2 from stock to players.hand
"""
IN_ORDER = (5, 4, 3, 2, 1)
"""A shuffle that deals No. 6 and No. 4 to p1, and No. 5 and No. 3 to p2."""
GEMS = {"Ruby", "Opal", "Jade"}
WISH = "choose secretly gem from every Gem"


def played(lines, *answers, script=IN_ORDER):
    body = "".join(f"        {line}\n" for line in lines)
    book = rulebook(f"{TABLE}    play\n      as p1\n{body}      wait\n")
    return answer(book.start(2, seed=0, script=script), 0, *answers)


def given_to_the_rival(game):
    return game.view(1), game.view(None), [by_place(each) for each in samples(game, 1, 10)]


@pytest.mark.parametrize(
    ("lines", "zone"),
    [
        ([WISH, "create gem in me.deck"], "p1.deck"),
        ([WISH, "create gem in me.hand", "shuffle me.hand"], "p1.hand"),
        ([WISH, "create gem in pile face down"], "pile"),
        ([WISH, "me.wish = gem", "create me.wish in me.deck"], "p1.deck"),
        ([WISH, "for each made in [gem, gem]: create made in me.deck"], "p1.deck"),
        (
            [
                'choose secretly "Which?"',
                *(f'  "{gem}": create {gem} in me.deck' for gem in sorted(GEMS)),
            ],
            "p1.deck",
        ),
        (
            [
                WISH,
                "if gem == Ruby: create Opal in me.deck",
                "otherwise if gem == Opal: create Jade in me.deck",
                "otherwise: create Ruby in me.deck",
            ],
            "p1.deck",
        ),
    ],
)
def test_a_card_made_from_a_secret_choice_is_secret(lines, zone):
    ruby, opal = played(lines, "Ruby"), played(lines, "Opal")
    assert given_to_the_rival(ruby) == given_to_the_rival(opal)
    assert {name for each in samples(ruby, 1) for name in names(each, zone)} >= GEMS
    made = GEMS.intersection(names(ruby, zone))
    assert all(GEMS.intersection(names(each, zone)) == made for each in samples(ruby, 0))
    assert all(each.view(1) == ruby.view(1) for each in samples(ruby, 1, 3))


def test_a_card_made_at_random_is_known_only_to_those_who_see_it():
    lines = ["create random(every Gem) in me.hand"]
    one, other = (played(lines, script=(*IN_ORDER, n)) for n in (0, 1))
    assert given_to_the_rival(one) == given_to_the_rival(other)
    assert "Ruby is put in" in log(one, 0)


def test_a_secret_list_is_drawn_afresh_at_the_length_that_was_seen():
    lines = ["choose secretly some gems from every Gem", "create gems in me.deck"]
    game = played(lines, "Ruby", "Opal", "done")
    decks = {frozenset(names(each, "p1.deck")) for each in samples(game, 1)}
    assert decks == {frozenset(GEMS - {gem}) for gem in GEMS}


def test_a_card_made_in_secret_is_known_once_it_is_seen():
    mixed = ["move stock to me.deck", "shuffle me.deck", "move me.deck to pile"]
    game = played([WISH, "create gem in me.deck", *mixed], "Opal")
    assert "Opal" in names(game, "pile", 1)
    assert all(names(each, "pile") == names(game, "pile") for each in samples(game, 1))


def marked(game):
    """The zone and the name of each card that carries something, once for each thing."""
    return sorted(
        (zone["key"], card["name"])
        for zone in game.view("all")["zones"]
        for card in zone["cards"]
        for _ in range(len(card["traits"]) + sum(track["value"] for track in card["tracks"]))
    )


def marked_in_samples(game):
    return {tuple(marked(each)) for each in samples(game, 1, 60)}


UNSEEN_BY_P2 = [f"No. {rank}" for rank in (1, 2, 4, 6)]


@pytest.mark.parametrize(
    "mark",
    [
        ["give card Cursed"],
        ["card.dents += 1"],
        ["card.dents = 1"],
        ["let same = card", "same.dents += 1"],
        ["batter(card)"],
    ],
)
def test_a_mark_on_a_card_of_a_hand_lies_on_some_card_of_that_hand(mark):
    six, four = (played(["choose card from me.hand", *mark], name) for name in ("No. 6", "No. 4"))
    assert given_to_the_rival(six) == given_to_the_rival(four)
    assert marked_in_samples(six) == {(("p1.hand", name),) for name in UNSEEN_BY_P2}


def test_a_mark_on_a_face_down_card_is_kept_through_a_shuffle():
    lay = ["move 1 from stock to pile face down", "top(pile).dents = 1"]
    game = played([*lay, "move pile to stock", "shuffle stock"])
    assert marked_in_samples(game) == {(("stock", name),) for name in UNSEEN_BY_P2}


def test_a_mark_that_has_come_into_sight_is_nowhere_else():
    game = played(["top(me.hand).dents += 1", "shuffle me.hand", "move me.hand to pile"])
    assert marked_in_samples(game) == {(("pile", "No. 4"),)}


def test_a_mark_that_is_taken_off_every_card_is_gone():
    cure = "for each held in me.hand: remove Cursed from held"
    game = played(["choose card from me.hand", "give card Cursed", cure], "No. 6")
    assert marked_in_samples(game) == {()}


def test_an_unseen_mark_ends_with_its_duration():
    game = played(["bout"])
    assert {len(each) for each in marked_in_samples(game)} == {2}
    assert marked_in_samples(answer(game, 1, "Go on")) == {()}


@pytest.mark.parametrize(
    "mark",
    [
        "for each card in me.hand where it.rank > 4: card.dents += 1",
        "if top(me.hand).rank == 6: give top(me.hand) Cursed",
        "top(me.hand).dents = top(me.hand).rank",
    ],
)
def test_a_mark_that_depends_on_a_hidden_card_tells_nothing_of_it(mark):
    """One card was seen to go into the hand with a dent, and the rule may or may not reach it."""
    known = ["move 1 from p2.hand to me.hand", "top(me.hand).dents = 1", "shuffle me.hand", mark]
    first, *others = (
        played(known, script=(*IN_ORDER, *order)) for order in ((2, 1), (0, 1), (1, 0))
    )
    assert all(given_to_the_rival(first) == given_to_the_rival(other) for other in others)
    assert all(("p1.hand", "No. 3") in each for each in marked_in_samples(first))


BUSY = """
    cards Gem: Ruby, Opal
    zone stock hidden
    zone pile public
    each player
      zone hand private
    each card
      track dents = 0
    trait Cursed
      after peek: nothing
    setup
      repeat 3 times: create every Gem in stock
      shuffle stock
      deal 2 from stock to players.hand
    play
      repeat 12 times
        for each player: turn
    phase turn
      take draw or lay or bury or peek or dent or curse or wish or steal or gather
    action draw
      move up to 1 from stock to me.hand
    action lay(card from me.hand)
      move card to pile
    action bury(card from me.hand)
      move card to pile face down
    action peek(card from me.hand)
      show card to rival
    action dent(card from me.hand)
      card.dents += 1
    action curse(card from rival.hand)
      give card Cursed
    action wish
      choose secretly gem from every Gem
      create gem in me.hand
    action steal(card from rival.hand)
      move card to me.hand
    action gather
      move pile to stock
      shuffle stock
"""


@pytest.mark.parametrize("seed", range(8))
def test_a_sample_of_a_game_with_all_of_these_looks_the_same_to_its_seat(seed):
    game, chance = rulebook(BUSY).start(2, seed=seed), random.Random(seed)
    while game.result is None:
        for seat in 0, 1:
            sample = game.sample(seat, seed)
            assert sample.view(seat) == game.view(seat)
            assert sample.sample(seat, seed).view(seat) == game.view(seat)
        game.choose(chance.randrange(len(game.decision.choices)))
