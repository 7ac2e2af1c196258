"""Works out which rulebooks `check` and `test` act on, from the files that they are given."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import dsl
from interpreter.api.readers import (
    DATA_ENDINGS,
    games_above,
    is_part,
    is_rules_file,
    lacks_heading,
    reads,
)


class Target(NamedTuple):
    """A file to act on. A game may stand for files that it reads. A lone part has no game."""

    name: str
    stands_for: tuple[str, ...] = ()
    is_lone_part: bool = False


def targets(names: Iterable[str], changed: bool = False) -> list[Target]:
    """Each game once. A part, a list, a deck or a translation is replaced by its games.

    If the files are those that have `changed`, a game also brings in those that extend it, and a
    file that is neither rules nor read by any is left out.
    """
    # Any name in a folder finds the same games.
    nearby = cache(lambda folder: list(games_above(Path(folder, "-"))))
    found: dict[str, Target] = {}

    def add(target: Target) -> None:
        key = os.path.abspath(target.name)
        first = found.get(key, target._replace(stands_for=()))
        found[key] = first._replace(stands_for=(*first.stands_for, *target.stands_for))

    for name in dict.fromkeys(map(_translated_by, names)):
        is_piece, games = _is_piece(name), []
        if is_piece or (changed and is_rules_file(name)):
            above = nearby(os.path.dirname(os.path.abspath(name)))
            games = [path for path, game in above if reads(game, Path(name))]
        is_wanted = not changed or (is_rules_file(name) and os.path.lexists(name))
        if is_wanted and not (is_piece and games):
            add(Target(name, is_lone_part=is_piece and is_part(Path(name))))
        for game in games:
            add(Target(str(game) if os.path.isabs(name) else os.path.relpath(game), (name,)))
    return list(found.values())


def _translated_by(name: str) -> str:
    """The rules file of a `.po` file that lies beside one. Any other name stays as it is."""
    rules = re.sub(r"\.\w+\.po\Z", ".rules", name)
    return rules if os.path.isfile(rules) else name


def _is_piece(name: str) -> bool:
    """Whether the file can only be a piece of some game, as far as it tells by itself."""
    if is_rules_file(name) and os.path.isfile(name):  # A pipe can be read only once.
        with suppress(dsl.RulebookError):
            return lacks_heading(dsl.read(name))
        return False
    return name.lower().endswith(DATA_ENDINGS)
