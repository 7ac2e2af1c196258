"""A designer's slip, planted in a real rulebook, is reported first: at its line, with its cause.

A slip rewrites the first match of a pattern, so it does not depend on where that stands.
"""

import re
from typing import NamedTuple

import pytest

import dsl
from interpreter import bundled


class Slip(NamedTuple):
    """`words` must stand in the message or the hint. `at` finds the line, if not the one edited."""

    name: str
    pattern: str
    replacement: str
    code: str
    words: str = ""
    at: str = ""


SUBSTANCES = [
    Slip("a track out of its block", r"^  (track health)", r"\1", "misplaced", "each player"),
    Slip("a missing opening bracket", r"^(event harm)\(", r"\1", "stray-bracket"),
    Slip("a misspelt column", r"\.damage\b", ".dammage", "unknown-column", '"damage"'),
    Slip("a misspelt zone", r"(move .* to me)\.field", r"\1.feild", "unknown-member", '"field"'),
    Slip("a misspelt keyword", r"^( +)shuffle ", r"\1shufle ", "unknown-word", '"shuffle"'),
    Slip("a misspelt declaration", r"^action ", "acton ", "unknown-word", '"action"'),
    Slip("a misspelt action", r"(take \w+ or )attack", r"\1atack", "unknown-name", '"attack"'),
    Slip("a misspelt answer", r"== loses", "== looses", "unknown-answer", '"loses"'),
    Slip("a misspelt trait in a table", r"\| Lucidité", "| Lucidite", "unknown-name", "Lucidité"),
    Slip(
        "a misspelt row in a table",
        r"(\| GHB +\| )Dépresseur",
        r"\1Dépreseur",
        "unknown-row",
        '"Dépresseur"',
    ),
    Slip(
        "a misspelt card in an example",
        r'holds "Caféine"',
        'holds "Cafeine"',
        "unknown-card",
        "Caféine",
    ),
    Slip("a missing closing quote", r'^( +require .*)"$', r"\1", "unclosed-text"),
    Slip("a missing opening quote", r'^( +require .*?)"', r"\1", "unclosed-text"),
    Slip("a missing colon after if", r"^( +if bonus > 0):", r"\1", "missing-word", '":"'),
    Slip(
        "a missing colon after a parameter",
        r"amount: number",
        "amount number",
        "missing-word",
        '":"',
    ),
    Slip("a missing bracket", r"count\(me\.field\)", "count(me.field", "unclosed-bracket"),
    Slip("a missing brace", r'(say "\{\w+)\}', r"\1", "unclosed-brace"),
    Slip("= for ==", r"^( +if \w+) == ", r"\1 = ", "wrong-word", '"=="'),
    Slip("== for =", r"^( +let \w+) = ", r"\1 == ", "wrong-word", 'single "="'),
    Slip("a line indented too far", r"^(  move card to me\.field)", r"  \1", "bad-indentation"),
    Slip("a line one space out", r"^ ( +move 3 from)", r"\1", "bad-indentation"),
    Slip("a block not indented", r"^(  for each player\n)  ", r"\1", "missing-block"),
    Slip(
        "a player for a card",
        r"move card to me\.field",
        "move me to me.field",
        "wrong-type",
        "a player",
    ),
    Slip("a card for a player", r"harm\(card\.owner,", "harm(card,", "wrong-type", ".owner"),
    Slip("a short table row", r"^(  \| Opium +\|[^|]*\|)[^|]*\|", r"\1", "bad-row", "fills only"),
    Slip(
        "a letter in a number",
        r"^(  \| Opium +\|[^|]*\| )\d+",
        r"\g<1>1O",
        "wrong-cell",
        "a number",
    ),
    Slip("a row written twice", r"^(  \| )Morphine", r"\1Opium", "duplicate", "Opium"),
    Slip(
        "a zone with no holder", r"count\(me\.field\)", "count(field)", "missing-holder", "me.field"
    ),
    Slip("a forgotten argument", r"(wear_down\(attacker), [\w.]+\)", r"\1)", "wrong-arguments"),
    Slip("a column changed", r"card\.wounds \+=", "card.life -=", "read-only", "column"),
    Slip(
        "a zone compared with a number", r"count\((me\.field)\) <", r"\1 <", "wrong-type", "count("
    ),
    Slip("a missing ending", r"^  verdict\n", "", "no-ending", at=r"^  turns from"),
    Slip(
        "an action never offered",
        r"(take .*) or retire",
        r"\1",
        "unused",
        "never offered",
        r"^action retire",
    ),
    Slip(
        "a trait on no card",
        r"^(trait Réconfort)",
        r'trait Oubli\n  "Takes no damage."\n  before hit if target == this: amount = 0\n\n\1',
        "unused",
        "No card has",
    ),
    Slip(
        "an answer with no rule",
        r"^(ruling overflow = .*)",
        r"\1 or to_rival",
        "same-answers",
        "to_rival",
    ),
    Slip("a deal of too many", r"move 3 from", "move 30 from", "too-few-cards", "30 cards"),
    Slip(
        "the next card told to all",
        r"^(  take )",
        r'  say "Next: {top(me.deck).type}."\n\1',
        "hidden-cards",
        '"deck"',
    ),
]
ATHANOR = [
    Slip(
        "a value that depends on itself",
        r"^(value hand_limit = )\d+",
        r"\1hand_limit + 1",
        "circular",
    ),
    Slip(
        "two values that depend on each other",
        r"^(value points\(player\) = ).*",
        r"\1(1 if qualified(player) otherwise 0)",
        "circular",
        "points",
    ),
    Slip("a fraction", r"^(value points_to_qualify = \d+)", r"\1.5", "bad-number"),
    Slip("a name in two words", r"^phase draw_card", "phase draw card", "split-name", "draw_card"),
    Slip("else for otherwise", r"^(  )otherwise$", r"\1else", "wrong-word", '"otherwise"'),
    Slip("a misspelt pattern", r"forming Suite", "forming Suit", "unknown-name", '"Suite"'),
    Slip("a meld without new", r"to new me\.melds", "to me.melds", "wrong-type", "to new"),
    Slip(
        "a misspelt setting in a preset",
        r"^(preset \w+: starting_stone)s",
        r"\1",
        "unknown-setting",
        "starting_stones",
    ),
    Slip("a title with no quotes", r'^game "(.*)"', r"game \1", "missing-quotes"),
    Slip(
        "hands too large for six",
        r"^(value hand_limit = )\d+",
        r"\g<1>14",
        "too-few-cards",
        "players = 6",
        r"^ +move hand_limit",
    ),
    Slip(
        "a rival's hand in a require",
        r"^(  require may_discard)",
        r"\1 and card.rank not in rival.hand.rank",
        "hidden-cards",
        '"hand"',
    ),
]
CHRONIQUES = [
    Slip(
        "a hook on a misspelt event",
        r"^(  after )activate",
        r"\1activte",
        "unknown-name",
        '"activate"',
    ),
    Slip("a long table row", r"^(  \| Kraken .*)", r"\1 3 |", "bad-row", "cells"),
    Slip("an unknown sort", r"\(attacker: card\)", "(attacker: crad)", "unknown-sort", '"card"'),
    Slip("single quotes", r'say "(A tie[^"]*)"', r"say '\1'", "missing-quotes"),
    Slip("a missing to", r"move card to destroyed", "move card destroyed", "missing-word", '"to"'),
    Slip(
        "a choice that is not kept",
        r"^(  card\.boosted = )stat(\n.*)\{stat\}",
        r"\1ATK\2ATK",
        "unused",
        "chosen value",
        r"^  choose stat",
    ),
]
MAUDIT_HALLOWEEN = [
    Slip(
        "a misspelt answer in a variant",
        r"^(variant \w+ if mode == )poker",
        r"\1pocker",
        "bad-setting",
        '"poker"',
    ),
    Slip(
        "a number for a test", r"if empty\(me\.hand\):", "if count(me.hand):", "wrong-type", "> 0"
    ),
    Slip(
        "a zone of another variant",
        r"(move amount from stock to )common_cards",
        r"\1spent_cards",
        "unknown-name",
        "variant",
    ),
    Slip("a missing comma", r"turn_up\((\d+), ", r"turn_up(\1 ", "missing-word", '","'),
]
CRAZY_EIGHTS = [
    Slip(
        "the named suit is not kept",
        r"^ +wanted_suit = suit\n",
        "",
        "unused",
        "chosen value",
        r"^ +choose suit",
    ),
]
SLIPS = {
    "substances": SUBSTANCES,
    "athanor": ATHANOR,
    "chroniques": CHRONIQUES,
    "maudit-halloween": MAUDIT_HALLOWEEN,
    "crazy-eights": CRAZY_EIGHTS,
}


def find(pattern, text):
    match = re.search(pattern, text, re.MULTILINE)
    assert match, f"The rulebook no longer has anything like {pattern}"
    return match


@pytest.mark.parametrize(
    ("rulebook", "slip"),
    [pytest.param(name, slip, id=f"{name}: {slip.name}") for name in SLIPS for slip in SLIPS[name]],
)
def test_a_slip_is_reported_first_at_its_line_with_its_cause(rulebook, slip):
    text = bundled()[rulebook].read_text("utf-8")
    edit = find(slip.pattern, text)
    text = text[: edit.start()] + edit.expand(slip.replacement) + text[edit.end() :]
    place = find(slip.at, text) if slip.at else edit
    document = dsl.parse(dsl.Source(rulebook, text))

    found = dsl.check(document)

    assert found, "Nothing was reported."
    first, shown = found[0], document.render(found[0])
    assert (first.span.line, first.code) == (text.count("\n", 0, place.start()) + 1, slip.code), (
        shown
    )
    assert slip.words in f"{first.message} {first.hint}", shown
