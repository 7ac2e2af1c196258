"""`list`, `new`, `check`, `test` and `rulings`, and what all commands do with bad input."""

import os
import subprocess
import sys

import pytest

from interpreter import bundled
from interpreter.cli.commands import NAMES
from tests.support.commands import DUEL, cardwright, line_in, write_rules

PROGRAM = [sys.executable, "-m", "interpreter.cli"]


def test_list_gives_each_bundled_game_with_its_players_and_presets():
    listed = {each["name"]: each for each in cardwright("list", "--json").json["rulebooks"]}
    assert list(listed) == list(bundled())
    assert (listed["athanor"]["title"], listed["athanor"]["players"]) == ("Athanor", [2, 6])
    assert "quick" in listed["athanor"]["presets"]


@pytest.mark.parametrize("name", ["my-game", 'a {b} "c" «d»', "été.rules", "sub/TITLE FILE"])
def test_a_new_rulebook_checks_passes_its_examples_and_plays(tmp_path, name):
    name = name.replace('"', "") if os.name == "nt" else name
    assert cardwright("new", tmp_path / name).status == 0
    path = tmp_path / f"{name.removesuffix('.rules')}.rules"
    assert cardwright("check", path, "--json").json == {"diagnostics": []}
    assert cardwright("test", path).out.endswith("3 passed, 0 failed.\n")
    assert cardwright("simulate", path, "--games=5", "--players=4", "--json").json["finished"] == 5


def test_new_never_overwrites(tmp_path):
    path = write_rules(tmp_path)
    before = path.read_bytes()
    ran = cardwright("new", tmp_path / "game")
    assert (ran.status, path.read_bytes()) == (1, before)
    assert "already exists" in ran.err


def test_new_copies_a_rulebook_with_the_files_beside_it(tmp_path):
    (tmp_path / "part.rules").write_text("track pot = 3\n")
    original = write_rules(tmp_path, 'use "part.rules"\n' + DUEL)
    assert cardwright("new", tmp_path / "elsewhere" / "copy", "--from", original).status == 0
    assert (tmp_path / "elsewhere" / "copy.rules").read_text() == original.read_text()
    assert cardwright("check", tmp_path / "elsewhere" / "copy.rules").status == 0


def test_check_goes_on_past_a_faulty_file_and_places_each_fault(tmp_path):
    path = write_rules(tmp_path, DUEL.replace("card.power", "card.powr"))
    ran = cardwright("check", tmp_path / "absent.rules", path, "--json")
    missing, typo = ran.json["diagnostics"]
    assert (ran.status, missing["code"]) == (1, "unreadable-file")
    assert (typo["line"], typo["column"], typo["end_column"]) == (line_in(path, "powr"), 21, 25)
    shown = cardwright("check", path).out
    assert "^^^^" in shown
    assert shown.endswith("1 error, 0 warnings.\n")


def test_check_does_not_load_the_engine():
    script = (
        "import sys; from interpreter.cli import main; main(['check', 'substances']);"
        "print([m for m in ('interpreter.engine', 'interpreter.compiler', 'yaml', 'rich')"
        " if m in sys.modules])"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ran.stdout.splitlines() == ["substances: no faults.", "[]"]


EXAMPLES = """
example "Right"
  given p1.hand holds "Cat"
  run take lay as p1
  p1 chooses "Cat"
  expect p1.points == 3
example "Wrong"
  given p1.hand holds "Bee"
  run take lay as p1
  p1 chooses "Bee"
  expect p1.points == 5
"""


def test_a_failed_example_shows_what_was_expected_what_happened_and_what_fired(tmp_path):
    path = write_rules(tmp_path, DUEL + EXAMPLES)
    ran = cardwright("test", path)
    assert ran.status == 1
    assert f'{path}:{line_in(path, "== 5")}: failed: "Wrong"' in ran.out
    assert "Expected: p1.points == 5" in ran.out
    assert "p1.points is 2" in ran.out
    assert f"line {line_in(path, 'action lay')}: " in ran.out
    report = cardwright("test", path, "--json").json
    assert (report["passed"], report["failed"]) == (1, 1)
    assert [(each["name"], each["line"], each["passed"]) for each in report["examples"]] == [
        ("Right", line_in(path, '"Right"'), True),
        ("Wrong", line_in(path, '"Wrong"'), False),
    ]


def test_an_error_fails_a_rulebook_that_has_no_examples(tmp_path):
    ran = cardwright("test", write_rules(tmp_path, "play\n  shuffle nowhere\n"), "--json")
    assert (ran.status, len(ran.json["diagnostics"])) == (1, 1)


def test_rulings_lists_each_question_with_its_answers(tmp_path):
    path = write_rules(tmp_path)
    (ruling,) = cardwright("rulings", path, "--json").json["rulings"]
    assert ruling == {
        "name": "reward",
        "question": "What is a card worth?",
        "default": "1",
        "alternatives": ["2"],
        "range": None,
        "line": line_in(path, "ruling reward"),
    }
    assert "Default: 1. Or: 2." in cardwright("rulings", path).out


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("simulate", 2, "RULEBOOK"),
        ("simulat GAME", 2, 'Did you mean "simulate"?'),
        ("simulate GAME --games 0", 2, "--games"),
        ("simulate GAME --colour", 2, "--colour"),
        ("simulate GAME --players 9", 2, "2 to 3"),
        ("simulate GAME --preset quick", 2, "quick"),
        ("simulate GAME --set reward", 2, "a name and a value"),
        ("simulate GAME --set rewrd=2", 2, 'Did you mean "reward"?'),
        ("simulate GAME --set reward=3", 2, "1 or 2"),
        ("simulate GAME --seed -1", 2, "whole number"),
        ("simulate GAME --seats human,random", 2, '"human" cannot take a seat'),
        ("simulate GAME --seats random,random --players 3", 2, "names 2 seats"),
        ("simulate substance", 1, 'Did you mean "substances"?'),
        ("rulings absent.rules", 1, "no such file"),
        ("replay GAME", 1, "not a saved game"),
    ],
)
def test_a_failure_gives_its_status_and_still_one_json_object(tmp_path, arguments, status, words):
    path = write_rules(tmp_path)
    ran = cardwright(*(path if word == "GAME" else word for word in arguments.split()), "--json")
    assert ran.status == status
    assert words in ran.json["error"]
    assert words in ran.err


@pytest.mark.parametrize("name", NAMES)
def test_each_command_has_help(name):
    ran = cardwright(name, "--help")
    assert (ran.status, ran.out.split()[:3]) == (0, ["Usage:", "cardwright", name])


def test_a_closed_pipe_ends_the_program_quietly(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    command = [*PROGRAM, "play", write_rules(tmp_path), "--seats", "random"]
    ran = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert b"Error" not in ran.stderr
    assert ran.returncode in (1, 141)  # Windows reports it as an invalid argument.


def test_a_terminal_without_accents_gets_plain_letters_and_may_send_any_bytes(tmp_path):
    path = write_rules(tmp_path, DUEL.replace("Your move.", "Déjà vu, Œdipe 猫"))
    ascii_only = {**os.environ, "PYTHONIOENCODING": "ascii"}
    command = [*PROGRAM, "play", path]
    ran = subprocess.run(command, input=b"\xff\xfe\n", capture_output=True, env=ascii_only)
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert b"Deja vu, OEdipe ?" in ran.stdout
