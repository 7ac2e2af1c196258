"""A game starts from an example's position, and any moment of a game can become an example."""

import random

import pytest

import dsl
from interpreter import Rulebook, load
from interpreter.api.autosave import saved_game
from interpreter.lab.examples.positions import PositionError, start_example
from interpreter.lab.examples.verdicts import run_examples
from interpreter.lab.examples.writing import write_example
from interpreter.lab.replay import replay
from tests.support.small_rulebooks import labels, line_of, names, play, rulebook, start

RULES = """
setup
  create every Beast in stock
  deal 2 from stock to players.hand
end when empty(stock) and empty(players.hand)
play
  turns from p1: turn
phase turn
  choose card from me.hand
  move card to me.field
  me.points += card.power
scoring
  "Points": me.points
example "A strong hand"
  given p2.hand holds "Cat", "Dog"
  given p2.points = 10
  run turn as p2
  p2 chooses "Dog"
  expect p2.points == 14
example "A weak hand"
  given p1.hand holds "Ant"
  expect count(p1.hand) == 1
"""


def pasted(game, name="Here"):
    source = game.rulebook.source
    text = f"{source.text}\n{write_example(game, name)}"
    loaded = Rulebook(dsl.Source(source.name, text, game.rulebook.document.attachments))
    return loaded, loaded.outline.examples[-1].line


def assert_written_truly(game):
    loaded, line = pasted(game)
    [result] = run_examples(loaded, [line])
    assert result.failure is None
    again = start_example(loaded, line)
    for part in ("zones", "tracks", "deciding", "log"):
        assert again.view("all")[part] == game.view("all")[part]


def test_a_game_starts_at_the_first_run_and_is_scored_when_that_is_over():
    game = start_example(rulebook(RULES), "A strong hand")
    assert (game.decision.player, labels(game.decision)) == (1, ["Cat", "Dog"])
    assert names(game.view(0), "p2.hand") == [None, None]
    assert play(game, "Cat").result.scores == (0, 13)


def test_an_example_is_found_by_some_words_or_by_its_line():
    loaded = rulebook(RULES)
    line = line_of(loaded, "A strong hand")
    assert {start_example(loaded, name).example for name in ("STRONG", line, str(line))} == {line}


@pytest.mark.parametrize(
    ("name", "words"),
    [("hand", "2 examples"), ("A strang hand", "Did you mean"), ("weak", 'has no "run"')],
)
def test_an_example_that_cannot_be_played_says_why(name, words):
    with pytest.raises(PositionError, match=words):
        start_example(rulebook(RULES), name)


def test_such_a_game_can_be_cloned_saved_and_written_down():
    game = play(start_example(rulebook(RULES), "strong").clone(), "Dog")
    assert replay(saved_game(game, ["human", "human"]))[0].result.scores == (0, 14)
    loaded, line = pasted(game)
    assert run_examples(loaded, [line])[0].passed


def test_no_ending_is_tested_during_a_written_set_up():
    assert_written_truly(play(start(RULES), "Dog"))


@pytest.mark.parametrize(
    ("name", "moves"), [("hearts", 9), ("gin-rummy", 12), ("goofspiel", 5), ("kuhn-poker", 9)]
)
def test_any_moment_of_a_game_is_written_as_an_example_that_leads_back_to_it(name, moves):
    game, chance = load(name).start(seed=2**62 + 1), random.Random(1)
    while game.result is None and len(game.history) < moves:
        game.choose(chance.choice(chance.choice(game.decisions).choices))
    assert_written_truly(game)


def test_odd_labels_taken_back_picks_the_clock_and_choices_in_the_set_up_are_written():
    game = start("""
        setup
          create every Beast in p1.hand
          as p1
            choose
              «Say "{{yes}}"»: nothing
              "No": nothing
        play
          as p1
            choose 2 cards from me.hand
            move cards to me.field
            me.points = clock
            choose last from me.hand
            move last to stock
        """)
    play(game, 'Say "{yes}"', "Ant").undo(0)
    play(game, "Cat").choose(game.decision.find("Dog"), clock=75)
    assert_written_truly(game)
    assert "Ant" not in write_example(game, "Here")
