"""Each kind of step passes when it is true and fails when it is not."""

import pytest

from interpreter.lab.examples import runner
from interpreter.lab.examples.verdicts import PendingQuestion, run_examples
from tests.support.small_rulebooks import line_of, rulebook

RULES = """
option hard = no
require players == 2 or not hard "The hard game is a duel."
play
  as p1: turn
phase turn
  take lay or fan or pass "Your move."
action lay(card from me.hand, target from rivals)
  require card.power < 4 "{card} is too strong."
  move card to me.field
  me.points += card.power
  tell target "Take that."
action fan(2 cards from me.hand)
  move cards to me.field
phase turns_for_ever
  repeat
    turn
phase stall
  repeat
    take pass
phase mumble
  say "{top(stock)}"
phase stutter
  take pass "{top(stock)}"
trait Echo
  after lay
    me.points += 10
"""

POSITION = ['given p1.hand holds "Ant", "Bee", "Dog"', "run turn as p1"]


def rulebook_with(*steps):
    return rulebook(RULES + 'example "It"' + "".join(f"\n  {step}" for step in steps))


def failure(*steps):
    [result] = run_examples(rulebook_with(*steps))
    assert result.passed is (result.failure is None)
    return result.failure


@pytest.mark.parametrize(
    ("true", "false", "happened"),
    [
        ("expect count(p1.hand) == 3", "expect count(p1.hand) == 2", "It is not so."),
        ("p1 is asked", "p2 is asked", "Player 2 is not being asked anything."),
        ("p2 is not asked", "p1 is not asked", "Player 1 is being asked: Your move."),
        ("p1 is offered lay", 'p1 is offered "Ant"', '"Ant" is not on offer to Player 1.'),
        ('p1 is not offered "Ant"', "p1 is not offered lay", '"lay" is on offer to Player 1.'),
        (
            "p1 is offered only pass, fan, lay",
            "p1 is offered only lay",
            "Player 1 is also offered fan and Pass.",
        ),
        ('p1 sees "Ant"', 'p2 sees "Ant"', 'Player 2 does not see "Ant".'),
        ('p2 does not see "Ant"', 'p1 does not see "Ant"', 'Player 1 sees "Ant".'),
        ('p1 chooses lay, "Ant"', 'p1 chooses lay, "Dog"', '"Dog" is refused: Dog is too strong.'),
        ("p1 chooses pass", "p2 chooses pass", "Player 2 is not being asked anything."),
        (
            'p1 chooses fan, "Ant", "Bee", done',
            "p1 chooses done",
            '"done" is not on offer to Player 1.',
        ),
    ],
)
def test_a_claim_about_the_position(true, false, happened):
    assert failure(*POSITION, true) is None
    assert failure(*POSITION, false).happened == happened


def test_a_refusal_must_be_one_and_give_that_reason():
    laying = [*POSITION, "p1 chooses lay"]
    assert failure(*laying, 'p1 is refused "Dog" because "too strong"') is None
    assert "too strong" in failure(*laying, 'p1 is refused "Dog" because "weak"').happened
    assert "is on offer" in failure(*laying, 'p1 is refused "Ant" because "strong"').happened
    assert "no rule refuses" in failure(*laying, 'p1 is refused "Cat" because "strong"').happened


def test_each_seat_reads_its_own_log_which_does_not_tell_the_given_cards():
    laid = [*POSITION, 'p1 chooses lay, "Ant", p2']
    assert failure(*laid, 'p2 reads "Take that"', 'p2 does not read "Bee"') is None
    assert "No line" in failure(*laid, 'p1 reads "Take that"').happened
    assert failure(*laid, 'p2 does not read "that"').happened == "Player 2 reads: Take that."


def test_only_a_question_with_one_answer_may_be_left_out():
    steps = [*POSITION, 'p1 chooses lay, "Bee"', "expect p1.points == 2"]
    assert failure(*steps) is None
    assert failure("with players = 3", *steps).questions[0].choices == ("Player 2", "Player 3")
    assert failure('given p1.hand holds "Bee"', "run turn as p1", "p1 chooses lay, p2") is None


def test_a_given_leaves_the_open_question_open():
    steps = ["given p1.points = 5", 'p1 chooses lay, "Bee", p2', "expect p1.points == 7"]
    assert failure(*POSITION, *steps) is None


def test_a_failure_shows_the_values_the_log_and_the_rules_that_fired():
    steps = ["given give p1 Echo", 'p1 chooses lay, "Bee", p2', "run turn as p2"]
    loaded = rulebook_with(*POSITION, *steps, "expect p2.points == 0 and p1.points == 2")
    [result] = run_examples(loaded)
    found = result.failure
    assert (result.name, result.line) == ("It", line_of(loaded, "example"))
    assert (found.span.line, found.expected) == (line_of(loaded, "expect"), "p1.points == 2")
    assert found.values == (("p1.points", "12"),)
    assert found.questions == (PendingQuestion(1, "Your move.", ("Pass",)),)
    assert found.log[-1] == "Player 1's points: 12 (was 2)."
    assert (found.fired[-2].line, found.fired[-2].text) == (
        line_of(loaded, "after lay"),
        "Player 1's Echo: after lay (Bee, Player 2)",
    )


@pytest.mark.parametrize(
    ("test", "shown"),
    [
        ("all(players by it.points > 1)", "false for Player 2"),
        ("not all(players by it.points < 3)", "true for all"),
        ("any(players by it.points > 2)", "false for all"),
        ("not any(players by it.points > 1)", "true for Player 1"),
        ("all(each(players by it.points > 1))", "yes and no"),
        ("empty(players where it.points > 1)", "Player 1"),
    ],
)
def test_a_failed_all_or_any_names_the_items_that_decide_it(test, shown):
    [part] = failure("given p1.points = 2", f"expect {test}").values
    assert part.value == shown


@pytest.mark.parametrize(
    "step", ["run move 1 from stock to p1.hand", "run mumble", "expect top(stock).power == 1"]
)
def test_a_fault_or_a_slip_in_a_text_fails_the_example(step):
    assert failure(step).fault.code in ("too-few-cards", "empty")


def test_a_slip_in_a_prompt_fails_the_example():
    assert "cannot be worked out" in failure("run stutter as p1", "p1 chooses pass").happened


def test_after_the_end_an_example_can_expect_but_not_play():
    assert failure("run p2 wins", "expect game_over and winners == p2") is None
    assert failure("run p2 wins", "run turn as p1").happened.endswith("Player 2 wins.")


def test_play_on_finishes_the_run_or_gives_up(monkeypatch):
    assert failure(*POSITION, "play on", "p1 is not asked") is None
    monkeypatch.setattr(runner, "MAX_ANSWERS", 50)
    assert "not over after 50" in failure("run stall as p1", "play on").happened


def test_settings_are_refused_only_where_the_example_says_so():
    hard = "with hard = yes, players = 3"
    assert failure(hard, 'refused because "a duel"') is None
    assert "is a duel" in failure(hard, 'refused because "a race"').happened
    assert "starts" in failure("with players = 3", 'refused because "a duel"').happened


def test_examples_keep_their_order_and_their_own_settings_and_can_be_picked():
    example = 'example "{0}"\n  with players = {1}\n  expect count(players) == 2\n'
    loaded = rulebook(RULES + "".join(example.format(*each) for each in ("A2", "B3", "C2")))
    results = run_examples(loaded)
    assert [(each.name, each.passed) for each in results] == [
        ("A", True),
        ("B", False),
        ("C", True),
    ]
    assert run_examples(loaded, lines=[results[1].line]) == [results[1]]


def test_play_must_keep_an_always_but_a_given_position_need_not():
    def outcome(*steps):
        example = "".join(f"\n  {step}" for step in (*steps, 'p1 chooses lay, "Bee", p2'))
        rules = RULES + 'always p1.points < 2 "Too many."\nexample "It"' + example
        return run_examples(rulebook(rules))[0].failure

    holding, turns = POSITION[0], "run turns_for_ever as p1"
    assert outcome(holding, turns).happened.endswith("no longer holds. Too many.")
    assert outcome(holding, "given p1.points = 5", turns) is None
