"""One quick use of every command, and the files that it writes. A test fails if one is missing."""

import io
import shlex
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from interpreter.cli import main
from tests.support.commands import DUEL, cardwright, write_rules


class Case(NamedTuple):
    """`earlier` is what each file holds beforehand, if the command may replace one."""

    line: str
    files: tuple[str, ...] = ()
    earlier: bytes | None = None
    beside: tuple[str, ...] = ()
    """Copies of the game that lie among those files."""

    @property
    def name(self):
        return self.line.split()[0]

    @property
    def arguments(self):
        return shlex.split(self.line)

    def __str__(self):
        return " ".join([self.name, *self.files])


RULES = DUEL.replace("Your move.", "Déjà vu, Œdipe ♠ 猫").replace("card worth", "carte dorée worth")
UNTIDY = 'game   "Été"\nplayers 2\nplay\n  nothing\n'.encode()
ASKED = 'game "Été"\nplayers 2\nruling list = invented\nplay\n  nothing\n'.encode()
_FEW = "--games 4 --seed 1 --jobs 1"
_QUICK = f"{_FEW} --seats random --backend python"
"""For all but `simulate`, which also meets each fault with its modules and their cache."""
_BOTH = "--csv out/r.csv --html out/r.html --force", ("out/r.csv", "out/r.html"), b"old"
_HTML = "--html out/r.html --force", ("out/r.html",), b"old"

REPORTS = [
    Case(f"{line} {flags}", files, earlier)
    for line, (flags, files, earlier) in {
        f"simulate game.rules {_FEW} --skill-games 0": _BOTH,
        f"sweep game.rules --vary reward {_QUICK}": _BOTH,
        f"tune game.rules --vary reward --aim length=4 --confirm 4 {_QUICK}": _HTML,
        f"diff game.rules other.rules {_QUICK}": _HTML,
        f"report saved.yaml {_FEW}": _BOTH,
    }.items()
]
WRITERS = [
    Case("new out/été", ("out/été.rules",)),
    Case("fmt out/untidy.rules", ("out/untidy.rules",), UNTIDY),
    Case("settle out/asked.rules --defaults --keep", ("out/asked.rules",), ASKED),
    Case("translate out/game.rules fr", ("out/game.fr.po",), b"", ("out/game.rules",)),
    Case("play game.rules --seats random --seed 1 --save out/s.yaml", ("out/s.yaml",), b""),
    Case("export game.rules -o out/c.csv --force", ("out/c.csv",), b"old"),
    Case("page game.rules -o out/p.md", ("out/p.md",), b""),
    Case("print game.rules --only rules -o out/c.pdf", ("out/c.pdf",), b""),
    *REPORTS,
]
PRINTERS = [
    Case("check game.rules"),
    Case("test game.rules"),
    Case("replay saved.yaml"),
    Case("rulings game.rules"),
    Case("page game.rules"),
    Case("list"),
]
SERVERS = [Case("serve --port 0 --data tables.sqlite game.rules"), Case("lsp")]
"""These take over their process, so each gets one of its own."""


def lay_out(case=None, replaced=True):
    """Fills the current folder with what the case reads, and the files that it will replace."""
    write_rules(".", RULES)
    write_rules(".", RULES.replace("* reward", "* reward + 1"), name="other.rules")
    Path("out").mkdir()
    for file in case.beside if case else ():
        Path(file).write_bytes(Path("game.rules").read_bytes())
    if case and "saved.yaml" in case.arguments:
        cardwright("play", "game.rules", "--seats=random", "--save=saved.yaml")
    for file in case.files if case and replaced and case.earlier is not None else ():
        Path(file).write_bytes(case.earlier)


def everything():
    """What the current folder holds, to be compared with what it held."""
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def run_into(output, arguments, typed=None):
    """The status and standard error of a command whose standard output is this open stream."""
    errors = io.StringIO()
    typing = patch("sys.stdin", typed or io.StringIO())
    with redirect_stdout(output), redirect_stderr(errors), typing:
        return main(arguments), errors.getvalue()
