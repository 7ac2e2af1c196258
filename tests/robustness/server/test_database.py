"""The database file is complete between writes, and a leftover journal never harms it."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from interpreter.players.web.storage import database
from interpreter.players.web.storage.database import StoreError
from interpreter.players.web.storage.store import Store
from tests.support.web_clients import PATIENCE, as_a_command, in_this_process

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It needs POSIX signals.")

SAY = "INSERT INTO talk (table_id, seat, name, text) SELECT id, 0, 'Ann', '{}' FROM tables;"
IN_A_LOG = "PRAGMA journal_mode = WAL;" + SAY.format("Latest")
"""As release 0.1 wrote."""
HALF_A_WRITE = """
PRAGMA cache_size = 1; BEGIN; DELETE FROM talk;
INSERT INTO talk (table_id, seat, name, text) SELECT id, 0, 'Ann', hex(zeroblob(99999)) FROM tables;
"""


def kill_after(file, script):
    program = (
        "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]); "
        "db.executescript('PRAGMA locking_mode = EXCLUSIVE;' + sys.argv[2]); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", program, file, script], check=True)


def make(file, folder, text):
    with in_this_process(file, folder) as server:
        server.join(server.open("turns"), 0).do("say", text=text)
    return file


@pytest.fixture
def file(tmp_path, folder):
    return make(tmp_path / "tables", folder, "First")


@pytest.fixture
def later(monkeypatch):
    """Whatever changes the file after a kill counts as coming long after it."""
    monkeypatch.setattr(database, "MAX_WRITE_SECONDS", -1)


def talk_in(file, report=lambda news: None):
    with closing(Store(file, report)) as store:
        return [line.text for table in store.listings()[0] for line in store.chat(table.id, 9)]


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(("stop", "status"), [("SIGTERM", 0), ("SIGHUP", 0), ("SIGKILL", -9)])
def test_the_one_file_holds_every_move_while_idle_and_once_stopped(tmp_path, folder, stop, status):
    file = tmp_path / "data" / "tables"
    with as_a_command(file, folder, stderr=subprocess.PIPE) as server:
        table = server.open("turns")
        server.join(table, 0).choose("lay", "Ant")
        shutil.copy(file, tmp_path / "idle")
        server.process.send_signal(getattr(signal, stop))
        _, said = server.process.communicate(timeout=PATIENCE)
    shutil.copy(file, tmp_path / "stopped")
    assert server.process.returncode == status
    assert [name for name, content in files_in(file.parent).items() if content] == ["tables"]
    if status == 0:
        assert said.startswith("Stopped.") and os.listdir(file.parent) == ["tables"]
    for copy in ("idle", "stopped"):
        with closing(Store(tmp_path / copy)) as store:
            assert len(store.moves(table["id"])) == 2


@pytest.mark.parametrize(
    ("script", "talk"), [(IN_A_LOG, ["First", "Latest"]), (HALF_A_WRITE, ["First"])]
)
@pytest.mark.parametrize("name", ["tables", "link"])
def test_a_killed_servers_log_mends_its_own_file(file, script, talk, name):
    kill_after(file, script)
    file.with_name("link").symlink_to(file)
    assert len(files_in(file.parent)) == 3
    assert talk_in(file.with_name(name), pytest.fail) == talk
    assert sorted(files_in(file.parent)) == ["link", "tables"]


@pytest.mark.parametrize("script", [IN_A_LOG, HALF_A_WRITE])
def test_a_deleted_file_starts_afresh_and_its_log_is_kept(file, script):
    kill_after(file, script)
    file.unlink()
    [log], told = files_in(file.parent).values(), []
    assert talk_in(file, told.append) == []
    [kept] = file.parent.glob("*.old")
    assert (kept.read_bytes(), str(kept) in told[0]) == (log, True)


@pytest.mark.parametrize("script", [IN_A_LOG, HALF_A_WRITE])
@pytest.mark.parametrize("mode", ["DELETE", "WAL"])
def test_a_backup_is_not_mixed_with_the_log_of_another_file(file, folder, later, script, mode):
    backup = make(file.with_name("backup"), folder, "Backed up")
    with closing(sqlite3.connect(backup)) as db:
        db.execute(f"PRAGMA journal_mode = {mode}")
    kill_after(file, "UPDATE tables SET over = 1;" + script + "UPDATE tables SET over = 0;")
    backup.replace(file)
    assert talk_in(file) == ["Backed up"]
    assert len([*file.parent.glob("*.old")]) == 1


@pytest.mark.parametrize("script", [IN_A_LOG, HALF_A_WRITE])
def test_an_earlier_copy_of_the_same_file_opens_as_it_was(file, later, script):
    backup = shutil.copy(file, file.with_name("backup"))
    with closing(Store(file)) as store:
        store._write((SAY.format("Second"), ()))
    kill_after(file, script)
    os.replace(backup, file)
    assert talk_in(file) == ["First"]


@pytest.mark.parametrize("kept", [0, 4096])
def test_a_log_is_not_emptied_into_a_damaged_file(file, kept):
    kill_after(file, IN_A_LOG)
    os.truncate(file, kept)
    before = files_in(file.parent)
    with pytest.raises(StoreError, match="is damaged"):
        Store(file)
    assert before.items() <= files_in(file.parent).items()


def test_the_log_of_a_server_that_still_runs_is_left_alone(file):
    with closing(sqlite3.connect(file)) as running:
        running.executescript("PRAGMA locking_mode = EXCLUSIVE;" + IN_A_LOG)
        with pytest.raises(StoreError, match="in use"):
            Store(file)
        assert Path(f"{file}-wal").exists()


def test_no_move_is_acknowledged_into_a_file_that_is_gone(file, folder):
    with in_this_process(file, folder) as server:
        player = server.join(server.open("turns"), 0)
        moved = file.rename(file.with_name("moved"))
        assert player.ask("say", text="Lost") == "not-stored"
        moved.rename(file)
        player.do("say", text="Kept")
    assert talk_in(file) == ["Kept", "First"]


def test_macos_is_told_to_empty_the_drives_cache(file):
    with closing(Store(file)) as store:
        assert store._rows("PRAGMA fullfsync") == [(1,)]
