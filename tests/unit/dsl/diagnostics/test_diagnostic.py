"""How a diagnostic reads. After a change of wording, rewrite the snapshot and read it:

python -m tests.unit.dsl.diagnostics.test_diagnostic
"""

import re
from pathlib import Path

import pytest

import dsl
from dsl.checker.variant_combinations import settings_to_check, variants_never_on
from dsl.diagnostics.catalogue import (
    arranging,
    card_lists,
    checking,
    decks,
    examples,
    history,
    linting,
    reading,
    tables,
    translations,
    wordings,
)
from dsl.text.spelling import closest
from tests.support.case_files import CASES, read_cases

SNAPSHOT = CASES / "reading" / "rendered.txt"


def rendered_cases():
    """Every diagnostic of the reading cases, and one for each code that no case can give."""
    documents = [dsl.parse(case.source) for case in read_cases(CASES / "reading")]
    shown = [fault.render(each.source.text) for each in documents for fault in each.diagnostics]

    prose = dsl.parse(dsl.Source("prose.rules", "dear reader\n" * 200))
    shown.append(prose.diagnostics[-1].render(prose.source.text))
    never = dsl.parse(dsl.Source("never.rules", "players 2\nvariant trio if players == 3: zone a"))
    shown += [
        w.render(never.source.text) for w in variants_never_on(never, settings_to_check(never))
    ]
    wordy = dsl.parse(dsl.Source("wordy.rules", 'players 2\ngame "' + "a" * 10_001 + '"'))
    shown += map(wordy.render, wordy.diagnostics)
    lists = {"a.csv": "name;life\nFox;2,5"}
    listed = dsl.parse(
        dsl.Source("l.rules", 'players 2\ncards A from "a.csv"\nvalue life = 1', lists)
    )
    shown += [listed.render(each) for each in listed.diagnostics if each.code == "bad-list"]
    with pytest.raises(dsl.RulebookError) as refusal:
        dsl.read("absent.rules")
    return "\n\n".join([*shown, str(refusal.value)]) + "\n"


def test_the_snapshot_is_current_and_shows_every_code():
    snapshot = SNAPSHOT.read_text("utf-8")
    assert rendered_cases() == snapshot
    codes = {key.partition(".")[0] for key in reading.WORDINGS | card_lists.WORDINGS}
    assert set(re.findall(r"(?m)^\S.* \[([a-z-]+)\]$", snapshot)) == codes


def test_no_key_has_two_wordings():
    parts = reading, checking, linting, tables, examples, history, arranging, decks, card_lists
    assert len(wordings()) == sum(len(part.WORDINGS) for part in (*parts, translations))


def fault(span, message="Wrong."):
    return dsl.Diagnostic("a.rules", dsl.Span(*span), "error", "code", message, "Mend it.")


def test_carets_stand_under_the_place_after_tabs_and_wide_letters():
    assert fault((2, 9, 2, 12)).render("play\n\tlet 山札 bad").split("\n") == [
        "a.rules:2:9: error: Wrong. [code]",
        "  2 |  let 山札 bad",
        "    |           ^^^",
        "  Mend it.",
    ]


def test_a_long_line_is_shown_around_the_place():
    _, line, carets, _ = fault((1, 501, 1, 504)).render("x" * 500 + "bad" + "x" * 500).split("\n")
    assert len(line) < 130
    assert line[carets.index("^") :].startswith("bad")


def test_no_text_of_a_rulebook_steers_the_terminal():
    hostile = "\x1b[2J\x9b\u202e\r\x07"
    assert not set(hostile) - set("[2J") & set(fault((1, 1, 1, 2), hostile).render(hostile))


def test_json_has_the_keys_of_the_contract():
    assert fault((1, 2, 3, 4)).as_json() == {
        "file": "a.rules",
        "line": 1,
        "column": 2,
        "end_line": 3,
        "end_column": 4,
        "severity": "error",
        "code": "code",
        "message": "Wrong.",
        "hint": "Mend it.",
    }


@pytest.mark.parametrize(
    ("word", "meant"),
    [("dammage", "damage"), ("ELAN", "Élan"), ("hand size", "hand_size"), ("x", None)],
)
def test_the_closest_name_is_found_whatever_its_case_and_accents(word, meant):
    assert closest(word, ["damage", "Élan", "hand_size"]) == meant


if __name__ == "__main__":
    Path(SNAPSHOT).write_text(rendered_cases(), "utf-8")
