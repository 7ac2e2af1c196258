"""Each request and socket is answered in its own language, whatever was asked before."""

import json
import re

import pytest

from tests.support.translations import market, translate
from tests.support.web_clients import in_this_process

FRENCH = {"Accept-Language": "fr-FR,fr;q=0.9,en;q=0.8"}


def language_of(server, path="/", **headers):
    reply = server.request(path, **headers)
    assert reply.headers["Vary"] == "Accept-Language, Cookie"
    return re.search('<html lang="(.*)">', reply.body.decode())[1]


@pytest.mark.parametrize(
    ("accepted", "cookie", "language"),
    [
        ("", "", "en"),
        ("fr-CA", "", "fr"),
        ("en-US,fr;q=0.5", "", "en"),
        ("en;q=0.2, de, FR ; q=0.7", "", "fr"),
        ("fr;q=0, de", "", "en"),
        (";q=.,*;q=é", "", "en"),
        ("en", "theme=dark; cardwright-language=fr", "fr"),
        ("fr", "cardwright-language=en", "en"),
        ("fr", "cardwright-language=klingon", "fr"),
    ],
)
def test_a_choice_comes_before_the_browsers_preferences(server, accepted, cookie, language):
    assert language_of(server, **{"Accept-Language": accepted, "Cookie": cookie}) == language


def test_the_servers_language_overrides_the_browsers_but_not_a_choice(tmp_path):
    with in_this_process(tmp_path / "tables.sqlite", language="fr") as server:
        assert language_of(server, "/table/any", **{"Accept-Language": "en"}) == "fr"
        assert language_of(server, "/table/any", Cookie="cardwright-language=en") == "en"


def test_a_page_and_its_words_come_already_translated(server):
    assert "<title>Atelier · Cardwright" in server.request("/studio/any", **FRENCH).body.decode()
    for headers, forms in (({}, ["player", "players"]), (FRENCH, ["joueur", "joueurs"])):
        script = server.request("/catalogues.js", **headers).body.decode()
        sent = json.loads(script.removeprefix("export default ").removesuffix(";"))
        assert sent["catalogues"]["table"]["PLAYER_COUNT"] == [f"{{count:,}} {x}" for x in forms]


def test_refusals_are_in_the_language_of_whoever_is_refused(server):
    assert server.request("/api/tables", **FRENCH).json == {
        "code": "owner-only",
        "reason": "Seule la personne qui a lancé le serveur peut faire cela.",
    }
    table = server.open("turns")
    french, english = server.join(table, 0, language="fr"), server.join(table, 1)
    for client, reason in ((french, "Pour l’étape, "), (english, "The step is ")):
        client.ask("concede")
        assert client.ask("review", step=99) == "bad-number"
        assert client.frames[-1]["reason"].startswith(reason)


def test_a_rulebook_is_listed_set_up_and_checked_in_each_language_in_turn(server, folder):
    rules = market(folder)
    french = {"Market": "Marché", "How fast is it?": "À quel rythme ?"}
    translate(rules, french | {("answer", "slow and steady"): "lent", ("zone", "stock"): "réserve"})
    for headers, title, question, answers, hint in (
        ({}, "Market", "How fast is it?", None, "Did you mean"),
        (FRENCH, "Marché", "À quel rythme ?", {"slow and steady": "lent"}, "dire"),
    ) * 2:
        listed = server.request("/api/lobby", **headers).json["rulebooks"]
        [game] = (each for each in listed if each["name"] == "market")
        assert (game["title"], game["names"].get("answer")) == (title, answers)
        assert game["rulings"][0]["answers"] == ["slow_and_steady", "fast"]
        described = server.request("/api/rules", {"rulebook": "market"}, **headers).json
        assert described["questions"]["pace"] == question
        draft = {"text": rules.read_text("utf-8").replace("to stock", "to stokc"), "thorough": True}
        checked = server.request("/api/studio/market/check", draft, server.owner, **headers).json
        [error] = (each for each in checked["faults"] if each["severity"] == "error")
        assert checked["outline"]["title"] == title and hint in error["hint"]
    welcome = server.join(server.open("market"), 0, language="fr").latest("welcome")
    assert welcome["names"]["zone"] == {"stock": "réserve"}


def test_two_seats_read_one_game_in_two_languages(server):
    table = server.open("turns")
    french, english = server.join(table, 0, language="fr"), server.join(table, 1)
    onlooker = server.join(table, 0)
    assert french.catch_up().latest("notice")["text"].startswith("Votre lien")
    assert (french.decision["prompt"], onlooker.decision["prompt"]) == (
        "Que faites-vous\u202f?",
        "What do you do?",
    )
    french.choose("lay", "Ant")
    for client, name, told in (
        (french, "Joueur 1", "Joueur 1 choisit «\u00a0lay\u00a0»\u00a0: Ant"),
        (english, "Player 1", "Player 1 lays Ant"),
        (onlooker, "Player 1", "Player 1 lays Ant"),
    ):
        frame = client.catch_up().latest("view")
        assert client.table["seats"][0]["name"] == frame["view"]["players"][0]["name"] == name
        assert frame["playback"]["steps"][0]["text"].startswith(told)
    assert english.ask("rename", name="Joueur 1") == "name-taken"

    french.do("concede")
    late = server.join(table, 1, language="fr")
    said = [each.catch_up().latest("talk")["lines"][-1]["text"] for each in (french, late, english)]
    assert said == ["Joueur 1 a abandonné.", "Joueur 1 a abandonné.", "Player 1 conceded."]
    assert server.store.chat(table["id"], 1)[0].text == "Player 1 conceded."
    assert server.store.listing(table["id"]).seating.names == ("Player 1", "Player 2")


def test_translated_rules_leave_out_the_english_names_of_inks(server, folder):
    translate(market(folder), {"Market": "Marché"})
    for headers, has_ink in (({}, True), (FRENCH, False)):
        rules = server.request("/api/rules", {"rulebook": "market"}, **headers).json["rules"]
        [apple] = (row for passage in rules for row in passage["rows"] if row[0] == "Apple")
        assert ("red" in apple, "Keeps you well." in apple) == (has_ink, True)
