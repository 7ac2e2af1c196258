"""Hover, definitions, references, the outline and quick fixes."""

import pytest

import dsl
from dsl import queries
from dsl.queries.edits import apply
from tests.support.cursors import RULES, cursor, lines_of, parsed


@pytest.mark.parametrize(
    ("marked", "wanted"),
    [
        ("{me.he‸alth}", ["track health = 10"]),
        ("{bonus‸}", ["let bonus = 1"]),
        ("    ‸round\n", ["phase round", "phase round"]),
        ("‸amount -= points", ["event hit(card, amount: number)"]),
        ("{‸points}", ["trait Tolérance(points: number) is resistance"]),
        ("| ‸Élan", ["trait Élan"]),
        ("== ‸wild", ["option mode = calm or wild"]),
        ("chooses ‸drink", ["action drink(card from me.hand)"]),
        ('move "C‸afé"', ["| Café       | Feu  | 3     | Élan         |"]),
        ("‸rival.health", []),
    ],
)
def test_a_name_leads_to_its_declarations(marked, wanted):
    assert lines_of(queries.definitions(*cursor(marked))) == wanted


def test_namesakes_are_told_apart_by_type():
    text = RULES.replace("track wounds", "track health") + '  expect "Café".health == 0\n'
    spans = queries.references(*cursor("track ‸health = 0", text), declared=False)
    assert lines_of(spans, text) == ['expect "Café".health == 0']


def test_a_definition_may_be_in_a_part():
    text = 'game "G"\nplayers 2\nuse standard_deck\nvalue all_cards = every Card\n'
    [span] = queries.definitions(*cursor("every ‸Card", text))
    assert span.file == "(bundled)/parts/standard-deck.rules"


@pytest.mark.parametrize(
    ("marked", "code", "note"),
    [
        ("‸strength(card))", "value strength(card) = card.power + dose", "Here it is a number."),
        ("‸rival.health", "", "The first of the rivals. Here it is a player."),
        ("‸any(players", "any(list)\nany(list by it.rank > 3)", "Whether there is an item."),
        ("run ‸round", 'phase round\n  "One player\'s go."\n', ""),
        ("phase ‸round\n    me", "phase round\n  me.health += pot", ""),
        ('move "‸Café"', "| name       | type | power | traits       |\n| Café ", ""),
    ],
)
def test_hover_shows_the_rules_own_text(marked, code, note):
    found = queries.hover(*cursor(marked))
    assert found.code.startswith(code)
    assert found.note.startswith(note)


def test_hover_works_beside_a_broken_line():
    text = RULES.replace("take drink or pass", "take drink or")
    assert queries.hover(*cursor("‸pot += bonus", text)).code == "track pot = 0"


def test_the_outline_nests():
    inside = {
        each.name: [c.name for c in each.children] for each in queries.contents(parsed(RULES))
    }
    assert inside["each player"] == ["hand", "field", "health"]
    assert inside["storm"] == ["round"]
    assert inside["Tolérance"] == ["before hit if card == this"]


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("{me.health}", "{me.helth}"),
        ('move "Café"', 'move "Cafe"'),
        ('holds "Thé vert"', 'holds "the vert"'),
        ("create every", "craete every"),
        ("| Tolérance(2) |", "| Tolerance(2) |"),
        ("| Élan ", "| Elan "),
        ("mode == wild", "mode == wilde"),
        ("with mode = calm", "with mode = calme"),
        ("with mode = calm", "with mod = calm"),
        ("every Potion", "every Potions"),
        ("strength(card))", "strenght(card))"),
    ],
)
def test_a_quick_fix_undoes_the_mistake(right, wrong):
    document = parsed(RULES.replace(right, wrong, 1))
    [fault] = [each for each in dsl.check(document) if each.suggestion]
    assert apply(document.source.text, [queries.quick_fix(document, fault)]) == RULES
