"""Whole games in the terminal, in French."""

import re
from functools import cache
from random import Random

import polib
import pytest

from dsl.languages import speaking
from interpreter import load
from interpreter.players.terminal.answers import command_in
from tests.support.commands import cardwright, write_rules
from tests.support.fullscreen import sit
from tests.support.long_run import IS_LONG
from tests.support.manual_pages import ROOT

SHORT = [
    ("substances", ()),
    ("chroniques", ("--preset", "friendly")),
    ("maudit-halloween", ("--preset", "poker")),
    ("athanor", ("--preset", "quick", "--set", "starting_stones=1")),
]
ENGLISH = set("the of and to is you your with from player players card cards turn wins".split())  # noqa: SIM905
COMMANDS = ["aide", "regles", "table", "pourquoi", "journal", "zzz"]


def every_preset():
    """But the one in which a person plays against the real clock."""
    for name, _ in SHORT:
        presets = (each.name for each in load(name).outline.presets if each.name != "timed")
        yield from ((name, ("--preset", preset)) for preset in presets)


def words_of(text):
    return set(re.findall(r"[^\W\d_]{2,}", text.lower()))


@cache
def french_words(*patterns):
    """Each word that a translator wrote, outside the names of fields."""
    files = (polib.pofile(path) for pattern in patterns for path in ROOT.glob(pattern))
    texts = (n for file in files for e in file for n in (e.msgstr, *e.msgstr_plural.values()))
    return words_of(re.sub(r"\{[^{}:]*[:}]", " ", " ".join(texts)))


@pytest.mark.parametrize(("name", "flags"), [*SHORT, *(every_preset() if IS_LONG else ())])
def test_a_whole_game_has_no_english_word(name, flags):
    players = load(name).start(preset=flags[1] if flags else None).settings.players
    seats, chance = ",".join(["human", *["random"] * (players - 1)]), Random(1)
    typed = [*COMMANDS, *(chance.choice("1123") for _ in range(20_000))]
    ran = cardwright(
        "play", name, *flags, "--seats", seats, "--seed", 1, "--lang", "fr", typed=typed
    )
    assert (ran.status, ran.err) == (0, "")
    assert "── Fin de la partie" in ran.out
    known = french_words(
        "interpreter/catalogue/fr/*.po", "dsl/text/fr/*.po", "dsl/*/*/fr/history.po"
    )
    known = known | french_words(f"rulebooks/{name}.fr.po", "rulebooks/parts/*.fr.po")
    known = known - ENGLISH | set(COMMANDS)
    # The rules list a colour by its code, such as "#1f5fa8".
    lines = re.sub(r"#[0-9a-f]{6}", "", ran.out).splitlines()
    unknown = {word: line for line in lines for word in words_of(line) - known}
    assert not unknown, "\n".join(f"{word}: {line}" for word, line in unknown.items())


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("Règles", "rules"),
        ("regles", "rules"),
        ("quitter", "quit"),
        ("quit", "quit"),
        ("?", "help"),
    ],
)
def test_a_command_is_typed_in_french_or_in_english(typed, command):
    with speaking("fr"):
        assert command_in(typed) == command


def test_a_game_saved_in_french_is_replayed_in_english(tmp_path):
    rules = """
    play
      for each player
        choose ready from [yes, no] "Ready?"
        if ready: me.points += 1
    scoring
      "Points": me.points
    """
    save, path = tmp_path / "save.yaml", write_rules(tmp_path, rules)
    flags = ("--seats", "human,human", "--save", save, "--lang", "fr")
    played = cardwright("play", path, *flags, typed=["non", "OUI"])
    assert "Joueur 2 gagne." in played.out
    replayed = cardwright("replay", save, "--lang", "en")
    assert "Player 2 wins." in replayed.out
    assert "Joueur" not in replayed.out + save.read_text("utf-8")


def test_the_full_screen_player_has_french_keys_and_pages(tmp_path):
    async def script(press):
        assert "Règles" in await press()
        assert "Fermer" in await press("w")

    with speaking("fr"):
        sit(load(write_rules(tmp_path)).start(seed=1), ["human", "random"], script)
