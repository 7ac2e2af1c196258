"""Runs `cardwright` in this process, and writes small invented rulebooks for it to read."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple
from unittest.mock import patch

from interpreter.cli import main
from tests.support.small_rulebooks import COMPONENTS

DUEL = """
ruling reward = 1 or 2
  "What is a card worth?"
trait Sting(points: number)
  "Costs {points} to touch."
setup
  create every Beast in stock
  shuffle stock
  deal up to 2 from stock to players.hand
play
  for each player
    take lay or rest "Your move."
action lay(card from me.hand "Lay which?")
  "Score the power of a card."
  move card to me.field
  me.points += card.power * reward
  shuffle me.hand
action rest
  require me.points > 0 "You have not earned a rest."
  nothing
scoring
  "Points": me.points
"""


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def cardwright(*arguments, typed=()):
    out, err, lines = io.StringIO(), io.StringIO(), "".join(f"{line}\n" for line in typed)
    with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", io.StringIO(lines)):
        status = main([str(each) for each in arguments])
    return Ran(status, out.getvalue(), err.getvalue())


def write_rules(folder, rules=DUEL, components=COMPONENTS, name="game.rules"):
    path = Path(folder) / name
    path.write_text(dedent(components) + dedent(rules), encoding="utf-8")
    return path


def line_in(path, words):
    """The number of the first line of the file that holds `words`."""
    lines = Path(path).read_text(encoding="utf-8").split("\n")
    return next(number for number, line in enumerate(lines, 1) if words in line)
