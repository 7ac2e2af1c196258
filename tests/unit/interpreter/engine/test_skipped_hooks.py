"""A hook cannot set itself off again, and the reasons say when that stopped one."""

from interpreter.lab.examples.verdicts import run_examples
from interpreter.lab.reasons import why
from tests.support.small_rulebooks import line_of, rulebook, start

ECHO = """
track rung = 0
track limit = 0 from 0 to 9 private
event ring(n: number): rung += 1
after ring if {condition}: ring(n + 1)
play
  limit = 5
  ring(1)
  as p1: choose number from 1 to 2
example "It rings for ever"
  run ring(1)
  expect rung > 2
"""
SKIPPED = "after ring (2) is skipped: a hook cannot set itself off again while it runs"


def skipped(game, reader="all"):
    return [(n.line, n.text) for n in why(game, 0, reader).reasons if "skipped" in n.text]


def test_why_names_the_hook_that_was_skipped():
    game = start(ECHO.format(condition="n < 5"))
    assert skipped(game) == skipped(game, 1) == [(line_of(game.rulebook, "after ring"), SKIPPED)]


def test_a_failed_example_names_it_too():
    (result,) = run_examples(rulebook(ECHO.format(condition="n < 5")))
    assert result.failure.fired[-1].text == SKIPPED


def test_a_hook_whose_condition_fails_is_not_called_skipped():
    assert not skipped(start(ECHO.format(condition="n < 2")))


def test_a_seat_is_not_told_when_the_condition_read_a_secret():
    game = start(ECHO.format(condition="n == 1 or n < limit"))
    assert skipped(game) and not skipped(game, 1)
