"""Faults between full checks, and positions in text that cleaning changes."""

import pytest

import dsl
from interpreter.editor.draft import Draft, all_faults
from interpreter.editor.positions import Positions
from tests.support.cursors import RULES


def test_a_fault_in_another_variant_follows_its_line_until_it_is_mended():
    text = RULES.replace("+= pot", "+= pott")
    draft = Draft(dsl.Source("a.rules", text))
    [fault] = draft.faults = all_faults(draft.document, with_examples=False)
    draft.edit("\n\n" + text)
    assert [each.span.line for each in draft.faults] == [fault.span.line + 2]
    draft.edit("\n\n" + RULES)
    assert draft.faults == []


@pytest.mark.parametrize(
    ("text", "position", "place"),
    [
        ("🍷é x", (0, 4), (1, 4)),
        ("e\u0301 x", (0, 3), (1, 3)),
        ("\ufeffa x", (0, 3), (1, 3)),
        ("a\r\nb\rx", (2, 0), (3, 1)),
        ("a\u2028 x", (0, 3), (2, 2)),
        ("a\r\r\n x", (2, 1), (2, 2)),
    ],
)
def test_the_last_letter_is_found_from_either_side(text, position, place):
    assert Positions(text).place(*position) == place
    assert Positions(text).position(*place) == position
