"""Reports and pages in French have no English left, and the same figures as in English."""

import re
from functools import partial
from html.parser import HTMLParser
from pathlib import Path

import polib
import pypdf
import pytest

import dsl
import interpreter
from interpreter.api.autosave import saved_game
from interpreter.api.rulebook import load
from interpreter.lab import playtest as lab_playtest
from interpreter.records.saves.writing import save_text
from tests.support.commands import cardwright

RULES = """\
game "Skirmish"
  "Lay your strongest creatures."
players 2
ruling extra_points = nothing or generous
  "Is laying worth more?"

cards Unit
  | name   | power | flying | traits   |
  | Goblin | 1     | no     |          |
  | Giant  | 3     | no     | Sturdy   |
  | Wyvern | 9     | yes    |          |
trait Sturdy
  "It never yields."
  nothing

each player
  zone held private
  zone shown

decks
  | deck   | card   | count |
  | Swarm  | Goblin | 2     |
  | Swarm  | Giant  | 1     |
  | Heroes | Wyvern | 1     |
  | Heroes | Giant  | 2     |

setup
  for each player
    create my decklist in my held

action lay(card from my held)
  "Lay one creature."
  move card to my shown

play
  repeat 2 times
    for each player
      take lay

end when sum(players by count(it.shown)) == 4 "Four creatures are out."

scoring
  "Strength": sum(my shown by power)
  "Reward": count(my shown) if extra_points == generous

measure "Left over": count(my held)
"""
NAMES = {
    "card": {"Goblin": "Gobelin", "Giant": "Géant", "Wyvern": "Vouivre"},
    "table": {"Unit": "Créature"},
    "column": {"power": "puissance", "flying": "volant"},
    "trait": {"Sturdy": "Robuste"},
    "deck": {"Swarm": "Essaim", "Heroes": "Héros"},
    "action": {"lay": "poser"},
    "zone": {"held": "main", "shown": "terrain"},
    "option": {"extra points": "prime"},
    "answer": {"nothing": "rien", "generous": "généreuse"},
    None: {
        "Skirmish": "Escarmouche",
        "Lay your strongest creatures.": "Posez vos plus fortes créatures.",
        "Is laying worth more?": "Poser rapporte-t-il plus ?",
        "It never yields.": "Cette créature ne cède jamais.",
        "Lay one creature.": "Posez une créature.",
        "Four creatures are out.": "Quatre créatures sont posées.",
        "Strength": "Force",
        "Reward": "Prime",
        "Left over": "Reste",
    },
}
FEW = ("--seats", "random", "--games", 20, "--seed", 1, "--jobs", 1, "--backend", "python")
RUNS = {
    "simulate": ("simulate", "a.rules", *FEW, "--skill-games", 0, "--all"),
    "matchups": ("simulate", "a.rules", "--matchups", *FEW),
    "diff": ("diff", "a.rules", "b.rules", *FEW),
    "sweep": ("sweep", "a.rules", "--vary", "Giant.power=0,20", *FEW, "--all"),
    "tune": ("tune", "a.rules", "--vary", "extra_points", "--aim", "Player 1", *FEW),
    "report": ("report", "game.json", *FEW[:-2]),
    "impact": ("rulings", "a.rules", "--impact", *FEW),
}
AS_WRITTEN = re.compile(
    r"cardwright .*|`.*?`|--[\w-]+|\w+\.(rules|html)|version \w+|\| Giant .*"
    r"|Giant(\.|\s: )power|extra_points|nothing|generous"
)
"""Commands, and the names that a designer types or edits."""
TEXT_KEYS = {"text", "label", "question", "aim", "edits", "change", "seconds"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("french")
    translation = polib.POFile()
    translation.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    for sort, names in NAMES.items():
        translation += (polib.POEntry(msgctxt=sort, msgid=a, msgstr=b) for a, b in names.items())
    for name, rules in (("a", RULES), ("b", RULES.replace("| 3 ", "| 20"))):
        (folder / f"{name}.rules").write_text(rules, "utf-8")
        translation.save(folder / f"{name}.fr.po")
    game = load(folder / "a.rules").start(2, seed=1)
    while game.decisions:
        game.choose(game.decisions[0].choices[0])
    (folder / "game.json").write_text(save_text(saved_game(game, ["human"] * 2)), "utf-8")
    return folder


@pytest.fixture(autouse=True)
def in_folder(folder, monkeypatch):
    monkeypatch.chdir(folder)


def words_in(text):
    return set(re.findall(r"[^\W\d_]{2,}", text.casefold()))


@pytest.fixture(scope="module")
def not_french(folder):
    """Gives the words of a text that no French catalogue has."""
    roots = [Path(dsl.__file__).parent, Path(interpreter.__file__).parent]
    files = [folder / "a.fr.po", *(file for root in roots for file in root.rglob("fr/*.po"))]
    entries = (entry for file in files for entry in polib.pofile(file))
    french = " ".join(text for n in entries for text in (n.msgstr, *n.msgstr_plural.values()))
    known = words_in(re.sub(r"\{\w+|`.*?`|--[\w-]+|\".*?\"", "", french)) - {"to", "of", "and"}
    return lambda text: words_in(AS_WRITTEN.sub("", text)) - known


def read_in(page):
    """All that a page shows or says to a screen reader."""
    texts, parser = [], HTMLParser()
    parser.handle_data = texts.append
    parser.handle_starttag = lambda _, attributes: texts.append(dict(attributes).get("aria-label"))
    parser.feed(re.sub("<style>.*</style>", "", page, flags=re.DOTALL))
    return "\n".join(filter(None, texts))


def figures(value):
    if isinstance(value, dict):
        kept = value.keys() - TEXT_KEYS - ({"subject", "old", "new"} if "moves" in value else set())
        return {key: figures(value[key]) for key in kept}
    return list(map(figures, value)) if isinstance(value, list) else value


@pytest.mark.parametrize("name", RUNS)
def test_a_report_is_french_and_has_the_english_figures(name, not_french, monkeypatch):
    if name == "diff":  # It has no flag to leave out the slow games that measure skill.
        monkeypatch.setattr(lab_playtest, "playtest", partial(lab_playtest.playtest, skill_games=0))
    page = () if name == "impact" else ("--html", "page.html")
    text = cardwright(*RUNS[name], *page, "--lang", "fr").out
    assert not_french(text) == set()
    assert re.findall(r"\d%|\d\.\d|\w[:;?] ", AS_WRITTEN.sub("…", text)) == []
    if page:
        html = Path("page.html").read_text("utf-8")
        assert '<html lang="fr">' in html and "<h1>Escarmouche</h1>" in html
        assert not_french(read_in(html)) == set()
        assert re.findall(r"\d%|\d\.\d", read_in(html)) == []
    english, french = (cardwright(*RUNS[name], "--json", "--lang", n).json for n in ("en", "fr"))
    assert figures(french) == figures(english)


@pytest.mark.parametrize(
    ("old", "new", "kind", "shown"),
    [
        ("zone shown", "zone shown hidden", "zone", "1 carte (visible de personne)"),
        ("  move card", "  require not card.flying\n  move card", "choices", "choisir Vouivre"),
    ],
)
def test_the_game_in_which_versions_part_is_the_same_and_told_in_french(old, new, kind, shown):
    Path("c.rules").write_text(RULES.replace(old, new), "utf-8")
    Path("c.fr.po").write_bytes(Path("a.fr.po").read_bytes())
    english, french = (
        cardwright("diff", "a.rules", "c.rules", *FEW, "--json", "--lang", code).json[
            "first_divergence"
        ]
        for code in ("en", "fr")
    )
    assert figures(french) == figures(english)
    assert french["kind"] == kind and french["new"].endswith(shown)


def test_a_replay_is_french(not_french):
    text = cardwright("replay", "game.json", "--lang", "fr").out
    assert "Quatre créatures sont posées." in text and not_french(text) == set()


def test_the_columns_of_a_french_table_line_up():
    text = cardwright(*RUNS["simulate"], "--lang", "fr").out
    heading, *rows = next(n for n in text.split("\n\n") if n.startswith("Victoires")).split("\n")
    assert rows[0].startswith("Joueur 1") and {len(row) for row in rows[:2]} == {len(heading)}


def test_the_page_and_the_rulings_are_french(not_french):
    page = cardwright("page", "a.rules", "--lang", "fr").out
    assert "| Vouivre | 9 | oui |" in page and "Pour jouer\u00a0:" in page
    rulings = cardwright("rulings", "a.rules", "--lang", "fr").out
    assert not_french(page) | not_french(rulings) == set()
    assert "nothing (rien)" in rulings and "generous (généreuse)" in rulings


def test_the_printed_cards_and_rules_are_french(not_french):
    ran = cardwright("print", "a.rules", "-o", "jeu.pdf", "--lang", "fr")
    pdf = pypdf.PdfReader("jeu.pdf")
    cards, rules = (page.extract_text() for page in pdf.pages)
    assert "Vouivre" in cards and "Robuste" in cards and "Comment jouer" in rules
    assert not_french(f"{ran.out} {cards} {rules}") == set()
    assert pdf.root_object["/Lang"] == "fr"


@pytest.mark.parametrize(
    "run", [("page", "a.rules", "-o", "page.md"), (*RUNS["sweep"], "--csv", "sweep.csv")]
)
def test_a_file_written_in_one_language_is_replaced_in_another(run):
    assert [cardwright(*run, "--lang", code).status for code in ("fr", "en")] == [0, 0]
