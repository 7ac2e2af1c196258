"""Rules on which an optimisation could go wrong. Each plays as written, with it or without."""

import pytest

from dsl.checker import build
from interpreter import Game, PlayFault
from interpreter.engine.machine import Machine
from interpreter.engine.session import Session
from interpreter.kernel.faults import Fault
from tests.support.engine_games import answer, labels, rulebook, track

TABLE = """
    zone pile public
    zone field public active
    track pot = 0
    track flag = no
    setup
      create every Number in pile
"""


@pytest.fixture(params=[True, False], ids=["optimised", "plain"])
def start(request):
    def start(text):
        book = rulebook(text + TABLE)
        settings = book.outline.settle(2)
        machine = Machine(build(book.document, settings), optimise=request.param)
        return Game(book, settings, 1, Session.start(machine, 1))

    return start


def test_a_test_that_one_alternative_never_reached_is_read_by_the_next(start):
    game = start("""
    play
      as p1
        choose card from pile where ((it.rank > 9 and flag) or pot == 0) and not flag
        move card to field
    """)
    assert len(labels(game, 0)) == 6


def test_a_value_in_a_filter_recalls_what_its_bearer_had_in_play(start):
    game = start("""
    cards Hero
      | name | traits |
      | Ann  | Proud  |
    value worth(card) = 3 if card in field otherwise 0
    event destroy(card)
      move card to pile
    trait Proud
      after destroy
        pot = count(every Number where it.rank <= worth(this))
    play
      create every Hero in field
      destroy(top(field))
    """)
    assert track(game, "pot") == 3


def test_a_value_called_by_an_after_hook_reads_the_present(start):
    game = start("""
    cards Hero
      | name | traits |
      | Ann  | Proud  |
      track fame = 0 while in field
    value outshines(card, rank: number) = card.fame >= rank
    event destroy(card)
      move card to pile
    trait Proud
      after destroy if this.fame == 3
        pot = 10 + count(1 to 6 where outshines(this, it))
    play
      create every Hero in field
      top(field).fame = 3
      destroy(top(field))
    """)
    assert track(game, "pot") == 10


def test_a_constant_value_does_not_drop_the_draw_before_it(start):
    game = start("""
    value never = no
    play
      if random(1 to 6) > 0 and never: pot = 1
    """)
    assert game._session.state.drawn == 1


def test_any_draws_for_the_same_items(start):
    game = start("""
    play
      if any([1, 2] where random(1 to 6) > 9 or it == 1): pot = 1
    """)
    assert game._session.state.drawn == 1


def test_a_constant_value_does_not_hide_the_fault_before_it(start):
    with pytest.raises(Fault):
        start("""
    value never = no
    play
      if top(field).rank > 0 and never: pot = 1
    """)


def test_a_may_ruled_out_by_a_constant_value_is_still_asked_of_a_hidden_hand(start):
    game = start("""
    cards Hero
      | name | traits |
      | Ann  | Sly    |
    each player
      zone hand private
    value never = no
    event strike
      pot += 1
    trait Sly works in hand
      before strike if never, may
        pot += 1
    play
      create every Hero in p1.hand
      strike
    """)
    assert game.result is not None


def test_a_fault_in_a_later_requirement_is_met_only_by_items_that_reach_it(start):
    game = start("""
    action lay(card from pile)
      require card.rank > 5 or flag
      require 6 / (card.rank - 1) > 0
      flag = yes
    play
      as p1: take lay
      as p1: take lay
    """)
    assert labels(game, 0) == ["No. 6"]
    with pytest.raises(PlayFault):
        answer(game, 0, "No. 6")


def test_a_hook_whose_holder_an_earlier_one_eliminated_does_not_run(start):
    game = start("""
    event strike
      pot += 1
    trait Sly
      before strike
        pot += 10
    before strike, priority 2
      eliminate p2
    play
      give p2 Sly
      strike
    """)
    assert track(game, "pot") == 1


def test_values_inside_values_do_not_multiply_the_code(start):
    def sum_of(term):
        return " + ".join([term] * 12)

    game = start(f"""
    value inner(card) = {sum_of("card.rank")}
    value middle(card) = {sum_of("inner(card)")}
    value outer(card) = {sum_of("middle(card)")}
    play
      pot = count(pile where {sum_of("outer(it)")} > 4 * 12 * 12 * 12 * 12)
    """)
    assert track(game, "pot") == 2
    assert len(game._session.machine.fast.runtime.module.source()) < 20_000


def test_a_long_row_of_alternatives_compiles(start):
    flags = " or ".join(["flag"] * 50)
    game = start(f"""
    value rare(card) = {flags} or card.rank == 2
    play
      pot = count(pile where {flags} or flag or rare(it))
    """)
    assert track(game, "pot") == 1


@pytest.mark.parametrize(
    "rule", ["show pile + [lost] to [p1, absent]", "reveal pile + [lost]", 'tell [p1, absent] "Hi"']
)
def test_none_among_what_is_shown_stops_no_build(start, rule):
    game = start(f"""
    track lost: card = none
    track absent: player = none
    play
      {rule}
      pot = 1
    """)
    assert track(game, "pot") == 1


def test_a_branch_that_reads_nothing_after_its_change_meets_its_fault_on_landing(start):
    game = start("""
    play
      together for each player
        choose n from 1 to 2
        move n + 9 from pile to field
    """)
    answer(game, 0, "1")
    with pytest.raises(PlayFault):
        answer(game, 1, "1")


@pytest.mark.parametrize(("answer", "is_kept"), [("yes", True), ("no", False)])
def test_what_has_happened_is_kept_only_if_a_rule_in_force_asks(answer, is_kept):
    book = rulebook(
        f"""
    option asks = {answer}
    event lay(card)
      move card to field
    play
      lay(top(pile))
      if asks and top(field) did lay this game
        pot = 1
      as p1
        choose card from pile
    """
        + TABLE
    )
    game = book.start(players=2, seed=1)
    assert track(game, "pot") == is_kept
    program, state = game._session.machine.program, game._session.state
    (count, *_) = (n for n, each in enumerate(program.tracks) if each.name == "did lay")
    assert state.track(game._session.machine.layout, count, None) == is_kept


def test_queries_over_one_item_inside_one_another_do_not_multiply_the_work(start):
    """At twice the work for each level, this would never end."""
    game = start(f"""
    play
      pot = {"sum([1] by " * 22}7{")" * 22}
    """)
    assert track(game, "pot") == 7
