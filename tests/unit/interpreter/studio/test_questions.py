"""What the studio says of each answer to a ruling, by reading the rules and by playing them."""

from pathlib import Path

import pytest

import dsl
from dsl.languages import speaking
from interpreter.studio.questions import ImpactRequest, describe_answers, impact_report
from interpreter.studio.requests import DraftRequest
from tests.support.translations import translate

RULES = """\
game "Race"
players 2
ruling cheer = no or yes
ruling stride = 1 from 1 to 3
  "How far, of {goal}?"
ruling winner = leader or loser
option goal = 9
each player
  track steps = 0

phase advance
  "Go {stride} of the {goal} steps."
  "The crowd cheers." if cheer and winner == leader
  my steps += stride
  if cheer or my steps > 1
    say "Hurrah!"
    say "Bravo!"
    say "Encore!"

value champion = p1

variant upset if winner == loser
  "The last shall be first."
  value champion = p2

play
  for each player: advance
  champion wins

example "Silence"
  with cheer = no
  expect goal == 9
"""


def answers(text, name, files=None):
    body = DraftRequest(text, files=files or {})
    [found] = (x for x in describe_answers(Path("race.rules"), body)["questions"] if x.name == name)
    return found, {
        each.answer: (each.description, [rule.text for rule in each.rules], each.examples)
        for each in found.answers
    }


def line_of(words):
    return RULES[: RULES.index(words)].count("\n") + 1


def test_a_number_is_written_into_the_words_and_the_rules_at_each_end_of_its_range():
    question, shown = answers(RULES, "stride")
    assert question.question == "How far, of 9?"
    assert shown == {n: ([f"Go {n} of the 9 steps."], [f"my steps += {n}"], []) for n in "13"}
    [rule] = question.answers[1].rules
    assert (rule.line, rule.within) == (line_of("my steps +="), "phase advance")


def test_a_changed_condition_shows_the_start_of_what_it_governs():
    assert answers(RULES, "cheer")[1] == {
        "no": ([], ['if my steps > 1\n  say "Hurrah!"\n  say "Bravo!"\n  …'], ["Silence"]),
        "yes": (["The crowd cheers. (if winner is leader)"], [], []),
    }


def test_a_variant_stands_against_what_it_replaces():
    assert answers(RULES, "winner")[1] == {
        "leader": (["The crowd cheers. (if cheer)"], ["value champion = p1"], []),
        "loser": (["The last shall be first."], ["value champion = p2"], []),
    }


def test_a_ruling_of_an_unsaved_base_game_lists_the_lines_that_read_it():
    question, _ = answers('extends "base.rules"\n', "winner", {"base.rules": RULES})
    assert [(each.file, each.line, each.text) for each in question.shared] == [
        ("base.rules", line_of("The crowd"), '"The crowd cheers." if cheer and winner == leader'),
        ("base.rules", line_of("variant"), "variant upset if winner == loser"),
    ]


def test_a_line_that_cannot_be_read_is_refused():
    with pytest.raises(dsl.RulebookError):
        answers(RULES + "value broken = (\n", "cheer")


def measured(ruling=None, progress=lambda done: None):
    body = ImpactRequest(RULES, ruling=ruling, bot="random")
    [result] = impact_report(Path("race.rules"), body, progress)
    return {each["name"]: each for each in result.data["questions"]}, result.data["interrupted"]


def test_the_question_that_changes_the_winner_comes_first_and_can_be_measured_alone():
    found, interrupted = measured()
    assert (next(iter(found)), len(found), interrupted) == ("winner", 3, False)
    assert found["cheer"]["weight"][:2] == [0, 0]
    [[loser]] = (each["answers"] for each in measured("winner")[0].values())
    assert "Player 1's wins: 100.0% → 0.0%" in loser["shifts"]


def test_a_stopped_run_keeps_only_what_it_tried():
    def stop(done):
        raise KeyboardInterrupt

    found, interrupted = measured(progress=stop)
    assert (interrupted, "winner" in found) == (True, False)


def test_a_part_that_is_opened_alone_shows_its_answers():
    part = "ruling stride = 1 or 2\nphase advance\n  my steps += stride\n"
    assert answers(part, "stride")[1] == {n: ([], [f"my steps += {n}"], []) for n in "12"}


def test_what_an_answer_says_is_read_from_the_rulebooks_translation(tmp_path):
    (path := tmp_path / "race.rules").write_text(RULES, "utf-8")
    french = {
        "Go {stride} of the {goal} steps.": "Sur {goal} cases, faites-en {stride}.",
        "The crowd cheers.": "La foule applaudit.",
        ("option", "winner"): "gagnant",
        ("answer", "leader"): "premier",
    }
    translate(path, french)
    with speaking("fr"):
        cheer, stride, _ = describe_answers(path, DraftRequest(RULES))["questions"]
    assert stride.answers[1].description == ["Sur 9 cases, faites-en 3."]
    assert cheer.answers[1].description == ["La foule applaudit. (si gagnant vaut premier)"]
