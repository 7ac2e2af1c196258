"""A broken example fails `test` and stops nothing else, and a failure says what kind it is."""

import json

import pytest

import dsl
import interpreter
from interpreter.editor.draft import Draft, all_faults
from interpreter.lab.examples.positions import start_example
from interpreter.lab.examples.verdicts import run_examples
from interpreter.studio.reports import examples_report
from tests.support.commands import cardwright

RULES = """\
game "Pond"
players 2
option depth = 1 from 1 to 3
require depth < 3 "That is too deep."
cards Fish
  | name      | size |
  | Red Carp  | 1    |
  | Blue Pike | 2    |
zone pond
track pot = 0
value doubled = pot * 2
play
  for each player: cast
phase cast
  take catch or pass
action catch(card from pond)
  require card.size < 2 "It is too big."
  pot += depth
phase flood
  end "The pond floods."
phase dredge
  pot = 1 / pot
"""
SOUND = """\
example "Sound"
  given pond holds "Red Carp"
  run cast as p1
  p1 chooses catch
  expect pot == 1
"""
BROKEN = {
    "an unknown name": 'example "It"\n  expect kitty == 1',
    "a missing card": 'example "It"\n  given pond holds "Eel"',
    "a wrong type": 'example "It"\n  given pot = yes',
    "nobody acting": 'example "It"\n  run cast',
    "a rule that a stand-in cannot read": 'example "It"\n  given a Fish with size = doubled',
    "too large": 'example "It"\n  given a Fish with size = count(1 to 2000000000)',
    "a slip of syntax": 'example "It"\n  given pot = = 1',
    "an open bracket": 'example "It"\n  expect (pot == 1',
    "a broken text": 'example "It"\n  run say "{pot +}"',
    "a broken heading": 'example "It\n  expect pot == 0',
    "a faulty description": 'example "It"\n  "Deep." if kitty\n  expect pot == 0',
    "no steps": 'example "It"',
    "lost indentation": 'example "It"\ngiven pot = 1\nrun cast as p1\nexpect pot == 1',
    "a setting that has gone": 'example "It"\n  with tide = high\n  expect pot == 0',
    "a setting out of range": 'example "It"\n  with depth = 9\n  expect pot == 0',
    "refused settings": 'example "It"\n  with depth = 3\n  expect pot == 0',
    "inside a variant": 'variant deep if depth == 2\n  example "It"\n    with depth = 2\n    run (',
}


def source(*parts):
    return dsl.Source("pond.rules", "\n".join([RULES, *parts]))


def faults(text):
    return [each for each in dsl.check(dsl.parse(text)) if each.code != "unused"]


@pytest.mark.parametrize("example", BROKEN.values(), ids=BROKEN)
def test_a_broken_example_is_one_warning_and_one_failure(example):
    text = source(example, SOUND)
    [warning] = dsl.check(dsl.parse(text), lint=False)
    assert warning.severity == "warning"
    assert RULES.count("\n") < warning.span.line <= (RULES + example).count("\n") + 2

    rulebook = interpreter.Rulebook(text)
    assert rulebook.start(seed=1).decision is not None
    broken, sound = run_examples(rulebook)
    assert sound.passed
    assert broken.failure.cause == "setup"
    assert warning.message in broken.failure.happened
    assert [each.playable for each in examples_report(text)] == [False, True]
    with pytest.raises(dsl.RulebookError, match=warning.code):
        start_example(rulebook, broken.line)


@pytest.mark.parametrize(
    "rule",
    ["value lost = kitty", "value lost = = 1", "kitty += 1"],
    ids=["name", "syntax", "stray"],
)
@pytest.mark.parametrize("example", ['example "It"\n  given kitty = = 1', 'example "kitty"\nrun x'])
def test_a_broken_example_hides_no_error_of_the_rules(example, rule):
    [error] = [each for each in faults(source(example, rule)) if each.severity == "error"]
    assert error.span.line == source(example, rule).text.count("\n") + 1


def test_more_broken_examples_than_the_limit_on_faults_stop_nothing():
    text = source(*[BROKEN["a missing card"], 'example "It"\n  given "'] * 110, SOUND)
    assert {each.severity for each in faults(text)} == {"warning"}
    results = run_examples(interpreter.Rulebook(text))
    assert [each.passed for each in results] == [False] * 220 + [True]


def test_every_command_works_beside_broken_examples(tmp_path):
    old, new = tmp_path / "old.rules", tmp_path / "new.rules"
    old.write_text(source(SOUND).text)
    new.write_text(source(*BROKEN.values(), SOUND).text)
    few = ("--games", "2", "--jobs", "1", "--seats", "random")
    for command in [
        ("check", new),
        ("page", new),
        ("simulate", new, *few),
        ("diff", old, new, *few),
    ]:
        status, out, err = cardwright(*command)
        assert status == 0, out + err
    status, out, _ = cardwright("test", new, "--coverage", "--json")
    result = json.loads(out)
    assert (status, result["passed"], result["failed"]) == (1, 1, len(BROKEN))
    assert result["coverage"]["covered"] > 0


RENAMED = source(SOUND, SOUND, SOUND, 'example "Pike": given pond holds "Blue Pike"').text


@pytest.mark.parametrize("new", ["Minnow   ", "Red Perch"])
def test_a_renamed_card_is_one_message_that_names_its_successor(new, tmp_path):
    text = dsl.Source("pond.rules", RENAMED.replace("| Red Carp ", f"| {new}"))
    said = 'No card is called "Red Carp". 3 examples name it.'
    [warning] = faults(text)
    assert (warning.message, warning.suggestion) == (said, new.strip())

    draft = Draft(text)
    draft.faults = all_faults(draft.document, with_examples=True)
    before, _, after = text.text.rpartition("pot == 1")
    for _ in range(2):
        assert [each.message for each in draft.faults if "Carp" in each.message] == [said]
        draft.edit(f"{before}pot == 2{after}")

    (tmp_path / "pond.rules").write_text(text.text)
    status, out, _ = cardwright("test", str(tmp_path / "pond.rules"))
    assert (status, out.count("No card is called")) == (1, 1)
    assert said in out
    assert "1 passed, 3 failed" in out


def test_a_card_that_a_rule_misses_too_is_only_the_rule_s_error():
    text = source('setup: create "Eel" in pond', BROKEN["a missing card"])
    assert [each.severity for each in faults(text)] == ["error"]


@pytest.mark.parametrize(
    ("steps", "cause", "words"),
    [
        (["run flood", "given pot = 1"], "setup", "it ended at line 25 of the example"),
        (["run flood", "run cast as p1"], "setup", "The pond floods."),
        (["given pot = 1 / pot"], "setup", "zero"),
        (
            ['given pond holds "Blue Pike"', "run cast as p1", "p1 chooses catch"],
            "setup",
            "too big",
        ),
        (["run dredge"], "outcome", "zero"),
        (["expect pot == 5"], "outcome", "It is not so."),
        (["run cast as p1", "p1 is offered catch"], "outcome", "catch"),
        (['refused because "deep"'], "outcome", "A game starts"),
    ],
)
def test_a_failure_says_whether_the_set_up_fits(steps, cause, words, tmp_path):
    text = source("\n  ".join(['example "It"', *steps]))
    [entry] = examples_report(text)
    assert entry.failure["cause"] == cause
    assert words in entry.failure["happened"]

    (path := tmp_path / "pond.rules").write_text(text.text)
    sentence = {"setup": "The set-up no longer fits.", "outcome": "The outcome differs."}[cause]
    assert sentence in cardwright("test", path)[1]
    [example] = json.loads(cardwright("test", path, "--json")[1])["examples"]
    assert example["failure"]["cause"] == cause
