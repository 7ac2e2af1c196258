"""A translation goes wherever its game does."""

import pickle
import shutil

import pytest

import dsl
from dsl.imports.attachments import bundled_folder
from dsl.languages import speaking
from interpreter import load
from interpreter.api.autosave import saved_game
from interpreter.cli.watch import _files as watched_files
from interpreter.players.web.messages import SeatRequest, TableRequest
from interpreter.players.web.storage.store import Store
from interpreter.players.web.tables.lobby import Lobby
from interpreter.players.web.tables.table import HostedTable
from interpreter.records.saves.reading import read_save
from interpreter.records.saves.writing import save_text
from interpreter.records.versions import version_of
from interpreter.studio.home.my_games import MyGames
from tests.support.commands import cardwright
from tests.support.translations import french, market, translate

APPLE = "Pomme d’api\u202f!"


@pytest.fixture
def rules(tmp_path):
    (tmp_path / "game").mkdir()
    path = market(tmp_path / "game")
    translate(path, {("card", "Apple"): APPLE})
    return path


def apple(source):
    return french(source).name("Apple")


def test_a_save_and_a_worker_need_no_file(rules, tmp_path):
    rulebook, save = load(rules), tmp_path / "saved.yaml"
    save.write_text(save_text(saved_game(rulebook.start(seed=1), ["human"] * 2)), "utf-8")
    sent = pickle.dumps(rulebook)
    shutil.rmtree(rules.parent)
    stored = read_save(save).rulebook
    assert apple(stored) == apple(pickle.loads(sent).source) == APPLE
    assert version_of(stored.text, stored.attachments) == version_of(rulebook.source.text, {})


def test_a_stored_bundled_game_takes_the_installed_translation(monkeypatch, tmp_path):
    game = load("hearts").start(seed=1)
    text = save_text(saved_game(game, ["human"] * 4))
    assert "translations" not in text
    (tmp_path / "saved.yaml").write_text(text, "utf-8")
    for file, name in (("classics/hearts", "Hearts"), ("parts/standard-deck", "Clubs")):
        assert (bundled_folder() / f"{file}.rules").exists()
        (tmp_path / file).parent.mkdir()
        (tmp_path / f"{file}.fr.po").write_text(f'msgid "{name}"\nmsgstr "{name} !"\n', "utf-8")
    monkeypatch.setattr("dsl.imports.translations.files.bundled_folder", lambda: tmp_path)
    words = french(read_save(tmp_path / "saved.yaml").rulebook)
    assert [words.plain("Hearts"), words.plain("Clubs")] == ["Hearts !", "Clubs !"]


def test_a_table_keeps_its_translation(rules, tmp_path):
    store = Store(tmp_path / "tables.sqlite")
    table = HostedTable.open(store, dsl.read(rules), TableRequest("", [SeatRequest("human")] * 2))
    shutil.rmtree(rules.parent)
    assert apple(store.rules(table.id)) == APPLE
    store.close()


def test_a_copy_has_it_under_its_own_name(rules, tmp_path):
    for copy in (rules.with_name("fair.rules"), tmp_path / "elsewhere" / "fair.rules"):
        assert cardwright("new", copy, "--from", rules).status == 0
        assert apple(copy) == APPLE


def test_my_games_copies_exports_and_imports_it(rules, tmp_path):
    games, sent = MyGames(Lobby((), tmp_path / "home")), tmp_path / "sent.zip"
    copy = games.copy(rules)
    games.export(copy, sent)
    imported = games.import_zip(sent)
    assert len({rules.name, copy.name, imported.path.name}) == 3
    assert apple(copy) == apple(imported.path) == APPLE


def test_it_is_watched_and_stands_for_its_game(rules):
    file = rules.with_suffix(".fr.po")
    assert file in set(watched_files([str(rules)]))
    assert cardwright("check", file, "--json") == cardwright("check", rules, "--json")


def test_settling_writes_the_answer_into_the_translation_too(rules):
    reason = {"A goal of {goal} is too far at a {pace} pace.": "{goal}, c’est trop de {pace}."}
    file = translate(rules, reason | {("answer", "fast"): "empressement"})
    assert cardwright("settle", rules, "pace=fast").status == 0
    with speaking("fr"), pytest.raises(dsl.SettingsError, match="20, c’est trop d’empressement"):
        load(rules).start(options={"goal": 20})
    assert file.name not in cardwright("check", rules).out
