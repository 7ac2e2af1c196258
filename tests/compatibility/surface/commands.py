"""Each command's arguments and flags, and the keys of the JSON and CSV that it writes."""

import csv
import re
from contextlib import chdir

import click

from interpreter.cli.commands import NAMES
from interpreter.cli.commands import cardwright as group
from tests.compatibility.surface.shapes import Shapes
from tests.support.commands import cardwright

GAMES = "--seed 1 --jobs 1 --games"
AT_RANDOM = f"--seats random --backend python {GAMES} 20"
"""So few games take less time than a module for each setting would take to build."""
SIMULATE = f"simulate game.rules --seats random --skill-games 0 {GAMES} 20"
RUNS = (
    "list",
    "check broken.rules",
    "check faulty.rules --deep --games 20 --keep kept",
    "test broken.rules",
    "test changed.rules --coverage",
    "test game.rules --mutate --lines 45-60 --jobs 1",
    "replay save.yaml --why",
    f"simulate game.rules --set rounds=6 {GAMES} 150 --watch-games 150"
    " --seats random --skill-bot greedy --skill-games 10 --csv a.csv",
    f"simulate game.rules --players 3 --skill-games 0 {GAMES} 20",
    f"{SIMULATE} --seats random,greedy",
    f"{SIMULATE} --players 4 --set crews=yes",
    f"{SIMULATE} --set trouble=fault",
    f"{SIMULATE} --set trouble=stall --max-decisions 50",
    f"sweep game.rules --vary bonus=0,4 --vary trouble=none_at_all,fault {AT_RANDOM}",
    f"tune game.rules --vary bonus=0,1 --vary Ant.power=0,9 --aim length=4..8 {AT_RANDOM}",
    f"diff game.rules changed.rules --seats random {GAMES} 20",
    f"simulate four-banners --matchups --decks Ember,Tide --seats random {GAMES} 10",
    "rulings game.rules",
    f"rulings game.rules --impact --seats random {GAMES} 10",
)


def promises(folder):
    for name in NAMES:
        yield from _parameters(f"command {name}", group.get_command(None, name))
    yield from _parameters("command", group)
    with chdir(folder):
        lines = [*_json(), *_csv()]
    yield from lines


def _parameters(subject, command):
    yield subject
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for place, argument in enumerate(arguments, 1):
        yield f"{subject} takes argument {place}"
        if argument.nargs < 0:
            yield f"{subject} takes argument {place} many times"
    needed = (
        "argument" if each in arguments else each.opts[-1]
        for each in command.params
        if each.required
    )
    yield f"{subject} needs only ({', '.join(needed)})"
    for flag in (each for each in command.params if each not in arguments):
        for spelling in flag.opts:
            yield f"{subject} {spelling}{'' if flag.is_flag else ' VALUE'}"
            yield from (
                f"{subject} {spelling} {each}" for each in getattr(flag.type, "choices", ())
            )
            if flag.multiple:
                yield f"{subject} {spelling} many times"


def _json():
    shapes = Shapes()
    cardwright("play", "game.rules", "--seats", "random", "--seed", 1, "--save", "save.yaml")
    for run in RUNS:
        name, *arguments = run.split()
        printed = cardwright(name, *arguments, "--json").json
        assert "error" not in printed, (run, printed)
        shapes.add(f"json {name}", printed)
        for metric in printed.get("metrics", ()):
            yield "metric " + re.sub(r"(?<=measure\.)[^.]+", "NAME", metric["name"])
        for found in printed.get("diagnostics", ()):
            if found.get("save"):
                shapes.add("json replay", cardwright("replay", found["save"], "--json").json)
    shapes.add("json failure", cardwright("simulate", "broken.rules", "--json").json)
    yield from shapes.lines()


def _csv():
    with open("a.csv", encoding="utf-8-sig", newline="") as rows:
        headings = next(csv.reader(rows))
    return (f"csv simulate column {n} {each}" for n, each in enumerate(headings, 1))
