import pytest

import dsl

RULES = """game "Test"
players 2
track pot = 0
{ruling}
play
  if r == each_card: pot = 1
  if r in [each_player]: pot = 2
  p1 wins
example "Each player"
  with r = each_player
  run play
  expect pot == 2
"""


def parsed(ruling, rules=RULES):
    return dsl.parse(dsl.Source("test.rules", rules.format(ruling=ruling)))


@pytest.mark.parametrize(
    "answers", ["each_card", "whole_table", "whole_table or each_card or each_player"]
)
def test_a_decided_ruling_checks_and_is_no_longer_open(answers):
    document = parsed(f"ruling r = {answers}, decided")
    assert dsl.check(document) == []
    assert document.outline.rulings == ()
    assert document.outline.settle()["r"] == answers.split()[0]
    assert document.outline.settle(options={"r": "each_player"})["r"] == "each_player"


@pytest.mark.parametrize(("own", "other"), [("no", "yes"), ("6", "5")])
def test_a_decided_switch_or_number_still_takes_the_other_answer(own, other):
    rules = f'game "T"\nplayers 2\n{{ruling}}\nplay: p1 wins\npreset old: r = {other}\n'
    assert dsl.check(parsed(f"ruling r = {own}, decided", rules)) == []


def test_a_ruling_left_with_one_answer_gets_one_warning_with_the_way_out():
    [fault] = dsl.check(parsed("ruling r = whole_table"))
    assert (fault.severity, fault.code, fault.span.line) == ("warning", "undecided-ruling", 4)
    assert '", decided"' in fault.hint


@pytest.mark.parametrize("slip", ["each_crad", "each_cards", "each_car", "Each_card", "each_cart"])
def test_a_misspelt_answer_is_not_taken_for_a_new_one(slip):
    [fault] = dsl.check(parsed(f"ruling r = {slip}, decided"))
    assert (fault.severity, fault.span.line) == ("error", 6)
    assert slip in fault.message and "each_card" in fault.message


def test_an_option_cannot_be_decided():
    [fault] = dsl.check(parsed("option r = whole_table or each_card or each_player, decided"))
    assert "Only a ruling can be decided" in fault.message
