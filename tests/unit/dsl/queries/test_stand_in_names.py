"""Completion, hover, renaming and `fmt` know an example's stand-ins."""

from dsl import queries
from dsl.formatting import format_text
from dsl.queries.edits import apply
from tests.support import cursors
from tests.support.cursors import cursor, parsed, typed

EXAMPLE = """
example "{0}"
  given p1.hand holds a Potion "Café" with power = {1}, wounds = 1, 2 Potions
  run round as p1
  p1 chooses drink, "Café"
  expect "Café".power == {1}
"""
FIRST, SECOND = EXAMPLE.format("First", 6), EXAMPLE.format("Second", 7)
RULES = cursors.RULES.replace("Potions", "Brew")
TEXT = RULES + FIRST + SECOND


def renamed(marked, name):
    return apply(TEXT, queries.rename(*cursor(marked, TEXT), name))


def offered(old, new, text=TEXT):
    return {each.label for each in queries.complete(*typed(old, new, text))}


def test_a_stand_in_is_renamed_in_its_own_example_only():
    assert renamed('"‸Café".power == 6', "Jus") == RULES + FIRST.replace("Café", "Jus") + SECOND


def test_a_real_card_is_renamed_without_the_stand_ins_that_hide_it():
    assert renamed("| ‸Café", "Moka") == RULES.replace("Café", "Moka") + FIRST + SECOND


def test_tables_columns_and_tracks_are_renamed_in_stand_ins():
    for marked, old in [
        ("cards ‸Potion", "Potion"),
        ("‸power = 6", "power"),
        ("‸wounds", "wounds"),
    ]:
        assert renamed(marked, "Zoé") == TEXT.replace(old, "Zoé")


def test_hover_shows_the_line_that_makes_a_stand_in():
    assert "power = 7" in queries.hover(*cursor('"‸Café".power == 7', TEXT)).code


def test_completion_offers_tables_columns_and_the_example_s_own_names():
    assert {"Potion", "Type"} <= offered('a Potion "Café" with power = 6', "a ‸")
    assert offered("with power = 6", "with ‸") >= {"type", "power", "traits", "wounds"}
    text = RULES + FIRST.replace("Café", "Jus") + SECOND
    assert "Jus" in offered('drink, "Jus"', 'drink, "‸"', text)
    assert "Jus" not in offered('drink, "Café"', 'drink, "‸"', text)


def test_fmt_spaces_a_stand_in():
    crowded = TEXT.replace('"Café" with power = 6, wounds = 1, 2', '"Café"with power=6,wounds=1,2')
    assert format_text(parsed(crowded).source) == TEXT
