"""`same_play` is true for a change of words, and for nothing that some setting could tell."""

import re

import pytest

from interpreter import bundled
from interpreter.lab.diff.equivalence import proved_same
from interpreter.support.json_output import to_json
from tests.support.diff_versions import EVERY_NAME, RACE, comparison, edited, renamed


def same(new, old=RACE):
    both = comparison(new, old)
    return proved_same(both.old.document, both.new.document)


@pytest.mark.parametrize(
    "new",
    [
        re.sub(r"(?m)^ +", lambda margin: margin[0] * 2, RACE).replace("\n", "  # a note\n\n"),
        renamed(**EVERY_NAME),
        renamed(depth="how_far"),
        edited(("{card} says {card.motto}.", "{me} runs."), ('"Your move."', '"{me} to play."')),
        edited(('"Delve"', '"Run"'), ('"Steps"', '"Distance"'), ('"Race"', '"Dash"')),
        edited(("expect p1.steps == 4", "expect p1.steps > 3")),
    ],
    ids=["layout", "every name", "a parameter", "texts", "labels and cells", "an example"],
)
def test_layout_names_and_texts_leave_play_the_same(new):
    assert same(new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("| Hare | 4 ", "| Hare | 5 "),
        ("| 4     | Brown", "| 4     | Grey "),
        ("Dig(2)", "Dig(3)"),
        ("move card to me.field", "move card to me.hand"),
        # None of these shows under the default settings.
        ("steps = head_start", "steps = 0"),
        ("steps = head_start", "steps = spare"),
        ("head_start = 0 from 0 to 5", "head_start = 0 from 0 to 6"),
        ("bonus = 10", "bonus = 11"),
        ("me.steps += 7", "rival.steps += 7"),
        ("if mode == wild", "if ties == sudden"),
        ("stormy: mode = wild", "stormy: mode = plain"),
        ("higher it.speed", "lower it.speed"),
    ],
)
def test_a_change_that_some_setting_reads_is_never_called_the_same(old, new):
    assert not same(edited((old, new)))


def test_a_name_in_a_line_that_the_default_settings_drop_still_counts():
    old = edited(("cards Beast\n", "cards Beast\n  column weight = 1\n"))
    assert not same(edited(("higher it.speed", "higher it.weight"), text=old), old)


def test_the_words_of_texts_count_once_a_rule_compares_texts():
    old = edited(("me.steps += 1\n", "me.steps += count(distinct(me.hand.motto))\n"))
    assert same(edited(('"Delve"', '"Tunnel"')))
    assert not same(edited(('"Delve"', '"Run"'), text=old), old)
    old = edited(("me.steps += 1\n", 'me.steps += position(["a1"], "a{me.steps}")\n'))
    assert not same(edited(('"a1"', '"a2"'), text=old), old)


def test_a_bundled_rulebook_is_the_same_after_a_rename():
    text = bundled()["substances"].read_text(encoding="utf-8")
    new = renamed(text, health="vitality", Caféine="Café", attack="strike", starting_health="start")
    report = to_json(comparison(new, text).play(20))
    assert (report["same_play"], report["games"]) == (True, 0)
