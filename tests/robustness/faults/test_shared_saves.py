"""Two programs never write over each other's moves, and a stopped one leaves only its save."""

import errno
import io
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock, patch

import pytest

from interpreter.support.files import replace_file
from tests.robustness.faults.cases import run_into
from tests.robustness.faults.write_failures import FROM_CHECKOUT, PROGRAM, linux_only, posix_only
from tests.support.commands import cardwright, write_rules
from tests.support.saved_play import LONG, PLAY, Person, moves_in

RESUME = ["play", "--plain", "--resume=s.yaml"]


@pytest.fixture(autouse=True)
def saved(in_an_empty_folder):
    write_rules(".", LONG)
    cardwright(*PLAY, typed=["1"])


@contextmanager
def another_terminal():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, *RESUME], env=FROM_CHECKOUT, **pipes) as process:
        process.stdout.read(1)
        yield process
        process.communicate()


@pytest.mark.parametrize("second", [RESUME, PLAY, ["play", "--resume=./s.yaml", "--save=s.yaml"]])
def test_a_save_that_is_being_played_is_refused(second):
    with another_terminal() as first:
        ran = cardwright(*second, typed=["1"])
        assert (ran.status, "another terminal" in ran.err) == (1, True)
        assert cardwright(*RESUME, "--save=copy.yaml", typed=["1"]).status == 0
        first.stdin.write(b"1\n1\n1\n")
    assert (moves_in("s.yaml"), moves_in("copy.yaml")) == (4, 2)
    assert sorted(os.listdir()) == ["copy.yaml", "game.rules", "s.yaml"]


@posix_only
@pytest.mark.parametrize(("stop", "status"), [("SIGTERM", 130), ("SIGHUP", 130), ("SIGKILL", -9)])
def test_a_stopped_game_can_be_resumed_at_once(stop, status):
    with another_terminal() as first:
        first.send_signal(getattr(signal, stop))
        assert first.wait() == status
    assert sorted(os.listdir()) == ["game.rules", "s.yaml"]
    assert (cardwright(*RESUME, typed=["1"]).status, moves_in("s.yaml")) == (0, 2)


def test_moves_from_another_computer_are_kept_and_so_are_ours(monkeypatch):
    cardwright(*RESUME, "--save=theirs.yaml", typed=["1"] * 5)
    Path("data").mkdir()
    monkeypatch.setattr("interpreter.cli.save_recovery._data_folder", lambda: "data")
    output = io.StringIO()
    person = Person(lambda: os.replace("theirs.yaml", "s.yaml"), "1")
    assert run_into(output, RESUME, person)[0] == 0
    [ours] = Path("data").iterdir()
    assert (moves_in("s.yaml"), moves_in(ours)) == (6, 2)
    assert "another program has changed" in output.getvalue()


def kill_in(function):
    program = (
        f"import os; from interpreter.cli import main; {function} = lambda *_: os._exit(9); "
        f"main({RESUME})"
    )
    assert subprocess.run([sys.executable, "-c", program], env=FROM_CHECKOUT).returncode == 9


@linux_only
def test_a_kill_in_the_middle_of_a_write_leaves_nothing():
    kill_in("os.fsync")
    assert sorted(os.listdir()) == ["game.rules", "s.yaml"]


def test_the_next_game_removes_its_own_draft_and_old_ones_but_not_one_in_use():
    kill_in("os.replace")
    old, recent = (Path(f".cardwright-{digit * 16}.tmp") for digit in "01")
    old.touch(), recent.touch(), os.utime(old, (0, 0))
    assert len(os.listdir()) == 5
    cardwright(*RESUME)
    assert sorted(os.listdir()) == [recent.name, "game.rules", "s.yaml"]


@linux_only
def test_a_file_system_with_no_hard_links_is_written_to():
    with patch("os.link", side_effect=OSError(errno.EPERM, "Operation not permitted")):
        replace_file(Path("new"), b"text")
    assert Path("new").read_bytes() == b"text"


@posix_only
def test_macos_is_told_to_empty_the_drives_cache_before_the_rename():
    calls = Mock()
    fcntl = SimpleNamespace(fcntl=calls.fcntl, F_FULLFSYNC=51)
    macos = patch("sys.platform", "darwin"), patch.dict(sys.modules, fcntl=fcntl)
    with macos[0], macos[1], patch("os.replace", calls.replace):
        replace_file(Path("new"), b"text")
    assert [name for name, *_ in calls.mock_calls] == ["fcntl", "replace", "fcntl"]
    assert calls.fcntl.call_args.args[1] == 51
