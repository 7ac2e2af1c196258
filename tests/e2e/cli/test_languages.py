"""Commands speak the language of `--lang`, or else the system's."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import dsl
from dsl.languages import current_language, speaking
from interpreter.cli.commands import NAMES
from interpreter.support.workers import Workers
from tests.support.commands import DUEL, cardwright, write_rules
from tests.support.worker_tasks import own_language

ROOT = Path(dsl.__file__).parents[1]
ENGLISH_WORDS = re.compile(r"\b(the|this|and|of|to|is|for|with|Usage|Show|FILE|RULEBOOK)\b(?!-)")


def plain(text):
    return re.sub("[\xa0\u202f]", " ", text)


@pytest.mark.parametrize(
    ("variables", "arguments", "said"),
    [
        ({}, "--lang fr check absent.rules", "Ce fichier n’existe pas."),
        ({}, "check absent.rules --lang=fr_CA", "Ce fichier n’existe pas."),
        ({"LANG": "fr_FR.UTF-8"}, "check absent.rules", "Ce fichier n’existe pas."),
        ({"LANGUAGE": "de:fr", "LANG": "de_DE"}, "check absent.rules", "Ce fichier n’existe pas."),
        ({"LANG": "fr_FR.UTF-8"}, "check --lang en absent.rules", "There is no such file."),
        ({"LC_ALL": "C", "LANG": "fr_FR.UTF-8"}, "check absent.rules", "There is no such file."),
        ({"LANG": "ja_JP.UTF-8"}, "check absent.rules", "There is no such file."),
        ({"LANG": "C"}, "check -- absent.rules --lang fr", "There is no such file."),
    ],
)
def test_the_flag_comes_before_the_system(variables, arguments, said, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert said in cardwright(*arguments.split()).out
    assert current_language().code == "en"


def test_an_unknown_language_is_wrong_usage():
    ran = cardwright("list", "--lang", "tlh")
    assert ran.status == 2
    assert 'no language "tlh". The languages are en (English) and fr (Français).' in ran.err


@pytest.mark.parametrize("name", ["", *NAMES])
def test_help_is_in_the_language_of_each_run(name):
    french, english = (cardwright(*name.split(), "-h", "--lang", code).out for code in ("fr", "en"))
    assert ENGLISH_WORDS.findall(french) == []
    assert "Show this message and exit." in english


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("check", "Erreur : Il manque l’argument 'LIVRE...'."),
        ("export a", "Il manque l’option '-o' / '--output'."),
        ("page", "Il manque l’argument 'LIVRE'."),
        ("list --jsno", "Il n’y a pas d’option « --jsno ». Vouliez-vous dire '--json' ?"),
        ("list a b", "Il y a des arguments de trop (a b)"),
        ("check a --games", "L’option « --games » a besoin d’une valeur."),
        ("check a --games 0", "Valeur incorrecte pour '--games' : 0 n’est pas dans l’intervalle"),
        ("check a --games x", "« x » n’est pas un nombre admis ici.\n"),
        ("check a --format x", "« x » n’est pas parmi 'github', 'junit'."),
        ("zzz", "Il n’y a pas de commande « zzz »."),
    ],
)
def test_usage_errors_are_french(arguments, said):
    ran = cardwright("--lang", "fr", *arguments.split())
    assert ran.status == 2
    assert said in plain(ran.err)


EXAMPLES = """
example "It quotes the log and a label"
  given p1.hand holds "Ant"
  given p2.points = 1
  run play
  p1 chooses "lay", "Ant"
  p2 reads "Player 1"
example "It quotes a refusal"
  with players = 99
  refused because "This game is for"
example "It fails"
  expect p1.points == 1
"""


def test_an_example_passes_or_fails_alike_in_french(tmp_path):
    ran = cardwright("test", write_rules(tmp_path, DUEL + EXAMPLES), "--lang", "fr")
    assert "Obtenu : Ce n’est pas le cas.\n    p1.points vaut 0" in plain(ran.out)
    assert plain(ran.out).endswith(" : 2 réussis, 1 en échec.\n")


def test_the_systems_reason_is_french(tmp_path):
    ran = cardwright("fmt", "--lang", "fr", tmp_path / ("a" * 300))
    assert "ne peut pas être ouvert : le nom du fichier est trop long." in plain(ran.err)


def test_workers_speak_as_their_caller_does():
    with Workers(2) as workers:
        for code in ("fr", "en"):
            with speaking(code):
                assert list(workers.map(own_language, [0])) == [code]
                assert list(workers.map(own_language, [0], frees_gil=True)) == [code]


INVENTED = r"""
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"

msgctxt "WARNINGS"
msgid "{count:,} warning"
msgid_plural "{count:,} warnings"
msgstr[0] "{count} bip"
msgstr[1] "{count} bipu"
msgstr[2] "{count} bipim"
"""


def test_a_third_language_needs_only_files(tmp_path):
    for package in ("dsl", "interpreter"):
        skipped = shutil.ignore_patterns("node_modules", "static", "fr")
        shutil.copytree(ROOT / package, tmp_path / package, ignore=skipped)
    plurals = "nplurals=3; plural=n == 1 ? 0 : n == 2 ? 1 : 2;"
    (tmp_path / "dsl/languages/xx.toml").write_text(f'name = "Bip"\nplural_forms = "{plurals}"')
    (tmp_path / "interpreter/catalogue/xx").mkdir()
    (tmp_path / "interpreter/catalogue/xx/commands.po").write_text(INVENTED)
    (tmp_path / "a.rules").write_text('game "A"\nplayers 2\nvalue a = 1\nvalue b = 2\nplay: end\n')
    command = [sys.executable, "-m", "interpreter.cli", "check", "a.rules", "--lang", "xx"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    ran = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert ran.stdout.endswith("a.rules: 0 errors, 2 bipu.\n"), ran.stderr
