"""A game outlives a save that fails."""

import asyncio
import errno
import io
import os
import re
from pathlib import Path
from unittest.mock import patch

import pytest

from interpreter import load
from interpreter.api.autosave import Autosave
from interpreter.bots import Bots
from interpreter.players.terminal.fullscreen.app import TableApp
from interpreter.players.terminal.game_loop import GameLoop
from interpreter.publish.text.passages import Passage
from tests.robustness.faults.cases import run_into
from tests.robustness.faults.write_failures import NO_SPACE
from tests.support.commands import cardwright, write_rules
from tests.support.saved_play import LONG, PLAY, Person, moves_in


class Disk:
    """The folders in `full` take no new content."""

    def __init__(self):
        self.full = set()
        self._replace = os.replace

    def replace(self, draft, path):
        if Path(path).parent.name in self.full:
            raise OSError(errno.ENOSPC, NO_SPACE)
        self._replace(draft, path)

    def fill(self, *others):
        self.full = {Path.cwd().name, *others}


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def disk(monkeypatch):
    write_rules(".", LONG)
    for folder in ("data", "temp", "stick"):
        Path(folder).mkdir()
    monkeypatch.setattr("interpreter.cli.save_recovery._data_folder", lambda: "data")
    monkeypatch.setattr("tempfile.tempdir", os.path.abspath("temp"))
    disk = Disk()
    monkeypatch.setattr(os, "replace", disk.replace)
    return disk


def ctrl_c():
    raise KeyboardInterrupt


def test_play_goes_on_and_the_save_catches_up(disk):
    output = io.StringIO()
    person = Person("1", disk.fill, "1", "1", lambda: disk.full.clear(), "1")
    assert run_into(output, PLAY, person) == (0, "")
    news = re.findall(f"{NO_SPACE}. Play goes on|being saved again", output.getvalue())
    assert (news, moves_in("s.yaml")) == ([f"{NO_SPACE}. Play goes on", "being saved again"], 4)


@pytest.mark.parametrize(
    ("also_full", "leaving", "ending", "spare"),
    [((), "quit", 0, "data"), (("data",), ctrl_c, 130, "temp")],
)
def test_on_leaving_the_game_is_kept_elsewhere(disk, also_full, leaving, ending, spare):
    output = io.StringIO()
    person = Person("1", lambda: disk.fill(*also_full), "1", "1", leaving)
    status, errors = run_into(output, PLAY, person)
    [copy] = Path().glob("*/*")
    assert (status, copy.parent.name, moves_in(copy), moves_in("s.yaml")) == (ending, spare, 3, 1)
    assert NO_SPACE in errors and copy.name in errors
    assert re.search(f"--resume .*{copy.name}", output.getvalue())
    assert cardwright("play", "--resume", copy).status == 0


def test_with_no_room_anywhere_a_person_is_asked_where(disk):
    before = Path("game.rules").read_bytes()
    person = Person(
        lambda: disk.fill("data", "temp"), "1", "quit", "", "game.rules", "stick/s.yaml"
    )
    with patch.object(Person, "isatty", lambda _: True):
        status, _ = run_into(Terminal(), PLAY, person)
    assert (status, moves_in("stick/s.yaml"), Path("game.rules").read_bytes()) == (0, 1, before)


def test_with_no_room_and_nobody_to_ask_it_says_what_is_left(disk):
    person = Person("1", lambda: disk.fill("data", "temp"), "1")
    status, errors = run_into(io.StringIO(), PLAY, person)
    assert (status, moves_in("s.yaml"), [*Path().glob("*/*")]) == (1, 1, [])
    assert "s.yaml still holds the game before them" in errors


def test_the_full_screen_player_warns_and_goes_on(disk):
    game, seats = load("game.rules").start(2, seed=1), ("human", "random")
    game_loop = GameLoop(game, Bots(seats, 1), autosave=Autosave("s.yaml", game, seats))
    app = TableApp(game_loop, [Passage("", "A game.")])

    async def play():
        async with app.run_test() as pilot:
            disk.fill()
            await pilot.press("1")
            disk.full.clear()
            await pilot.press("1")

    with patch.object(app, "notify") as notify:
        asyncio.run(play())
    failed, mended = (call.args[0] for call in notify.call_args_list)
    assert (NO_SPACE in failed, "again" in mended, moves_in("s.yaml")) == (True, True, 2)
