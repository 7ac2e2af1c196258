"""A file of tables that is damaged, locked, newer, read-only or on a full disk loses nothing."""

import os
import shutil
import signal
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from interpreter.cli import main
from interpreter.players.web.storage import database
from interpreter.players.web.storage.database import MIGRATIONS, StoreError
from interpreter.players.web.storage.store import Store
from interpreter.players.web.tables import room
from tests.support.small_rulebooks import names
from tests.support.web_clients import PATIENCE, as_a_command, in_this_process
from tests.support.web_games import write_all

PAGE = 4096


@pytest.fixture(scope="module")
def played(tmp_path_factory, folder):
    """A folder whose file `closed` has two tables."""
    home = tmp_path_factory.mktemp("played")
    Store(home / "closed").close()
    with in_this_process(home / "closed", folder) as server:
        tables = [server.open("turns") for _ in range(2)]
        for table in tables:
            player = server.join(table, 0)
            player.choose("lay", "Ant")
            player.do("say", text="Your turn")
    return home, tables


@pytest.fixture
def file(played, tmp_path):
    return Path(shutil.copy(played[0] / "closed", tmp_path / "tables"))


def change(file, script):
    with closing(sqlite3.connect(file)) as db:
        db.executescript(script)


def refusal_of(file, capsys):
    """What `serve` says, having changed no byte."""
    before = {path: path.read_bytes() for path in file.parent.iterdir() if path.is_file()}
    assert main(["serve", "--port", "0", "--data", str(file)]) == 1
    assert {path: path.read_bytes() for path in before} == before
    said = capsys.readouterr().err
    assert str(file) in said and "--data" in said
    return said


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda data: b"My only copy of the rules. " * 9, "not a database"),
        (lambda data: bytes(16) + data[16:], "lost its header"),
        (lambda data: data[:16] + b"\xff" * 84 + data[100:], "is damaged"),
        (lambda data: data[:1], "cut short"),
        (lambda data: data[:-100], "cut short"),
        (lambda data: data[:-PAGE], "part of it is missing"),
        (lambda data: data[:PAGE] + b"\xff" * PAGE + data[2 * PAGE :], "cannot be read"),
        (lambda data: data.replace(b"CREATE TABLE talk", b"CREATE \xffABLE talk"), "is damaged"),
    ],
)
def test_a_damaged_file_is_refused_and_left_alone(file, capsys, spoil, reason):
    file.write_bytes(spoil(file.read_bytes()))
    assert reason in refusal_of(file, capsys)


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("DROP TABLE moves", "it lacks something"),
        ("PRAGMA application_id = 0", "not one of Cardwright's"),
        (f"PRAGMA user_version = {len(MIGRATIONS) + 1}", "a newer Cardwright"),
    ],
)
def test_a_file_of_another_form_is_refused_and_left_alone(file, capsys, script, reason):
    change(file, script)
    assert reason in refusal_of(file, capsys)


def test_a_file_that_another_server_holds(file, capsys):
    with closing(Store(file)):
        assert main(["serve", "--port", "0", "--data", str(file)]) == 1
    assert "in use by another server" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("script", "code", "unlisted"),
    [
        ("UPDATE tables SET setup = '{' WHERE id = 'ID'", "damaged-table", 1),
        ("UPDATE tables SET company = CAST(x'ff' AS TEXT) WHERE id = 'ID'", "damaged-table", 1),
        ("UPDATE tables SET company = '{\"seats\": []}' WHERE id = 'ID'", "damaged-table", 1),
        ("DELETE FROM rules WHERE table_id = 'ID'", "damaged-table", 0),
        ("DELETE FROM moves WHERE table_id = 'ID' AND number = 0", "damaged-table", 0),
        ("UPDATE moves SET chances = '7' WHERE table_id = 'ID'", "damaged-table", 0),
        ("UPDATE moves SET key = 'fly' WHERE table_id = 'ID'", "cannot-resume", 0),
        ("UPDATE moves SET seat = 9 WHERE table_id = 'ID'", "cannot-resume", 0),
    ],
)
def test_one_bad_table_spoils_no_other_and_is_kept(played, file, folder, script, code, unlisted):
    bad, good = played[1]
    change(file, script.replace("ID", bad["id"]))
    before = file.read_bytes()
    with in_this_process(file, folder) as server:
        client = server.connect(bad)
        client.send("hello", token=bad["tokens"]["host"])
        assert client.receive()["code"] == code
        listed = server.request("/api/tables", token=server.owner).json
        assert (len(listed["tables"]), listed["damaged"]) == (2 - unlisted, unlisted)
        assert names(server.join(good, 1).view, "p1.field") == ["Ant"]
    assert file.read_bytes() == before


def test_a_bad_line_of_talk_is_passed_over(played, file):
    table = played[1][0]["id"]
    change(
        file, f"INSERT INTO talk (table_id, seat, name, text) VALUES ('{table}', 0, x'00', 'Lost')"
    )
    with closing(Store(file)) as store:
        assert [message.text for message in store.chat(table, 9)] == ["Your turn"]


def test_an_older_format_is_brought_up_to_date_whole_or_not_at_all(played, file, monkeypatch):
    step = "ALTER TABLE talk ADD COLUMN mood TEXT;"
    before = file.read_bytes()
    monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, step, "DELETE FROM nowhere;"])
    with pytest.raises(StoreError):
        Store(file)
    assert file.read_bytes() == before
    monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, step])
    with closing(Store(file)) as store:
        assert store._rows("PRAGMA user_version") == [(len(MIGRATIONS) + 1,)]
        assert store._rows("SELECT text, mood FROM talk") == [("Your turn", None)] * 2


@contextmanager
def unprivileged():
    """Root may write anywhere."""
    is_root = os.geteuid() == 0
    if is_root:
        os.seteuid(65534)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)


@pytest.mark.parametrize("name", ["tables", "new", "below/new"])
def test_a_read_only_folder(file, name):
    with tempfile.TemporaryDirectory() as home:
        os.chmod(shutil.copy(file, home), 0o666)
        os.chmod(home, 0o555)
        with unprivileged(), pytest.raises(StoreError, match="you may not write to it"):
            Store(Path(home, name))
        assert Path(home, "tables").read_bytes() == file.read_bytes()


def test_on_a_full_disk_a_move_is_refused_and_play_goes_on_once_there_is_room(
    tmp_path, folder, monkeypatch
):
    monkeypatch.setattr(room, "SECONDS_TO_RETRY", 0.05)
    with in_this_process(tmp_path / "tables", folder) as server:
        db, told = server.store._db, []
        server.store._report = told.append
        tables = server.open("turns"), server.open("turns", ("random", "human"))
        player = server.join(tables[0], 0)
        player.choose("lay")
        # SQLite's own "full", as soon as a move needs a new page.
        db.executescript("""
            CREATE TABLE ballast (bytes); PRAGMA max_page_count = 1;
            CREATE TRIGGER heavy AFTER INSERT ON moves
            BEGIN INSERT INTO ballast VALUES (zeroblob(9999)); END
        """)
        decision = player.decision
        assert player.ask("choose", decision=decision["id"], key="p1.hand[1]") == "not-stored"
        assert "disk is full" in player.frames[-1]["reason"]
        assert (player.catch_up().decision, len(server.store.moves(tables[0]["id"]))) == (
            decision,
            1,
        )
        waiting = server.join(tables[1], 1)
        waiting.until(lambda: waiting.latest("fault"))
        assert waiting.latest("fault")["code"] == "not-stored"
        assert len(told) == 1 and "disk is full" in told[0]

        server.store._rows("PRAGMA max_page_count = 100000")
        player.choose("Bee")
        waiting.until(lambda: waiting.decision)
    with in_this_process(tmp_path / "tables", folder) as server:
        assert names(server.join(tables[0], 1).view, "p1.field") == ["Bee"]


@pytest.mark.parametrize("presses", [1, 2])
def test_ctrl_c_while_a_bot_thinks_says_where_the_tables_are(tmp_path, folder, presses):
    file = tmp_path / "tables"
    with as_a_command(file, folder, stderr=subprocess.PIPE, start_new_session=True) as server:
        table = server.open("turns", ("human", "search:60s"))
        server.join(table, 0).choose("lay", "Ant")
        stuck = server.join(server.open("looping"), 0)
        stuck.send("choose", decision=stuck.decision["id"], key="p1.hand[1]")
        for _ in range(presses):
            time.sleep(0.05)
            os.killpg(server.process.pid, signal.SIGINT)  # As a terminal does: to its workers too.
        _, said = server.process.communicate(timeout=PATIENCE / 3)
    assert said.startswith(f"Stopped. Every table is kept in {file}") and "Traceback" not in said
    with closing(Store(file)) as store:
        assert len(store.moves(table["id"])) == 2
        assert store.listing(table["id"]).seating.kinds == ("human", "search:60s")


def test_a_port_in_use_and_a_missing_rulebook(server, tmp_path, capsys):
    for arguments, problem in (
        (["--port", str(server.port)], f"Port {server.port} is in use"),
        (["--port", "0", "missing.rules"], "missing.rules"),
    ):
        assert main(["serve", "--data", str(tmp_path / "tables"), *arguments]) == 1
        assert problem in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("home", ["games", "moved"])
def test_a_stored_table_finds_its_pictures_even_after_their_folder_has_moved(tmp_path, home):
    games = write_all(tmp_path / "games")
    (games / "art").mkdir()
    (games / "art/ant.png").write_bytes(b"An ant")
    with in_this_process(tmp_path / "tables", games) as server:
        table = server.open("pictured")
    with in_this_process(tmp_path / "tables", games.rename(tmp_path / home)) as server:
        cards = (card for zone in server.join(table, 0).view["zones"] for card in zone["cards"])
        ant = next(card for card in cards if card["name"] == "Ant")
        assert server.request(ant["look"]["picture"]).body == b"An ant"
