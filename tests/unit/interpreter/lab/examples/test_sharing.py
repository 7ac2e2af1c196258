"""Examples with different settings share a compilation, and each still sees its own answers."""

from itertools import product

import pytest

import dsl
import interpreter
from interpreter.engine.machine import Machine
from interpreter.lab.examples import verdicts

RULES = """\
game "Harvest"
players 2 to 3
option crop = 1
option doubled = no
ruling tax = free or flat
  "Is there a tax?"
option size = 1
option storm = no
cards Sack: every weight from 1 to size
track pot = 0
play: reap
phase reap
  pot = crop * count(every Sack) + players
  if doubled: pot += pot
  if tax == flat: pot -= 1
variant stormy if storm
  phase reap: pot = -crop
"""


@pytest.fixture
def compiled(monkeypatch):
    programs = []
    monkeypatch.setattr(verdicts, "Machine", lambda each: programs.append(each) or Machine(each))
    return programs


def passes(*examples):
    text = "".join(
        f'example "It"\n  with {settings}\n  run reap\n  expect pot == {pot}\n'
        for settings, pot in examples
    )
    rulebook = interpreter.Rulebook(dsl.Source("harvest.rules", RULES + text))
    return [each.passed for each in verdicts.run_examples(rulebook)]


def test_numbers_truths_and_words_share_one_compilation(compiled):
    examples = [
        (f"crop = {crop}, doubled = {doubled}, tax = {tax}", (crop + 2) * times - taken)
        for crop, (doubled, times), (tax, taken) in product(
            range(5), [("no", 1), ("yes", 2)], [("free", 0), ("flat", 1)]
        )
    ]
    assert passes(*examples) == [True] * 20
    assert len(compiled) == 1


@pytest.mark.parametrize(
    ("setting", "pots"), [("size = 3", (8, 11)), ("players = 3", (5, 6)), ("storm = yes", (-2, -3))]
)
def test_what_is_fixed_before_play_is_compiled_apart(setting, pots, compiled):
    others = [(f"crop = {crop}, {setting}", pot) for crop, pot in zip((2, 3), pots, strict=True)]
    assert passes(("crop = 2", 4), ("crop = 3", 5), *others) == [True] * 4
    assert len(compiled) == 2


def test_no_example_passes_on_the_answers_of_another():
    found = passes(("crop = 2", 4), ("crop = 3", 4), ("size = 3", 3), ("crop = 5", "kitty"))
    assert found == [True, False, False, False]
