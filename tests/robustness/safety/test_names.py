"""A name that means something to Python, or to the generated code, is a name like any other."""

import ast
import keyword
import re
from string import Template

import pytest

import dsl
from dsl.checker import builtins
from dsl.parsing.tokens import keywords
from interpreter import Rulebook
from interpreter.api.autosave import saved_game
from interpreter.compiler import Build
from interpreter.lab.examples.verdicts import run_examples
from interpreter.lab.replay import replay
from interpreter.publish.text.game_page import page
from tests.robustness.safety import hostile

RULES = Template("""
game "Names"
players 2
option $option = 2
ruling $ruling = $answer or other_answer
preset $preset: $option = 3
kind $kind: $row, other_row
cards $table
  | name  | $column | shade     | traits    |
  | $card | 4       | $row      | $trait(5) |
  | Plain | 1       | other_row |           |
  column $worked = it.$column * 10
zone $zone public active
each player
  track $track = 0
comparison $comparison of card: higher it.$column
pattern $pattern: exactly 2
ranking $ranking of 2 by it.$column
  $category: exactly 2
value $value($parameter: number) = $parameter + $option
variant $variant if $ruling == $answer
  setup: create every $table in $zone
trait $trait($amount: number)
  after $event: p2.$track += $amount
event $event
play: $phase
phase $phase
  for each $item in $zone: p1.$track += $item.$worked
  as p1: take $action
action $action($pick from $zone where it.shade == $row)
  let $local = $value($pick.$column)
  if $pick beats top($zone) by $comparison and $zone forms $pattern: me.$track += $local
  if $ranking($zone) == $category: me.$track += 100 * count(every $kind)
  $event
scoring
  "Points": me.$track
example "E"
  with preset $preset
  run setup
  expect $option == 3 and $card.$column == 4
""")
PLACES = RULES.get_identifiers()
SCORES = (40 + 10 + (4 + 2) + 100 * 2, 5)
PYTHON_NAMES = (
    *(
        "class",
        "state",
        "__init__",
        "None",
        "self",
        "_",
        "__class__",
        "__builtins__",
        "def",
        "True",
    ),
    *("lambda", "import", "yield", "exec", "len", "tuple", "ｃｌａｓｓ"),
)


def rulebook(names):
    return Rulebook(dsl.Source("names.rules", RULES.substitute(zip_places(names))))


def zip_places(names):
    return dict(zip(PLACES, names, strict=False))


def plain():
    return rulebook([f"my_{place}" for place in PLACES])


def generated(book, build):
    return book.machine(book.outline.settle()).compiled.module(build).source()


def names_of_generated_code():
    """One short name of each family, such as `v1`. Not the language's own words."""
    book = plain()
    found = {
        word for build in Build for word in re.findall(r"\b[^\W\d]\w*", generated(book, build))
    }
    own = {
        *keywords(),
        *builtins.NAMES,
        *builtins.FUNCTIONS_BY_NAME,
        *re.findall(r"(?<!\$)\b\w+", RULES.template),
    }
    own |= {name for members in builtins.MEMBERS.values() for name in members}
    families = {re.sub(r"\d+", "", word): word for word in sorted(found - own, reverse=True)}
    return sorted(
        word for word in families.values() if len(word) < 6 and not keyword.iskeyword(word)
    )


def test_each_name_works_in_each_place():
    names = list({n.casefold(): n for n in (*names_of_generated_code(), *PYTHON_NAMES)}.values())
    assert len(names) >= len(PLACES) and len(names) > len(PYTHON_NAMES) + 5
    sources = [generated(plain(), build) for build in Build]
    for turn in range(len(names)):
        turned = names[turn:] + names[:turn]
        book, placed = rulebook(turned), zip_places(turned)
        assert dsl.check(book.document, lint=False) == [], placed
        assert [generated(book, build) for build in Build] == sources, placed
        game = book.start(seed=1)
        while game.decision:
            assert all(choice.label for choice in game.decision.choices), placed
            game.choose(0)
        assert game.result.scores == SCORES and game.view(0)["log"], placed
        assert [each.passed for each in run_examples(book)] == [True], placed
        assert page(book.document, "names")
        if turn % 8 == 0:
            assert replay(saved_game(game, ["human"] * 2))[0].result.scores == SCORES


@pytest.mark.parametrize("build", Build)
def test_generated_code_holds_no_text_and_none_of_the_rulebooks_words(build):
    hostile_code = generated(Rulebook(dsl.Source("hostile.rules", hostile.RULES)), build)
    assert not re.findall(r"__\w+__|MARKER|alert|\b(?:lambda|exec|locals|self)\b", hostile_code)
    assert "my_" not in generated(plain(), build)
    constants = [
        each for each in ast.walk(ast.parse(hostile_code)) if isinstance(each, ast.Constant)
    ]
    assert constants and not any(isinstance(each.value, str | bytes) for each in constants)
