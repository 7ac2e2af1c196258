"""A rulebook is untrusted: a fault is quick, names its lines, and leaves the last decision open."""

import ast
import re

import pytest

import dsl
from interpreter import PlayFault, Rulebook
from interpreter.compiler import Build
from interpreter.kernel.faults import Fault
from interpreter.kernel.state import new_state
from tests.support.engine_games import answer, line_of, log, names, rulebook, track
from tests.support.whole_matches import whole_match

TABLE = """
    zone stock hidden
    zone discard public
    zone field public active
    track count_up = 0
    each player
      zone hand private
    setup
      create "No. 1" in discard
    play
      as p1
        choose "Dare you?"
          "Dare"
            count_up += 1
            shuffle discard
            trouble
          "Retreat": count_up += 100
"""

# The cause, then the rules. The fault must name each line that ends in `# here`.
TROUBLES = {
    "an endless loop": (
        "endless",
        """
    phase trouble
      repeat  # here
        nothing
    """,
    ),
    "a phase that runs itself": (
        "endless",
        """
    phase trouble
      trouble  # here
    """,
    ),
    "a list that doubles": (
        "long-list",
        """
    phase trouble
      let numbers = [1]
      repeat 60 times
        numbers = numbers + numbers  # here
      count_up = count(numbers)
    """,
    ),
    "a huge range": (
        "long-list",
        """
    phase trouble
      choose number from 1 to 2000000000  # here
      count_up = number
    """,
    ),
    "a search with no end in sight": (
        "large-choice",
        """
    phase trouble
      take gather  # here
    action gather(20 numbers from 1 to 60)
      require sum(numbers) == 0
      count_up = 1
    """,
    ),
    "a search for whether a large choice could be made": (
        "large-choice",
        """
    phase trouble
      if can gather: count_up = 1
    action gather(some numbers from 1 to 30)  # here
      require sum(numbers) == 0
    """,
    ),
    "too many picks to combine": (
        "large-choice",
        """
    phase trouble
      take gather
    action gather(x from 1 to 200, y from 1 to 200, z from 1 to 200)  # here
      require x + y + z == 0
    """,
    ),
    "an endless loop around a small search": (
        "endless",
        """
    phase trouble
      repeat until can gather: nothing  # here
    action gather(some numbers from 1 to 8)
      require sum(numbers) == 0
    """,
    ),
    "a player with no move": (
        "no-move",
        """
    phase trouble
      choose card from me.hand  # here
      move card to discard
    """,
    ),
    "a player with no move in a together": (
        "no-move",
        """
    phase trouble
      together for each player
        choose card from me.hand  # here
        move card to discard
    """,
    ),
    "the top of a pile that a reshuffle left empty": (
        "empty",
        """
    phase trouble
      move discard without top(discard) to stock
      shuffle stock
      count_up = top(stock).rank  # here
    """,
    ),
    "a draw from an empty pile": (
        "too-few-cards",
        """
    phase trouble
      move 1 from stock to me.hand  # here
    """,
    ),
    "a circular value": (
        "circular",
        """
    value hen = 1 + egg  # here
    value egg
      0 if count_up == 0
      hen  # here
    phase trouble
      count_up = hen
    """,
    ),
    "a column that depends on itself": (
        "circular",
        """
    change rank by 1 if card.rank > 0  # here
    phase trouble
      count_up = top(discard).rank
    """,
    ),
    "an overflow": (
        "overflow",
        """
    phase trouble
      repeat 40 times
        count_up = count_up * 2  # here
    """,
    ),
    "a division by zero": (
        "division",
        """
    phase trouble
      count_up = 1 / count(stock)  # here
    """,
    ),
    "a column of none": (
        "none",
        """
    track chosen: card = none
    phase trouble
      count_up = chosen.rank  # here
    """,
    ),
    "a hook that copies itself": (
        "hook-loop",
        """
    event wound(card)
      nothing
    trait Echo
      before wound if card == this  # here
        give this Echo
        wound(this)  # here
    phase trouble
      move discard to field
      give top(field) Echo
      wound(top(field))
    """,
    ),
}


@pytest.mark.parametrize(("cause", "rules"), TROUBLES.values(), ids=TROUBLES)
def test_a_fault_names_its_lines_and_leaves_the_game_at_its_last_decision(cause, rules):
    book = rulebook(TABLE + rules)
    game = book.start(seed=0)
    before = game.view("all")
    with pytest.raises(PlayFault) as raised:
        answer(game, 0, "Dare")
    lines = enumerate(book.source.text.splitlines(), 1)
    assert raised.value.code == cause
    assert {number for number, text in lines if text.endswith("# here")} <= set(raised.value.lines)
    assert (game.view("all"), game.history) == (before, ())
    assert track(answer(game, 0, "Retreat"), "count up") == 100
    assert game.result is not None


@pytest.mark.parametrize("rules", [rules for _, rules in TROUBLES.values()], ids=TROUBLES)
def test_a_whole_match_meets_the_fault_too(rules):
    book = rulebook(TABLE.replace('"Retreat": count_up += 100', "") + rules)
    assert whole_match(book.machine(book.outline.settle()), 0, 100).has_fault


def test_a_fault_in_a_hooked_move_names_no_other_move():
    book = rulebook("""
        zone stock
        zone pile
        after move if destination == pile
          move top(stock) to stock
        setup
          create "No. 1" in stock
          move 1 from stock to stock
        play
          move 1 from stock to pile
    """)
    with pytest.raises(PlayFault) as raised:
        book.start(seed=0)
    assert raised.value.lines[0] == line_of(book, "top(stock)")
    assert line_of(book, "from stock to pile") in raised.value.lines
    assert line_of(book, "from stock to stock") not in raised.value.lines


def test_a_huge_range_is_not_called_a_loop():
    game = rulebook(TABLE + TROUBLES["a huge range"][1]).start(seed=0)
    with pytest.raises(PlayFault, match="too many numbers from 1 to 2000000000"):
        answer(game, 0, "Dare")


def test_a_fault_as_a_together_lands_keeps_the_other_answers():
    book = rulebook("""
        track share = 0
        play
          together for each player
            choose parts from 0 to 2
            divide(parts)
        event divide(parts: number)
          share += 12 / parts
    """)
    game = answer(book.start(seed=0), 0, "2")
    with pytest.raises(PlayFault) as raised:
        answer(game, 1, "0")
    assert raised.value.lines[0] == line_of(book, "12 / parts")
    assert track(answer(game, 1, "1"), "share") == 18


def test_an_endless_loop_over_many_cards_is_stopped_after_fewer_passes():
    def passes(cards):
        book = rulebook(f"""
            cards Many: every size from 1 to {cards}, named "Size {{size}}"
            zone stock hidden
            track laps = 0
            play
              create every Many in stock
              repeat
                laps += 1
        """)
        machine = book.machine(book.outline.settle())
        state = new_state(machine.layout, 0)
        with pytest.raises(Fault):
            machine.fast.launch(state, "game")
        return state.track(machine.layout, 0, None)

    assert passes(400) < passes(40) / 5


def test_texts_share_one_budget_and_cannot_stop_play():
    game = rulebook("""
        play
          repeat 50 times
            say "{count(1 to 90000)} in all."
          as p1
            choose "{count(1 to 90000)} again?"
              "Again": say "{count(1 to 90000)} at last."
    """).start(seed=0)
    assert log(game, 0).count("90000 in all.") == 1_000_000 // 90_000
    assert game.decision.prompt == "90000 again?"
    assert "90000 at last." in log(answer(game, 0, "Again"), 0)


def test_the_budget_starts_afresh_at_each_decision():
    game = rulebook("""
        track laps = 0
        play
          repeat 3 times
            repeat 90000 times
              nothing
            as p1
              choose "Again?"
                "Again": laps += 1
          p2 wins
    """).start(seed=0)
    for _ in range(3):
        game.choose(0)
    assert game.result.winners == (1,)


PYTHON = "'); __import__('os').system('zzz') #\\n%s"
LOOKS_LIKE_PYTHON = f"""
    kind lambda: None, True, exec
    cards def
      | name       | __class__ | import | traits   |
      | __dict__   | 3         | exec   | yield(2) |
      | {PYTHON.replace("#", "")} | 4 | None | |
    zone class public active
    zone s hidden
    track __init__ = 0
    track v1 = 0
    track t1 = 0
    value __builtins__(self: number) = self + 1
    trait yield(eval: number)
      "{PYTHON}"
      after raise: v1 += eval
    event raise
      t1 += 1
    action del(global from class "{PYTHON}")
      require global.__class__ == 3 "{PYTHON}"
      __init__ = __builtins__(global.__class__)
      raise
      say "{PYTHON}"
      move global to s
    play
      create every def in class
      as p1: take del
    scoring
      "{PYTHON}": __init__
"""


def test_names_and_texts_that_look_like_python_are_only_names_and_texts():
    game = rulebook(LOOKS_LIKE_PYTHON).start(seed=0)
    game.choose(0)
    assert (game.result.scores, track(game, "v1"), track(game, "t1")) == ((4, 4), 2, 1)
    assert "__import__('os').system('zzz')" in log(game, 0)
    assert len(names(game, "s")) == 1


@pytest.mark.parametrize("build", Build)
def test_no_word_of_a_rulebook_reaches_the_generated_source(build):
    """Renaming everything leaves the source as it was, and it holds no text at all."""
    words = "lambda|exec|def|__[a-z]+__|import|yield|class|self|eval|raise|del|global|zzz"
    renamed = re.sub(rf"\b({words})\b", lambda word: f"x{word[1].strip('_')}x", LOOKS_LIKE_PYTHON)
    sources = []
    for book in rulebook(LOOKS_LIKE_PYTHON), rulebook(renamed):
        sources.append(book.machine(book.outline.settle()).compiled.module(build).source())
    assert sources[0] == sources[1]
    constants = [node for node in ast.walk(ast.parse(sources[0])) if isinstance(node, ast.Constant)]
    assert not any(isinstance(node.value, str | bytes) for node in constants)


def test_a_quotient_past_32_bits_is_a_fault():
    book = rulebook("""
        track number = -2147483647
        play
          number -= 1
          number = number / -1
    """)
    with pytest.raises(PlayFault) as caught:
        book.start()
    assert caught.value.code == "overflow"


def test_a_caller_is_named_though_a_part_has_a_line_of_the_same_number():
    part = "event split(shares: number)\n  let share = 6 / shares\n"
    text = 'game "Test"\nplay: split(0)\nplayers 2\nuse "part.rules"\n'
    with pytest.raises(PlayFault) as caught:
        Rulebook(dsl.Source("test.rules", text, {"part.rules": part})).start()
    assert "6 / shares" in str(caught.value)
    assert "play: split(0)" in str(caught.value)
