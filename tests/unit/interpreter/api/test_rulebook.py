import pickle
import subprocess
import sys

import pytest

import dsl
import interpreter
from interpreter import PlayFault, bundled, load
from interpreter.api import bundled_rulebooks
from tests.support.small_rulebooks import COMPONENTS, labels, line_of, rulebook

DRAW = """
option size = 2 from 1 to 4
setup
  create every Beast in stock
  shuffle stock
  move size from stock to p1.hand
play
  as p1
    choose card from me.hand
    move card to me.field
"""


def test_every_public_name_can_be_imported_and_no_other():
    assert all(getattr(interpreter, name).__name__ == name for name in interpreter.__all__)
    assert set(interpreter.__all__) <= set(dir(interpreter))
    with pytest.raises(AttributeError, match="Session"):
        _ = interpreter.Session


def test_finding_a_rulebook_does_not_load_the_engine():
    code = "import sys, interpreter; interpreter.bundled(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not [name for name in loaded if name.startswith("interpreter.engine")]


def test_bundled_names_come_from_subfolders_too_but_not_from_parts(tmp_path, monkeypatch):
    for name in ("b.rules", "more/a.rules", "parts/deck.rules", "notes.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    monkeypatch.setattr(bundled_rulebooks.rulebooks, "__file__", str(tmp_path / "__init__.py"))
    assert bundled() == {"a": tmp_path / "more/a.rules", "b": tmp_path / "b.rules"}


def test_a_misspelt_name_gets_a_suggestion():
    name = max(bundled(), key=len)
    with pytest.raises(dsl.RulebookError, match=f'Did you mean "{name}"'):
        load(name[:-1])


def test_a_file_wins_over_a_bundled_name_but_a_folder_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, second = list(bundled())[:2]
    (tmp_path / first).write_text(COMPONENTS + DRAW)
    (tmp_path / second).mkdir()
    assert load(first).outline.title == "Test"
    assert load(second).source.name == str(bundled()[second])


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(dsl.RulebookError, match=r"gone\.rules"):
        load(tmp_path / "gone.rules")


def test_a_text_that_cannot_be_read_is_refused_with_all_its_faults():
    with pytest.raises(dsl.RulebookError) as raised:
        rulebook("play\n  move 3 )\n  shuffle stok\n")
    assert len([each for each in raised.value.diagnostics if each.severity == "error"]) == 2


def test_an_error_in_a_variant_stops_only_the_games_that_use_it():
    loaded = rulebook(DRAW + "variant big if size == 4\n  play\n    shuffle stok\n")
    assert len(loaded.start().decision.choices) == 2
    with pytest.raises(dsl.RulebookError, match="stok"):
        loaded.start(options={"size": 4})


def test_settings_reach_the_game_and_bad_ones_are_refused():
    game = rulebook(DRAW).start(players=3, options={"size": 3})
    assert (game.settings.players, len(game.decision.choices)) == (3, 3)
    with pytest.raises(dsl.SettingsError):
        rulebook(DRAW).start(players=9)
    with pytest.raises(TypeError, match="whole number"):
        rulebook(DRAW).start(seed="7")


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"preset": 3}, 'no preset called "3"'),
        ({"preset": ["quick"]}, "no preset called"),
        ({"options": [1]}, "names with their values"),
        ({"options": {1: 2}}, 'no option or ruling called "1"'),
        ({"players": [2]}, "players"),
    ],
)
def test_settings_of_the_wrong_sort_are_refused_in_words(given, words):
    with pytest.raises(dsl.SettingsError, match=words):
        rulebook(DRAW).start(**given)


def test_a_missing_seed_is_drawn_afresh_and_replays():
    loaded = rulebook(DRAW)
    games = [loaded.start() for _ in range(5)]
    assert len({game.seed for game in games}) == 5
    assert loaded.start(seed=games[0].seed).view("all") == games[0].view("all")


def test_the_opening_as_a_script_deals_the_same_under_any_seed():
    loaded = rulebook(DRAW)
    game = loaded.start(seed=1)
    deals = {tuple(labels(loaded.start(seed=n, script=game.opening).decision)) for n in range(9)}
    assert deals == {tuple(labels(game.decision))}


def test_a_fault_in_the_setup_is_worded():
    loaded = rulebook("play\n  move 1 from stock to p1.hand\n")
    with pytest.raises(PlayFault) as raised:
        loaded.start()
    assert raised.value.lines[0] == line_of(loaded, "move 1")


def test_a_rulebook_can_be_sent_to_another_process():
    loaded = rulebook(DRAW)
    assert pickle.loads(pickle.dumps(loaded)).start(seed=2).view(0) == loaded.start(seed=2).view(0)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"preset": 3}, dsl.SettingsError, 'no preset called "3"'),
        ({"options": [1]}, dsl.SettingsError, "names with their values"),
        ({"script": 3}, TypeError, "A script is a list of whole numbers"),
        ({"script": ["a"]}, TypeError, "A script is a list of whole numbers"),
        ({"names": "Ann"}, TypeError, "a list of texts"),
        ({"names": [1, 2]}, TypeError, "a list of texts"),
    ],
)
def test_an_argument_of_the_wrong_sort_is_named(arguments, error, words):
    with pytest.raises(error, match=words):
        load("substances").start(**arguments)
