"""A column of `oui` and `non` is text, unless the rules need a truth of it."""

import pytest

import dsl
from dsl import typed
from dsl.document import parse
from dsl.text.source import Source

TABLE = """game "Fleet"
players 2
cards Unit
  | name  | naval | rare  |
  | Barge | oui   | false |
  | Scout | non   | true  |
track note: text
value loud(words: text) = "{words}!"
"""
TEXT, TRUTH = typed.TEXT, typed.TRUTH


@pytest.mark.parametrize(
    ("rules", "naval", "rare"),
    [
        ("play: note = Barge.naval", TEXT, TEXT),
        ("play: note = loud(Barge.rare)", TEXT, TEXT),
        ('value wet = ["oui"]\nplay\n  if Barge.naval in wet: nothing', TEXT, TEXT),
        ("play: as p1: choose word from (every Unit).naval", TEXT, TEXT),
        ("play\n  if Barge.naval and not Barge.rare: nothing", TRUTH, TRUTH),
        ("play\n  if Barge.naval: note = Barge.rare", TRUTH, TEXT),
        ('play\n  if note == "oui" and Barge.naval: nothing', TRUTH, TEXT),
        ("play\n  if Barge.naval and Barge.naval == Scout.rare: nothing", TRUTH, TRUTH),
        ('play: nothing\nexample "Rare"\n  expect Scout.rare', TEXT, TRUTH),
    ],
)
def test_the_rules_decide(rules, naval, rare):
    document = parse(Source(text=f"{TABLE}{rules}\n", name="fleet.rules"))
    assert not dsl.checker.check(document, lint=False)
    program = dsl.checker.build(document, document.outline.settle())
    types = {column.name: column.type for column in program.columns}
    assert (types["naval"], types["rare"]) == (naval, rare)
