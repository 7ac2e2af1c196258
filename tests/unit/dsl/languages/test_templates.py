"""French numbers, plurals, elisions and contractions, as its grammar has them."""

import pytest

from dsl.languages import Plural, Template, best_language, formatted, language_named, speaking


@pytest.mark.parametrize(
    ("template", "value", "expected"),
    [
        ("la main de {x}", "Alice", "la main d’Alice"),
        ("la main de {x}", "Émile", "la main d’Émile"),
        ("la main de {x}", "Hugo", "la main de Hugo"),
        ("la main de {x}", "Le Fou", "la main de Le Fou"),
        ("le monde {x}", "entier", "le monde entier"),
        ("jouez-la {x}", "ici", "jouez-la ici"),
        ("Le {x}", "atout", "L’atout"),
        ("va de {x}", "le talon", "va du talon"),
        ("va de {x}", "la pioche", "va de la pioche"),
        ("À {x}", "les joueurs", "Aux joueurs"),
        ("jusqu’à {x}", "le tour", "jusqu’au tour"),
        ("de {x}", "", "de "),
        ("{x:,}", 1234567, "1\u202f234\u202f567"),
        ("{x:.1%}", 0.613, "61,3\u202f%"),
        ("{x}", "1,5. 3%", "1,5. 3%"),
        ("{x} {x:partie|parties}", 0, "0 partie"),
        ("{x} {x:partie|parties}", 2, "2 parties"),
        ("{x} {x:point|points}", 1.5, "1,5 point"),
        ("{x} {x:point|points}", "1\u202f000", "1\u202f000 points"),
        ("{x:une carte|{x} cartes}", 3, "3 cartes"),
        ("{x}", "{x.__class__}", "{x.__class__}"),
    ],
)
def test_a_french_template_follows_french_grammar(template, value, expected):
    with speaking("fr"):
        assert Template(template).format(x=value) == expected


def test_zero_is_plural_in_english_and_singular_in_french():
    assert Plural("{count} game", "{count} games").format(0) == "0 games"
    french = Plural("{count} partie", "{count} parties", language=language_named("fr"))
    assert [french.format(n) for n in (0, 1, 2)] == ["0 partie", "1 partie", "2 parties"]


def test_a_number_that_has_no_value_yet_takes_the_plural():
    with speaking("fr"):
        assert Template("{0} {0:dégât|dégâts}").format("{points}") == "{points} dégâts"


def test_the_language_goes_back_after_its_block():
    with speaking("fr"):
        assert formatted(1.5) == "1,5"
    assert formatted(1.5) == "1.5"


@pytest.mark.parametrize(
    ("wanted", "code"),
    [(["fr-CA"], "fr"), (["xx", "FR_fr.UTF-8", "en"], "fr"), (["en", "fr"], "en"), (["C"], "en")],
)
def test_the_first_installed_language_is_chosen(wanted, code):
    assert best_language(wanted) == code
