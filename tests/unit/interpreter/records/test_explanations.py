import pytest

from interpreter import PlayFault
from tests.support.small_rulebooks import line_of, start

RULES = """
value strength(player) = sum(player.hand by it.power)
value bonus(card)
  5 if card == Ant
  0
value share(amount: number) = 12 / amount
comparison fight of Beast
  Ant beats Dog
  higher it.power
trait Tonic
  change power by 2 if card == this
play
  create [Ant, Dog] in p1.field
  create [Bee, Cat] in p2.hand
  shuffle p2.hand
  give "Ant" Tonic
  p1.points = 4
  as p1
    choose "Wait"
      "On"
scoring
  "Points": me.points
  "Bonus": sum(me.field by bonus(it))
  "Sweep": 10 if empty(me.field)
"""


@pytest.fixture(scope="module")
def game():
    return start(RULES)


def steps(explanation):
    return [(step.text, step.rule) for step in explanation.steps]


def test_a_score_is_explained_down_to_the_lines_of_its_values(game):
    explanation = game.explain(1, "score", 0)
    assert explanation.value == "9"
    assert [step.text for step in explanation.steps] == [
        "Points (Player 1): 4",
        "bonus (Ant): 5",
        "bonus (Dog): 0",
        "Bonus (Player 1): 5",
        "Sweep (Player 1): does not apply",
    ]
    assert explanation.steps[1].line == line_of(game.rulebook, "5 if card == Ant")


def test_a_column_is_its_printed_value_then_each_change(game):
    assert steps(game.explain(None, "power", "p1.field[1]")) == [
        ("power (Ant), as printed: 1", "| Ant  | 1     |"),
        ("power (Ant): 3", "change power by 2 if card == this"),
    ]


def test_a_comparison_names_the_line_that_settled_it(game):
    explanation = game.explain(0, "fight", "Dog", "Ant")
    assert (explanation.value, steps(explanation)) == (
        "no",
        [("fight (Ant, Dog): yes", "Ant beats Dog")],
    )


@pytest.mark.parametrize("question", [("strength", 1), ("power", "p2.hand[1]")])
def test_what_reads_an_unknown_card_is_withheld(game, question):
    assert [game.explain(reader, *question).withheld for reader in (0, None, 1, "all")] == [
        True,
        True,
        False,
        False,
    ]
    assert game.explain(0, *question).steps == ()


def test_a_card_that_the_reader_does_not_know_cannot_be_found_by_name(game):
    assert game.explain(1, "power", "Bee").value == "2"
    with pytest.raises(ValueError, match="'Bee' is not a card"):
        game.explain(0, "power", "Bee")


def test_a_bad_question_or_a_fault_leaves_the_game_as_it_was(game):
    before = game.view("all")
    with pytest.raises(ValueError, match='called "luck"'):
        game.explain(0, "luck")
    with pytest.raises(ValueError, match="card and card"):
        game.explain(0, "fight", "Ant")
    with pytest.raises(PlayFault, match="divides by zero"):
        game.explain(0, "share", 0)
    assert game.view("all") == before
