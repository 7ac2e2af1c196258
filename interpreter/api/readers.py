"""Tells a part from a game, and finds the games that read a part, a card list or a deck.

A rulebook reads only from its own folder and those below it. So the games that read a file lie
in that file's folder or in one above it. Nothing here loads the engine.
"""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from types import MappingProxyType

from attrs import evolve

import dsl

Buffers = Mapping[Path, str]
"""The texts that are open in an editor, by absolute path. They stand in for the files."""

NO_BUFFERS: Buffers = MappingProxyType({})

DATA_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".ods", ".yaml", ".yml")
"""Of card lists and decks."""

_HEADING = re.compile(r'^(?:game|players|extends)\b|^[ \t]+game +"', re.MULTILINE | re.IGNORECASE)
_PLAY = re.compile(r"^play\b", re.MULTILINE)
_RULE = re.compile(r"^[ \t]*[^#\s]", re.MULTILINE)
_NAMES_A_FILE = re.compile(r"\b(?:use|extends|from) *[^\w\s]")


def lacks_heading(source: dsl.Source) -> bool:
    """Whether it is a `.rules` file with some rules, and no `game`, `players` or `extends` line."""
    text = source.text
    return is_rules_file(source.name) and not _HEADING.search(text) and bool(_RULE.search(text))


def has_play(source: dsl.Source) -> bool:
    """With no heading, such a file is a game that lacks its title, unless some game uses it."""
    return _PLAY.search(source.text) is not None


def is_rules_file(name: str) -> bool:
    return name.lower().endswith(".rules")


def is_part(path: Path) -> bool:
    """Whether the file is a part, and no game. One that cannot be read is not."""
    try:
        source = dsl.read(path)
    except dsl.RulebookError:
        return False
    return lacks_heading(source) and (not has_play(source) or bool(games_reading(path)))


def games_reading(file: Path, buffers: Buffers = NO_BUFFERS) -> dict[Path, dsl.Document]:
    """The games that name `file`, however indirectly, and even if it is missing."""
    return {path: game for path, game in games_above(file, buffers) if reads(game, file)}


def games_above(file: Path, buffers: Buffers = NO_BUFFERS) -> Iterator[tuple[Path, dsl.Document]]:
    """The games that could read `file`: those in its folder or above it that name any file."""
    for path in _rulebooks_above(file, buffers):
        with suppress(dsl.RulebookError):
            source = dsl.Source(str(path), buffers[path]) if path in buffers else dsl.read(path)
            if _NAMES_A_FILE.search(source.text) and not lacks_heading(source):
                unsaved = texts_under(path.parent, buffers)
                yield path, dsl.parse(evolve(source, folder=path.parent, unsaved=unsaved))


def reads(game: dsl.Document, file: Path) -> bool:
    """Whether the game names `file`, or the folder of decks that it lies in."""
    real = os.path.realpath(file)
    named = {os.path.realpath(path) for path in named_paths(game)}
    return real in named or (os.path.dirname(real) in named and not is_rules_file(real))


def named_paths(document: dsl.Document) -> set[Path]:
    """The files and the folders of decks that a rulebook asks for, even those that are missing."""
    folder = document.source.folder
    return {folder / name for name in document.named if folder and "\0" not in name}


def files_that_matter(document: dsl.Document, buffers: Buffers = NO_BUFFERS) -> set[Path]:
    """The other files on which a rulebook's faults depend. For a part, that is its games' too."""
    files = named_paths(document)
    if lacks_heading(document.source) and (path := path_of(document.source)):
        files.update(_rulebooks_above(path, buffers))
        for game in games_reading(path, buffers).values():
            files |= named_paths(game)
    return files


def path_of(source: dsl.Source) -> Path | None:
    return source.folder and Path(os.path.abspath(source.folder / os.path.basename(source.name)))


def texts_under(folder: Path | None, buffers: Buffers) -> dict[str, str]:
    """The open texts as a Source in `folder` takes them."""
    inside = (path for path in buffers if folder and path.is_relative_to(folder))
    return {path.relative_to(folder or "").as_posix(): buffers[path] for path in inside}


def _rulebooks_above(file: Path, buffers: Buffers) -> Iterator[Path]:
    own = Path(os.path.abspath(file))
    for folder in own.parents:
        found = {path for path in buffers if path.parent == folder}
        with suppress(OSError):
            listed = (folder / name for name in os.listdir(folder) if is_rules_file(name))
            found.update(filter(os.path.isfile, listed))  # A pipe might never end.
        yield from sorted(x for x in found - {own} if is_rules_file(x.name) and x.name[0] != ".")
