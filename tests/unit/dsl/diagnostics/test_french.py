"""Diagnostics in French: the same faults as in English, and no English left in them."""

import re
from string import Formatter

import pytest

import dsl
from dsl import limits, queries
from dsl.diagnostics.catalogue import wordings
from dsl.diagnostics.catalogue.limits import stated
from dsl.languages import speaking
from tests.support.typed_programs import build, document
from tests.unit.dsl.checker import test_checker
from tests.unit.dsl.diagnostics import test_diagnostic

ENGLISH_WORDS = re.compile(
    r"\b(the|is|are|an|of|and|not|no|this|has|each|line|row|list|track|card|player|number)s?\b"
)
# What is quoted, a line to copy, and a list of names are all in the rulebook's own language.
CODE = re.compile(r'«.*?»|".*?"|\w*\(.*?\)|\xa0: [\w"]\S*( .*)?$|avec players = .*|named ')
OWN_REASONS = re.compile(r"At most .*|A duel is for two")


def places(rendered):
    return re.findall(r"(?m)^(\S.*?:\d+:\d+): .* (\[[a-z-]+\])$", rendered)


@pytest.mark.parametrize("suite", [test_checker, test_diagnostic], ids=["checking", "reading"])
def test_every_case_has_the_faults_that_it_has_in_english_and_no_english_word(suite):
    with speaking("fr"):
        french = suite.rendered_cases()
    assert sorted(places(french)) == sorted(places(suite.SNAPSHOT.read_text("utf-8")))
    lines = (line for line in french.splitlines() if not re.match(r" +\d* \|", line))
    said = (re.sub(r"^\S.*?:\d+:\d+: \w+\xa0: | \[[a-z-]+\]$", "", line) for line in lines)
    left = {line for line in said if ENGLISH_WORDS.search(CODE.sub("", line))}
    assert {line for line in left if not OWN_REASONS.search(line)} == set()


def test_every_wording_can_be_filled():
    with speaking("fr"):
        for key, wording in wordings().items():
            parts = Formatter().parse(wording.message + wording.hint)
            worded = "".join(wording.worded(**{name: "2" for _, name, _, _ in parts if name}))
            assert worded.count("«") == worded.count("»"), key


def messages(rules):
    with speaking("fr"):
        faults = dsl.check(document(rules), lint=False)
    return [each.message.replace("\xa0", " ") for each in faults]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("play\n  shuffle 3", "« 3 » est un nombre, mais il faut ici une zone."),
        ("play\n  for each player: take jump", "Aucune action ne s’appelle « jump »."),
        ("value all_imps = every Imp", "Aucun tableau ne s’appelle « Imp »."),
        (
            "teams 2\nvalue odd = abs(teams where yes)",
            "« teams where yes » est une liste d’équipes, mais il faut ici un nombre.",
        ),
    ],
)
def test_a_noun_has_its_gender_and_its_elision(rules, message):
    assert messages(rules) == [message]


def test_a_limit_is_stated_with_the_figure_that_it_has_now():
    with speaking("fr"):
        said = stated(limits.Limit(12_345, limits.MAX_LIST_LENGTH.name, "items"))
    assert said == "La limite pour la longueur d’une liste est de 12\u202f345 éléments."


def test_a_column_of_prices_is_blamed_in_place_of_the_rule_that_adds_them():
    table = "cards Coin\n  | name | price |\n  | A | $1 |\n  | B | $3 |\n"
    [message] = messages(table + "value cost(card) = card.price * 2")
    assert message.startswith("« $1 » fait de « price » une colonne de texte")


def test_a_program_is_the_same_in_every_language():
    rules = "value luck(player) = 1\nplay\n  for each player\n"
    rules += "    sides [me], rivals\n    change me.luck by 1 this game"
    with speaking("fr"):
        french = build(rules)
    english = build(rules)
    assert french.texts == english.texts
    assert [each.name for each in french.traits] == [each.name for each in english.traits]


def test_completion_and_hover_explain_a_built_in():
    source = dsl.parse(dsl.Source("a.rules", 'game "A"\nplayers 2\nvalue n = count(players)\n'))
    with speaking("fr"):
        note = queries.hover(source, 3, 12).note
        offered = {each.label: each.note for each in queries.complete(source, 4, 1)}
    assert note == "Le nombre d’éléments. Ici, c’est un nombre."
    assert offered["zone"] == "mot-clé"
