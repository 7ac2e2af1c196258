"""What is offered at a cursor, on lines that are half written."""

import pytest

import dsl
from dsl import queries
from tests.support.cursors import RULES, parsed, typed

LINE = "pot += bonus"


def offered(old, new):
    return [each.label for each in queries.complete(*typed(old, new))]


def test_the_rulebook_has_no_error():
    assert dsl.check(parsed(RULES), lint=False) == []


@pytest.mark.parametrize(
    ("old", "new", "wanted", "unwanted"),
    [
        (LINE, "me.‸", "hand health next", "power wounds pot if"),
        (LINE, "move top(me.hand).‸", "power wounds owner strength", "health"),
        (LINE, "if count(players.he‸", "health", "power"),
        (LINE, 'say "🍷 é {rival.‸', "health", "power"),
        (LINE, 'say "{rival.‸} left"', "health", "power"),
        (LINE, 'say "{‸', "bonus me pot", "amount"),
        (LINE, "move ‸", "stock bonus top", "amount wins phase"),
        (LINE, "move top(stock) ‸", "to", "if stock"),
        (LINE, "‸", "if shuffle hit pot bonus", "drink trait amount"),
        (LINE, "if during ‸", "round hit drink", "pot"),
        (LINE, "if me did ‸", "round hit drink", "pot"),
        (LINE, "if me did drink this ‸", "round game", "pot"),
        (LINE, "pot = times(‸", "round anyone", "pot"),
        (LINE, "move my ‸", "hand", "power"),
        (LINE, "sort stock by ‸", "power wounds pot", "health"),
        (LINE, "take ‸", "drink pass secretly", "round pot"),
        (LINE, "if mode == ‸", "calm wild", "pot Feu"),
        (LINE, "give me Élan until end of ‸", "round", "hit drink"),
        ("amount -= points", "amount -= po‸", "points amount card this", "bonus"),
        ("before hit if card == this", "before ‸", "hit move drink", "pot"),
        ("if mode == wild", "if mo‸", "mode dose players", "pot"),
        ("with mode = calm", "with mode = ‸", "calm wild", "dose"),
        ("with mode = calm", "with ‸", "mode seed preset", "pot"),
        ("amount: number", "amount: ‸", "number Potion list", "pot"),
        ("zone stock hidden", "zone stock ‸", "hidden active", "if pot"),
        ("track pot = 0", "tr‸", "track trait", "shuffle"),
        ("| Feu  | 3 ", "| ‸  | 3 ", "Feu Eau", "Élan"),
        ("run round as p1", "‸", "p1 p2 given expect", "pot shuffle"),
        ("run round as p1", "p1 chooses ‸", "drink pass p2", "pot hit"),
        ("hit(card, strength(card))", "hit(‸", "card best", "bonus"),
        ("hit(card, strength(card))", "require not strength(card.‸", "power", "health"),
        ("kind Type: Feu, Eau", 'cards N: every rank from 1 to 3, named "{‸', "rank", "me"),
        (LINE, "move item(me.‸", "hand", "power"),
        ("me.health += pot", "me.‸", "health", "power"),
    ],
)
def test_what_can_stand_at_the_cursor_is_offered(old, new, wanted, unwanted):
    labels = set(offered(old, new))
    assert set(wanted.split()) <= labels
    assert not set(unwanted.split()) & labels


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (LINE, 'move "Eau d‸'),
        (LINE, 'if top(stock) == "‸": nothing'),
        ('holds "Thé vert"', 'holds "Café", "‸'),
        ('drink, "Thé vert"', 'drink, "‸"'),
    ],
)
def test_quotes_offer_the_cards(old, new):
    assert offered(old, new) == ["Thé vert", "Café", "Eau de vie"]


def test_a_card_replaces_all_that_was_typed_of_it():
    document, line, column = typed(LINE, 'move "Eau d‸')
    assert queries.complete(document, line, column)[0].span == dsl.Span(line, 9, line, 14)


@pytest.mark.parametrize("new", ['say "The ‸', "nothing # me.‸"])
def test_prose_is_not_completed(new):
    assert offered(LINE, new) == []


def test_what_has_the_right_type_comes_first():
    labels = offered(LINE, "shuffle ‸")
    assert labels.index("stock") < labels.index("bonus")
    assert set(offered("card.type == Feu", "card.type == ‸")[:2]) == {"Feu", "Eau"}


def test_any_cursor_gets_an_answer():
    document = parsed(RULES)
    for line, row in enumerate(RULES.split("\n"), 1):
        for column in range(1 + line % 13, len(row) + 2, 13):
            for each in queries.complete(document, line, column):
                assert (each.span.line, each.span.end_column) == (line, column)
