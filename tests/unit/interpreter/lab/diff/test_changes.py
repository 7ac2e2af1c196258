"""The instant part of a comparison: the changes in the game's terms, and the broken examples."""

import json

import pytest

from dsl import Source
from interpreter.lab.diff import compare_edits
from interpreter.support.json_output import to_json
from tests.support.diff_versions import (
    EVERY_NAME,
    RACE,
    comparison,
    edited,
    line_of,
    renamed,
)

TOAD = '  | Toad | 2     | Brown |          | "Sit"   |\n'


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("| Hare | 4 ", "| Hare | 10 ", ["Hare: speed 4 → 10"]),
        ("Dig(2)  ", "", ["Mole: traits Dig(2) → (empty)"]),
        (TOAD, "", ["card Toad removed"]),
        (TOAD, TOAD + "  | Newt | 9 | Grey | | |\n", ["card Newt added"]),
        ("Brown, Grey", "Grey, Brown", ["row Grey moved"]),
        ("head_start = 0", "head_start = 3", ["option head_start: 0 → 3"]),
        ("shared or sudden", "sudden or shared", ["ruling ties: shared → sudden"]),
        ("Who wins a tie?", "And a tie?", ["ruling ties reworded"]),
        ("steps = head_start", "steps = 2", ["track steps: head_start → 2"]),
        ("hand private", "hand public", ["zone hand changed"]),
        ("bonus = 10", "bonus = 11", ["value bonus: 10 → 11, in variant storm"]),
        ("mode == wild", "mode != wild", ["variant storm changed"]),
        ("2 to 3", "2 to 4", ["players changed"]),
        ("{card} says", "{card} cries", ["action advance reworded"]),
        (
            "scoring\n",
            "after rest: me.steps += 1\nscoring\n",
            ["“after rest: me.steps += 1” added"],
        ),
        ("rest\n  if ties == sudden:", "rest  # a note\n\n  if (ties==sudden)\n     ", []),
    ],
)
def test_each_edit_is_told_in_the_games_terms(old, new, told):
    assert [change.text for change in comparison(edited((old, new))).changes] == told


def test_a_changed_rule_shows_only_the_lines_that_changed_in_each_version():
    new = "# a note\n" + edited(("me.steps += 1\n", "me.steps += 2\n"))
    (change,) = comparison(new).changes
    line = line_of("me.steps += 1\n", RACE)
    assert [(each.version, each.line, each.text) for each in change.lines] == [
        ("old", line, "  me.steps += 1"),
        ("new", line + 1, "  me.steps += 2"),
    ]


def test_moving_a_line_into_a_block_is_a_change():
    new = edited(("sudden: me.steps += 7\n", "sudden\n    me.steps += 7\n  "))
    assert [change.text for change in comparison(new).changes] == ["action rest changed"]


def test_renames_are_told_once_each_and_not_where_the_names_are_used():
    changes = comparison(renamed(**EVERY_NAME)).changes
    assert {change.kind for change in changes} == {"renamed"}
    assert {c.old: c.new for c in changes if c.sort != "example"} == EVERY_NAME


def test_a_rename_does_not_hide_a_change_beside_it():
    new = renamed(edited(("| Hare | 4 ", "| Hare | 7 ")), speed="haste")
    assert [change.text for change in comparison(new).changes] == [
        "column speed of Beast renamed to haste",
        "Hare: haste 4 → 7",
    ]


def test_a_rule_that_was_renamed_and_edited_is_still_one_rule():
    new = renamed(edited(("speed + bonus", "speed + bonus + 1")), advance="run_on")
    assert [change.text for change in comparison(new).changes] == [
        "action advance renamed to run_on",
        "action run_on changed",
    ]


def test_an_example_is_broken_only_if_it_did_not_fail_before():
    faster = edited(("| Hare | 4 ", "| Hare | 7 "))
    report = json.loads(json.dumps(to_json(compare_edits(Source("a", RACE), Source("b", faster)))))
    (broken,) = report["examples_broken"]
    assert (broken["name"], broken["line"]) == ("A Hare runs 4", line_of("example", RACE))
    assert broken["values"] == [{"text": "p1.steps", "value": "7"}]
    assert comparison(edited(("| Hare | 4 ", "| Hare | 8 ")), old=faster).examples_broken == []
