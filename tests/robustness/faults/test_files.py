"""What becomes of a file's permissions, links and neighbours when it is written."""

import errno
import os
import stat
import tempfile
from pathlib import Path
from unittest.mock import patch

import pytest

from dsl.parsing import lalr
from interpreter.support.files import create_file, replace_file, try_writing
from tests.robustness.faults import write_failures
from tests.robustness.faults.cases import RULES, everything, lay_out
from tests.robustness.faults.write_failures import linux_only, posix_only
from tests.support.commands import cardwright, write_rules

FILE = Path("file")


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


@posix_only
@pytest.mark.parametrize("write", [replace_file, create_file])
@pytest.mark.parametrize(("umask", "mode"), [(0o022, 0o644), (0o007, 0o660)])
def test_a_new_file_follows_the_umask(write, umask, mode):
    usual = os.umask(umask)
    try:
        write(FILE, b"new")
    finally:
        os.umask(usual)
    assert (mode_of(FILE), everything()) == (mode, {FILE: b"new"})


@posix_only
def test_an_old_file_keeps_its_mode_its_owner_and_the_link_to_it():
    FILE.write_bytes(b"old")
    FILE.chmod(0o640)
    owner = write_failures.NOBODY if os.geteuid() == 0 else os.geteuid()
    os.chown(FILE, owner, -1)
    Path("link").symlink_to(FILE)
    replace_file(Path("link"), b"ne", b"w")
    assert (FILE.read_bytes(), mode_of(FILE), FILE.stat().st_uid) == (b"new", 0o640, owner)
    assert Path("link").readlink() == FILE


@posix_only
def test_a_pipe_is_written_into_and_stays_a_pipe():
    os.mkfifo(FILE)
    with open(os.open(FILE, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        try_writing(FILE)
        replace_file(FILE, b"new")
        assert (reader.read(), FILE.is_fifo()) == (b"new", True)


@linux_only
@pytest.mark.parametrize(
    ("folder_mode", "file_mode", "reason"),
    [(0o555, 0o666, "the folder .* is read-only"), (0o777, 0o444, "it is read-only")],
)
def test_real_permissions_are_obeyed(folder_mode, file_mode, reason):
    with tempfile.TemporaryDirectory() as folder:  # Only its owner can reach pytest's own.
        file = Path(folder, "file")
        file.write_bytes(b"old")
        file.chmod(file_mode)
        file.parent.chmod(folder_mode)
        for attempt in (try_writing, replace_file):
            with write_failures.unprivileged(), pytest.raises(PermissionError, match=reason):
                attempt(file)
        assert (os.listdir(folder), file.read_bytes()) == (["file"], b"old")


def test_creating_replaces_nothing():
    FILE.write_bytes(b"old")
    with pytest.raises(FileExistsError):
        create_file(FILE, b"new")
    assert everything() == {FILE: b"old"}


def test_windows_waits_for_a_scanner_but_not_for_a_spreadsheet_left_open():
    denied, real_replace = PermissionError(errno.EACCES, "Access is denied"), os.replace
    refusals = [denied] * 2

    def replace(draft, path):
        if refusals:
            raise refusals.pop()
        real_replace(draft, path)

    with patch("sys.platform", "win32"), patch("time.sleep"), patch("os.replace", replace):
        replace_file(FILE, b"old")
        refusals += [denied] * 100
        with pytest.raises(PermissionError, match="another program may have it open"):
            replace_file(FILE, b"new")
    assert everything() == {FILE: b"old"}


@pytest.mark.parametrize("name", ["con", "NUL", "sub/Aux.rules", "com1", "lpt9.v2"])
def test_new_refuses_a_name_that_windows_keeps_for_a_device(name):
    ran = cardwright("new", name)
    assert (ran.status, everything()) == (2, {})
    assert "Windows cannot have a file called" in ran.err


@posix_only
def test_a_copy_that_fails_at_its_second_file_takes_the_first_back():
    Path("part.rules").write_text("track pot = 3\n" + "# Padding.\n" * 1000, "utf-8")
    write_rules(".", f'use "part.rules"\n{RULES}')
    before = everything()
    with write_failures.room_for(5000):
        ran = cardwright("new", "far/away/copy", "--from", "game.rules")
    assert (ran.status, everything()) == (1, before)
    assert "part.rules cannot be written" in ran.err


def test_a_report_cannot_reach_the_rulebook_or_its_twin_by_another_name():
    lay_out()
    os.link("game.rules", "alias.csv")
    for file in ("alias.csv", "GAME.RULES"):
        assert "is a rulebook" in cardwright("simulate", "game.rules", "--csv", file).err
    assert "same file" in cardwright("simulate", "game.rules", "--csv=r", "--html=R").err


@posix_only
def test_the_grammar_needs_no_cache_and_leaves_no_part_of_one():
    known = lalr.table()
    with patch.object(lalr, "_work_out", lambda: known):
        with write_failures.room_for(16):
            assert lalr.load(Path()) is known
        with write_failures.room_for(0):
            assert lalr.load(Path(os.devnull, "cache")) is known
    assert everything() == {}
