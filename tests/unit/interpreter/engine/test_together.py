"""The order of the answers never changes the game, and nobody learns an answer early."""

from itertools import permutations

import pytest

from tests.support.engine_games import decision, names, rulebook, track

GAMBLE = """
    zone pot_cards public
    track total = 0
    track last_die = 0
    each player
      zone deck hidden
      zone hand private
      track luck = 0
      track seen_total = 0
    setup
      for each player
        create every Number in me.deck
    play
      together for each player
        shuffle me.deck
        move 2 from me.deck to me.hand
        choose card from me.hand
        me.luck = random(1 to 1000)
        choose stake from 1 to 2
        move card to pot_cards
        move random(me.deck) to me.hand
        pay(stake)
      last_die = random(1 to 1000)
      as p1
        choose "Stop?"
          "Stop": nothing
    event pay(amount: number)
      total += amount * random(1 to 1000)
    after pay
      me.seen_total = total
"""


@pytest.fixture(scope="module")
def gamble():
    return rulebook(GAMBLE)


def played(game, order, picks):
    left = [list(each) for each in picks]
    for seat in order:
        game.choose(decision(game, seat).choices[left[seat].pop(0)])
    return game


@pytest.mark.parametrize("seed", range(2))
def test_every_order_of_the_answers_gives_the_same_game(gamble, seed):
    start, picks = gamble.start(players=3, seed=seed), [(0, 1), (1, 0), (1, 1)]
    first, *others = (
        played(start.clone(), order, picks) for order in sorted(set(permutations([0, 1, 2] * 2)))
    )
    expected = first.view("all"), first.view(1)
    assert len(others) == 89
    assert all((game.view("all"), game.view(1)) == expected for game in others)


def test_each_branch_has_chance_of_its_own(gamble):
    game = played(gamble.start(players=3, seed=1), [0, 1, 2] * 2, [(0, 0)] * 3)
    assert len({track(game, "luck", seat) for seat in range(3)}) == 3
    assert len({tuple(names(game, f"p{seat}.deck")) for seat in (1, 2, 3)}) == 3


def test_a_branch_sees_its_own_changes_and_nobody_else_does(gamble):
    game = gamble.start(players=3, seed=1)
    assert len(names(game, "p1.hand", reader=0)) == 2
    assert names(game, "p1.hand", reader=1) == names(game, "p1.hand", reader=None) == []


def test_an_answer_shows_only_that_it_was_given(gamble):
    before = gamble.start(players=3, seed=1)
    for picks in (0, 0), (0, 1), (1, 0):
        game = played(before.clone(), [0, 0], [picks])
        for reader in 1, 2, None:
            assert game.view(reader) == {**before.view(reader), "deciding": [1, 2]}


def test_what_a_branch_says_costs_the_same_steps_whether_or_not_anybody_reads_it():
    game = rulebook("""
        track done = 0 quiet
        play
          together for each player
            if me == p1
              repeat 6000 times: say "Hello."
              repeat 12000 times: done += 1
          as p1: choose number from 1 to 2
    """).start(seed=1)
    assert game.view(0, log_from=6000)["log_end"] == 6000


@pytest.mark.parametrize("after", ["nothing", "me.held = count(me.hand)"])
def test_a_seat_that_waits_sees_its_last_change_whether_or_not_a_rule_reads_it(after):
    game = rulebook(f"""
        each player
          zone hand private
          zone field public
          track held = 0
        setup
          for each player: create every Number in me.hand
        play
          together for each player
            choose card from me.hand
            move card to me.field
            {after}
    """).start(players=2, seed=1)
    played(game, [0], [(0,)])
    assert len(names(game, "p1.field", reader=0)) == 1
    assert names(game, "p1.field", reader=1) == []
