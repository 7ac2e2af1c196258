"""The pages in French: whole games with no English left, and two languages at one table."""

import re

import polib
import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, link
from tests.support.fitting import faults_of_fit
from tests.support.gestures import play_out
from tests.support.long_run import IS_LONG
from tests.support.manual_pages import ROOT

FRENCH = {"locale": "fr-FR"}
CATALOGUES = ("pages/fr/table", "fr/server", "fr/play", "fr/story")
FITTED_GESTURE = 12

# All that can be read or heard, but for the rulebook's own source.
TEXTS = """() => [...document.querySelectorAll("title, body :not(pre, noscript)")].flatMap((x) => [
  ...[...x.childNodes].map((node) => node.data ?? ""),
  ...["aria-label", "title", "placeholder", "alt"].map((name) => x.getAttribute(name) ?? ""),
]).join(" ")"""


def words_of(text):
    return set(re.findall(r"[^\W\d_]{2,}", re.sub(r"\{[^{}:]*[:}]", " ", text).lower()))


def english_words(rulebook):
    """The words of the game's and the table's English that none of their French has."""
    paths = [ROOT / f"rulebooks/{rulebook}.fr.po", *ROOT.glob("rulebooks/parts/*.fr.po")]
    paths += [ROOT / f"interpreter/catalogue/{name}.po" for name in CATALOGUES]
    entries = [entry for path in paths for entry in polib.pofile(path)]
    english = " ".join(f"{each.msgid} {each.msgid_plural}" for each in entries)
    french = " ".join(" ".join([each.msgstr, *each.msgstr_plural.values()]) for each in entries)
    return words_of(english) - words_of(french)


@pytest.mark.parametrize(
    ("rulebook", "settings", "device"),
    [
        pytest.param(
            "substances", {"seed": 11, "options": {"starting_health": 10}}, PHONE, id="substances"
        ),
        pytest.param("athanor", {"seed": 3, "options": {"starting_stones": 1}}, {}, id="athanor"),
        pytest.param("chroniques", {"seed": 1}, {}, id="chroniques"),
        pytest.param("maudit-halloween", {"seed": 1}, {}, id="maudit"),
    ][: None if IS_LONG else 1],
)
def test_a_whole_game_shows_no_english(server, visit, rulebook, settings, device):
    table = server.open(rulebook, ("human", "random"), **settings)
    player, seen = visit(link(table, 0), **FRENCH, **device), set()

    def read(visitor, count=0):
        seen.update(words_of(visitor.page.evaluate(TEXTS)))
        if count == FITTED_GESTURE:
            assert faults_of_fit(visitor) == []

    play_out([player], after_each=read)
    read(player)
    for name in ("Règles", "Menu"):
        player.button("Fermer").click()
        player.button(name).click()
        read(player)
    english = english_words(rulebook)
    assert {"the", "your", "turn"} <= english and {"partie", "terminée", "joueur"} <= seen
    assert " ".join(sorted(seen & english)) == ""


def test_two_seats_read_two_languages_and_one_of_them_switches(server, visit):
    table = server.open("substances", seed=11)
    english, french = visit(link(table, 0)), visit(link(table, 1), **FRENCH)
    expect(french.page.locator("html")).to_have_attribute("lang", "fr")
    expect(french.zone("p1.hand").locator(".zone-label")).to_contain_text("Main")
    expect(english.zone("p1.hand").locator(".zone-label")).to_contain_text("Hand")
    expect(english.question).to_have_text("Waiting for Player 2…")

    english.button("Menu").click()
    english.page.get_by_role("combobox", name="Language").select_option("Français")
    expect(english.question).to_have_text("On attend Joueur 2…")
    english.button("Menu").click()
    english.page.get_by_role("combobox", name="Langue").select_option("English")
    english.button("Menu").click()
    english.button("Concede").click()
    english.button("Concede").click()
    expect(english.dialog).to_contain_text("Player 2 wins.")
    expect(french.page.get_by_role("log", name="Discussion")).to_contain_text(
        "Joueur 1 a abandonné."
    )

    phrases = """async () => {
      const { WORDS, STUDIO_WORDS, dateOf } = await import("/static/words.js");
      const { compiled } = await import("/static/templates.js");
      const { default: { language } } = await import("/catalogues.js");
      const seamed = compiled("De {name}, à {zone}", "fr", language);
      return [
        ...[0, 1, 2, 1e6].map(WORDS.PLAYER_COUNT), WORDS.WINS(["A", "B", "C"]),
        STUDIO_WORDS.REPLAY_STOPPED({ made: 1, count: 2, player: "", label: "", reason: "" }),
        seamed({ name: "Émile", zone: "les piles" }), seamed({ name: "le talon", zone: "Ava" }),
        dateOf("2026-08-01"),
      ].map((text) => text.replace(/\\s/g, " ").split(".")[0]);
    }"""
    assert french.page.evaluate(phrases) == [
        *("0 joueur", "1 joueur", "2 joueurs", "1 000 000 joueurs", "A, B et C gagnent"),
        *("1 coup rejoué sur 2", "D’Émile, aux piles", "Du talon, à Ava", "1 août 2026"),
    ]
