"""Each case in cases.txt is a rulebook, some answers, and the text that a person would write."""

import re
import unicodedata
from pathlib import Path

import pytest

import dsl
from dsl.settling import SettleError, accepted, settle

HEAD = 'game "Test"\nplayers 2\ntrack pot = 0\n\n'
_CASE = re.compile(r"^=== (.*?)\n(.*?)^--- (.*?)\n(.*?)(?=^===|\Z)", re.MULTILINE | re.DOTALL)
CASES = _CASE.findall(Path(__file__).with_name("cases.txt").read_text(encoding="utf-8"))


def settled(text, keep=False, files=None, **answers):
    document = dsl.parse(dsl.Source("test.rules", text, files))
    return settle(document, accepted(document.outline, answers), keep)


def text_of(settlement):
    return settlement.document.source.typed


@pytest.mark.parametrize(
    ("before", "answers", "after"), [pytest.param(*x[1:], id=x[0]) for x in CASES]
)
def test_the_rewritten_text(before, answers, after):
    result = settled(HEAD + before, **dict(each.split("=") for each in answers.split()))
    assert text_of(result) == HEAD + after
    assert result.warnings == ()


def test_odd_layout_and_typed_characters_stay():
    words = unicodedata.normalize("NFD", "«\xa0Été\u202f!\xa0»")
    rules = (
        f"ruling r = a or b\nplay\n\tif(r==a)and pot>0\n\t\tif r==a\n\t\t\tsay {words}   # l’été"
    )
    wanted = f"play\n\tif pot>0\n\t\tsay {words}   # l’été"
    assert text_of(settled(HEAD + rules, r="a")) == HEAD + wanted


def test_a_very_long_chain_loses_one_branch():
    branches = "".join(f"  otherwise if pot == {n}: pot = 0\n" for n in range(20))
    rules = f"ruling r = no or yes\nplay\n  if r: pot = 1\n{branches}"
    wanted = "play\n" + branches.replace("otherwise ", "", 1)
    assert text_of(settled(HEAD + rules, r="no")) == HEAD + wanted


def test_keeping_puts_the_answer_first_and_removes_nothing():
    rules = "ruling r = a or b or c  # Why?\nplay\n  if r == a: pot = 1\n  if r == c: pot = 2\n"
    wanted = rules.replace("a or b or c", "b or a or c, decided")
    assert text_of(settled(HEAD + rules, keep=True, r="b")) == HEAD + wanted


@pytest.mark.parametrize("opening", ["", "variant inner if players == 2\n  "])
def test_a_ruling_of_another_file_is_decided_in_this_one(opening):
    files = {"part.rules": f"{opening}ruling r = a or b\nvalue prize = 1 if r == a otherwise 2\n"}
    rules = 'use "part.rules"\n\nplay\n  if r == b: pot = prize\n'
    result = settled(HEAD + rules, files=files, r="b")
    wanted = 'use "part.rules"\n\nruling r = b or a, decided\n\nplay\n  pot = prize\n'
    assert text_of(result) == HEAD + wanted
    assert result.document.outline.rulings == ()
    assert result.document.outline.settle()["r"] == "b"


def test_a_ruling_that_a_part_reads_stays_declared():
    files = {"part.rules": "value prize = 1 if r == a otherwise 2\n"}
    rules = 'use "part.rules"\nruling r = a or b\nplay\n  pot = prize\n'
    wanted = rules.replace("a or b", "b or a, decided")
    assert text_of(settled(HEAD + rules, files=files, r="b")) == HEAD + wanted


def test_a_result_with_an_error_is_refused():
    rules = 'ruling r = 1 or 0\npattern Pair: at least r\nplay\n  say "{[] forms Pair}"\n'
    with pytest.raises(SettleError, match="pattern Pair: at least 0"):
        settled(HEAD + rules, r="0")


@pytest.mark.parametrize(
    ("answers", "reason"),
    [
        ({"r": "c"}, "a or b"),
        ({"q": "a"}, "no option or ruling"),
        ({"o": "no"}, "Only a ruling"),
        ({"r": "b"}, "Not yet."),
    ],
)
def test_what_is_no_answer_is_refused(answers, reason):
    rules = 'ruling r = a or b\noption o = yes\nrequire r == a and o "Not yet."\nplay: nothing\n'
    with pytest.raises(dsl.SettingsError, match=reason):
        settled(HEAD + rules, **answers)


def test_a_value_that_a_lasting_change_alters_is_no_constant():
    play = (
        "play\n  for each player\n    set me.shielded to yes this play\n"
        "    if me.shielded: pot += 1\n"
    )
    result = settled(HEAD + "ruling r = no or yes\nvalue shielded = r\n" + play, r="no")
    assert text_of(result) == HEAD + "value shielded = no\n" + play


def test_a_value_of_several_words_stays_a_list_of_cards():
    rules = (
        "zone stock\nzone pile\nruling r = no or yes\nvalue spare_cards\n  stock + pile if r\n"
        '  stock\nplay\n  say "{spare_cards}"\n'
    )
    assert "value spare_cards = cards(stock)\n" in text_of(settled(HEAD + rules, r="no"))


def test_a_lasting_ignore_goes_with_its_only_trait():
    rules = (
        "ruling r = no or yes\ntrait Ward\n  nothing\nplay\n  if r: give p1 Ward\n"
        "  ignore Ward of p1 this play\n  pot = 1\n"
    )
    assert text_of(settled(HEAD + rules, r="no")) == HEAD + "play\n  pot = 1\n"
