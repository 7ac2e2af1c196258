"""A rulebook's `.po` file: what it lists, how it is updated, read and checked."""

import codecs

import polib
import pytest

import dsl
from dsl.describing import Describer
from dsl.languages import speaking
from interpreter import load
from tests.support.commands import cardwright
from tests.support.translations import MARKET, french, market, translate

SALE = "{me} sells {card} for {card.price}."
SALE_PIECES = "", " sells ", " for ", "."
ABOUT = "Reach {goal} coins at a {pace} pace, with {count(every Fruit)} sorts of card."


@pytest.fixture
def rules(tmp_path):
    return market(tmp_path)


def faults(rules):
    found = cardwright("check", rules, "--json").json["diagnostics"]
    return [(x["code"], x["line"]) for x in found if x["file"].endswith(".po")]


def with_po(rules, text):
    path = rules.with_suffix(".fr.po")
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def sale(rules, *values):
    words = french(rules)
    with speaking("fr"):
        return words.text(SALE_PIECES, values or ("Ana", "Pomme", "2"))


def test_the_file_lists_all_that_is_read_and_nothing_else(rules):
    listed = {}
    for entry in polib.pofile(translate(rules, {})):
        listed.setdefault(entry.msgctxt, set()).add(entry.msgid)
    assert listed == {
        None: {
            *("Market", ABOUT, "How fast is it?", "A goal of {goal} is too far at a {pace} pace."),
            *("Keeps you well.", "Ripens late.", "Your turn.", "Sell what?", "Sell a fruit."),
            *(SALE, "Coins"),
        },
        "option": {"goal", "pace"},
        "answer": {"slow and steady", "fast"},
        "preset": {"short"},
        "table": {"Size", "Fruit", "Coin"},
        "column": {"price", "motto", "ink", "size"},
        "card": {"Small", "Large", "Apple", "Pear", "Small coin", "Large coin"},
        "zone": {"stock", "stalls", "stall", "hand"},
        "track": {"coins", "rich"},
        "action": {"sell"},
        "parameter": {"card"},
        "zone stock: the": {"the stock"},
        "zone hand: the": {"the hand"},
        "zone hand: their": {"their hand"},
        "track coins: the": {"the coins"},
        "track coins: amount": {"{count} coins"},
        "track rich: the": {"the rich"},
        "track rich: holds": {"{holder} is rich"},
        "track rich: ceases": {"{holder} is no longer rich"},
        "action sell: does": {"{player}: sell {card}"},
    }


def test_names_are_found_by_their_sort_and_forms_by_their_name(rules):
    names = {("zone", "stall"): "étal", ("card", "Apple"): "Pomme", ("track", "coins"): "écus"}
    forms = {("action sell: does", "{player}: sell {card}"): "{player} se sépare de {card}"}
    translate(rules, names | forms)
    words = french(rules)
    assert words.name("stall 2", "zone") == "étal 2"
    assert words.name("Apple") == words.plain("Apple") == "Pomme"
    assert words.name("coins", "zone") == "coins"
    assert words.names == {"stall": "étal", "Apple": "Pomme", "coins": "écus"}
    with speaking("fr"):
        assert words.form("action", "does", "sell", "Ana", "Orange") == "Ana se sépare d’Orange"
    assert words.form("action", "does", "sell", "Ana") is None
    assert words.form("zone", "the", "hand") is None


def test_fields_move_repeat_and_agree(rules):
    translate(
        rules, {SALE: "{card.price} {card.price:écu|écus} pour {card} : {me}, oui {me} {{!}}"}
    )
    assert sale(rules) == "2 écus pour Pomme : Ana, oui Ana {!}"
    assert sale(rules, "{0}", "Pomme", "0") == "0 écu pour Pomme : {0}, oui {0} {!}"
    assert faults(rules) == []


def test_one_document_serves_each_language(rules):
    about = "Allure {pace} : {goal} écus, {count(every Fruit)} sortes."
    translate(rules, {"Market": "Marché", ABOUT: about, ("answer", "slow and steady"): "lente"})
    document = dsl.parse(dsl.read(rules))
    with speaking("fr"):
        outline = Describer(document).outline
    assert (outline.title, outline.description) == ("Marché", "Allure lente : 5 écus, 2 sortes.")
    assert Describer(document).outline.description.startswith("Reach 5 coins at a slow and steady")


def test_a_translation_changes_no_program(rules):
    def program():
        rulebook = load(rules)
        return rulebook.machine(rulebook.outline.settle()).program

    original = program()
    translate(rules, {SALE: "{me} vend {card} {card.price}.", ("card", "Apple"): "Pear"})
    with speaking("fr"):
        assert program() == original


def test_a_refusal_is_translated_except_for_an_example(rules):
    reason = {"A goal of {goal} is too far at a {pace} pace.": "No {goal} when {pace}."}
    translate(rules, reason | {("answer", "slow and steady"): "lazy"}, "en")
    with pytest.raises(dsl.SettingsError, match=r"^No 20 when lazy\.$"):
        load(rules).start(options={"goal": 20})
    assert cardwright("test", rules).status == 0


@pytest.mark.parametrize(
    "wrong",
    [
        "{rival.hand}",
        "{me.__class__}",
        "{0}",
        "{}",
        "{me!r}",
        "{me:>999999999}",
        "{me:a|b|c}",
        "{me",
        "a" * 10_001,
    ],
    ids=lambda wrong: wrong[:20],
)
def test_a_wrong_field_is_named_and_the_original_is_shown(rules, wrong):
    with_po(rules, f'# A note.\nmsgid "{SALE}"\nmsgstr "{{card}} {{card.price}} {wrong}"\n')
    assert faults(rules) == [("bad-translation", 3)]
    assert sale(rules) == "Ana sells Pomme for 2."


def test_a_translation_is_printable_and_cannot_grow_without_end(rules):
    translate(rules, {SALE: "\x1b[2J{me}\n" + "{card}" * 1000})
    assert sale(rules, "Ana", "", "1") == "\ufffd[2JAna "
    assert sale(rules, "Ana", "P" * 100, "1") == f"Ana sells {'P' * 100} for 1."


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('msgid "Coins"\nmsgstr "Écus\n', 2),
        ('msgid "Coins"\nmsgstr « Écus »\n', 2),
        ('msgid "Coins"\nmsgstr "Les "écus""\n', 2),
        ('msgid "Coins"\nmsgid "Market"\nmsgstr "Marché"\n', 2),
        ('msgid "Market"\nmsgstr "Marché"\n\nmsgid "Coins"\n', 4),
        ('<<<<<<< HEAD\nmsgid "Coins"\nmsgstr "Écus"\n', 1),
        ("/etc/hostname", 1),
    ],
)
def test_a_broken_file_is_named_and_neither_used_nor_overwritten(rules, text, line):
    path = with_po(rules, text)
    assert faults(rules) == [("bad-translation", line)]
    assert not french(rules)
    status, _, said = cardwright("translate", rules, "fr")
    assert (status, path.read_text("utf-8")) == (1, text)
    assert f"market.fr.po:{line}:1: error" in said


SAVED = (
    'msgid ""\nmsgstr ""\n"Plural-Forms: nplurals=9; plural=9**9**9;\\n"\n"X-Generator: X\\n"\n'
    '\n#Vérifié\nmsgid ""\n"Keeps you "\n"well."\nmsgstr ""\n"Santé\xa0: "\n"l’été."\n# Fin\n'
)


@pytest.mark.parametrize(
    "data",
    [
        SAVED.encode(),
        codecs.BOM_UTF8 + SAVED.replace("\n", "\r\n").encode(),
        SAVED.replace("\n", "\r").replace("é", "e\u0301").encode(),
        SAVED.encode("utf-16"),
        SAVED.encode("cp1252"),
    ],
    ids=["plain", "Windows", "old Mac", "UTF-16", "Windows-1252"],
)
def test_a_file_is_read_and_kept_however_it_was_saved(rules, data):
    path = with_po(rules, data)
    for _ in range(2):
        assert french(rules).plain("Keeps you well.") == "Santé\xa0: l’été."
        assert cardwright("translate", rules, "fr").status == 0
    text = path.read_text("utf-8")
    assert all(kept in text for kept in ("# Vérifié", "# Fin", "X-Generator: X"))
    assert cardwright("translate", rules, "fr", "--json").json["files"][0]["written"] is False


def test_an_update_loses_nothing(rules):
    written = {"Sell a fruit.": "Vendez un fruit.", "Your turn.": "À vous.", "Coins": "Écus"}
    path = translate(rules, written | {SALE: "{card} ({card.price}) : vente de {me}."})
    path.write_text(
        path.read_text("utf-8").replace('msgid "Coins"', '# Sûr\nmsgid "Coins"'), "utf-8"
    )
    edited = MARKET.replace("Sell a fruit.", "Sell one fruit.").replace(' "Your turn."', "")
    market(rules.parent, edited.replace("for {card.price}", "for {card.price * 1}"))
    assert [code for code, _ in faults(rules)] == ["stale-translation"] * 2
    assert sale(rules) == "Pomme (2) : vente d’Ana."

    [counts] = cardwright("translate", rules, "fr", "--json").json["files"]
    assert (counts["translated"], counts["fuzzy"], counts["obsolete"]) == (2, 1, 1)
    entries = {entry.msgstr: entry for entry in polib.pofile(path) if entry.msgstr}
    changed = entries["Vendez un fruit."]
    assert (changed.msgid, changed.previous_msgid) == ("Sell one fruit.", "Sell a fruit.")
    assert entries["À vous."].obsolete
    assert entries["Écus"].tcomment == "Sûr"
    assert "{card} ({card.price * 1}) : vente de {me}." in entries
    assert french(rules).plain("Sell one fruit.") == "Sell one fruit."
    [(_, line)] = faults(rules)
    assert path.read_text("utf-8").split("\n")[line - 1] == 'msgid "Sell one fruit."'

    market(rules.parent)
    cardwright("translate", rules, "fr")
    assert french(rules).plain("Your turn.") == "À vous."


def test_rules_with_an_error_leave_the_file_alone(rules):
    path = translate(rules, {"Coins": "Écus"})
    earlier = path.read_bytes()
    market(rules.parent, MARKET.replace("scoring", "scorring"))
    assert cardwright("translate", rules, "fr").status == 1
    assert (path.read_bytes(), faults(rules)) == (earlier, [])


def test_parts_bring_their_own_file_which_a_game_may_override(tmp_path):
    (tmp_path / "parts").mkdir()
    part = tmp_path / "parts" / "bank.rules"
    part.write_text('zone vault\ncards Note from "notes.csv"\n', "utf-8")
    (tmp_path / "parts" / "notes.csv").write_text('name,text\nBond,"Pays.\nLater."\n', "utf-8")
    rules = market(tmp_path, MARKET + 'use "parts/bank.rules"\n')
    own = translate(rules, {})
    assert "vault" not in own.read_text("utf-8")
    assert part.with_suffix(".fr.po").exists()
    translate(part, {("zone", "vault"): "coffre", "Pays.\nLater.": "Rapporte.\nPlus tard."})
    words = french(rules)
    assert words.name("vault", "zone") == "coffre"
    assert words.plain("Pays.\nLater.") == "Rapporte.\nPlus tard."
    assert words.text(["Pays. Later."], []) == "Rapporte. Plus tard."

    with_po(rules, 'msgctxt "zone"\nmsgid "vault"\nmsgstr "cave"\n')
    translate(rules, {})
    assert (french(rules).name("vault", "zone"), faults(rules)) == ("cave", [])


def test_a_link_out_of_the_folder_is_not_followed(tmp_path):
    (tmp_path / "game").mkdir()
    rules, outside = market(tmp_path / "game"), tmp_path / "private.po"
    outside.write_text('msgid "Coins"\nmsgstr "Écus"\n', "utf-8")
    rules.with_suffix(".fr.po").symlink_to(outside)
    assert not french(rules)
    assert faults(rules) == [("cannot-bring", 1)]
    assert cardwright("translate", rules, "fr").status == 1


def test_the_language_is_one_that_can_be_shown(rules):
    assert cardwright("translate", rules, "../de").status == 2
    assert cardwright("translate", "hearts", "fr").status == 1
    assert [path.name for path in rules.parent.iterdir()] == ["market.rules"]


def test_the_direction_of_play_needs_no_entry(tmp_path):
    game = load(market(tmp_path, MARKET + "direction counterclockwise\n")).start(seed=1)
    with speaking("fr"):
        texts = {track["name"]: track["text"] for track in game.view(0)["tracks"]}
    assert texts["direction"] == "sens antihoraire"


@pytest.mark.parametrize(
    "typed", ["L'as d'{me} : « oui » ?", "L’as d’{me}\xa0: «\xa0oui\xa0»\u202f?"]
)
def test_a_rulebook_written_in_french_is_shown_with_french_typography(tmp_path, typed):
    text = MARKET.replace("Sell what?", typed).replace("Apple", "Pomme d’api")
    game = load(market(tmp_path, text.replace("Pear", "Poire d'or"))).start(names=["O'Neil !", "B"])
    assert game.decision.prompt == "L'as d'O'Neil ! : « oui » ?"
    keys = [choice.key for choice in game.decision.choices]
    with speaking("fr"):
        assert game.decision.prompt == "L’as d’O'Neil !\xa0: «\xa0oui\xa0»\u202f?"
        assert [choice.key for choice in game.decision.choices] == keys
        cards = (card for zone in game.view("all")["zones"] for card in zone["cards"])
        assert {card["name"] for card in cards} == {"Pomme d’api", "Poire d’or"}
