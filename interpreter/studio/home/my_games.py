"""Begins, copies, renames, removes and imports the games of the owner's folder.

A new game is put together in a hidden folder and then moved into place, so that it appears whole
or not at all. Nothing is ever overwritten, and a removed game is only moved aside.
"""

import os
import secrets
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

import dsl
from dsl.imports.text_files import encode_like
from dsl.imports.translations import translation_paths
from dsl.text.printable import printable
from dsl.text.reasons import os_reason
from interpreter.api.game_files import game_files, is_own_file
from interpreter.api.new_rulebook import starter_text
from interpreter.api.readers import games_reading, is_part
from interpreter.catalogue import home as words
from interpreter.catalogue.formats import listed
from interpreter.players.web.refusals import Refused
from interpreter.players.web.tables.lobby import REMOVED_FOLDER, Lobby, rulebooks_in
from interpreter.players.web.tables.rulebooks import as_refusals
from interpreter.studio.file_store import as_utf8
from interpreter.studio.home import zips
from interpreter.studio.home.titles import (
    as_title,
    file_stem,
    folded,
    folder_name,
    retitled,
    title_of,
    unused,
)
from interpreter.support.files import create_file, replace_file

MAX_NAMED = 8
_changing = threading.RLock()


class Imported(NamedTuple):
    path: Path
    notes: list[str]


class MyGames:
    """A game is given by the path of its rulebook. Each method raises Refused."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self.folder = lobby.home
        self._removed = self.folder / REMOVED_FOLDER

    def create(self, title: str, kind: str) -> Path:
        with self._staging() as staging:
            self._require_unused(title)
            path = staging / f"{self._unused_stem(title)}.rules"
            text = starter_text(path, kind)
            create_file(path, (retitled(dsl.Source(path.name, text), title) or text).encode())
            return self._move(staging, self.folder, title) / path.name

    def copy(self, original: Path, text: str | None = None) -> Path:
        """Copies any game, under another title. `text` takes the place of its rulebook's."""
        with self._staging() as staging:
            path = self._gather(original, staging, text)
            wording = words.COPY_OF_MINE if self._is_mine(original) else words.COPY
            title = title_of(path)
            if text is None or title == title_of(original):
                title = wording.format(title=title)
            title = unused(title, self._titles())
            _retitle(path, title)
            path = _renamed(path, self._unused_stem(title, staging))
            return self._move(staging, self.folder, title) / path.name

    def rename(self, path: Path, title: str) -> Path:
        """The file keeps its name, by which its tables, its versions and other files know it."""
        with self._change():
            self._require_mine(path)
            self._require_unused(title, path)
            before = path.read_bytes()
            if not _retitle(path, title):
                raise _refused(words.NO_TITLE_LINE)
            if not self._has_own_folder(path):
                return path
            try:
                return self._move(path.parent, self.folder, title) / path.name
            except OSError:
                replace_file(path, before)
                raise

    def remove(self, path: Path) -> str:
        """Returns the name by which it can be restored."""
        with self._change():
            self._require_mine(path)
            if others := [title_of(each) for each in games_reading(path) if each != path]:
                raise _refused(words.IS_BROUGHT_IN.format(names=listed(others, MAX_NAMED)))
            self._removed.mkdir(exist_ok=True)
            if self._has_own_folder(path):
                return self._move(path.parent, self._removed, path.parent.name).name
            with self._staging() as staging:  # Other games may need its files.
                self._gather(path, staging)
                removed = self._move(staging, self._removed, title_of(path))
            path.unlink()
            return removed.name

    def removed(self) -> list[str]:
        folders = {path.parent.name for path in self._removed.glob("*/*.rules")}
        return sorted(folders, key=folded)

    def restore(self, name: str) -> Path:
        with self._change():
            if name not in self.removed() or not rulebooks_in(self._removed / name):
                raise Refused("not-found")
            path = _main_rulebook(self._removed / name)
            # Its folder may have been given a number among the removed games.
            title = folder_name(title_of(path))
            title = title if name.rstrip("0123456789") == f"{title} " else name
            return self._move(path.parent, self.folder, title) / path.name

    def export(self, path: Path, output: Path) -> str:
        """Writes any game as a zip file, and returns the name to give that."""
        with self._change():
            top = folder_name(title_of(path))
            zips.pack(path.parent, self._files_of(path), top, output)
            return f"{top}.zip"

    def import_zip(self, zip_file: Path) -> Imported:
        with self._staging() as staging:
            left_out = zips.unpack(zip_file, staging)
            notes = [words.LEFT_OUT.format(names=listed(left_out, MAX_NAMED))] if left_out else []
            path = _main_rulebook(staging)
            given = title_of(path)
            title = unused(given, self._titles())
            if title != given and _retitle(path, title):
                notes.append(words.RETITLED.format(given=given, title=title))
            if folded(path.stem) in map(folded, self._stems()) and not games_reading(path):
                path = _renamed(path, self._unused_stem(title, staging))
            return Imported(self._move(staging, self.folder, title) / path.name, notes)

    @contextmanager
    def _change(self) -> Iterator[None]:
        try:
            with _changing, as_refusals():
                yield
        except OSError as error:
            place = Path(error.filename) if error.filename else self.folder
            place = self.folder if zips.is_clutter(place.name) else place
            reason = words.FAILED.format(place=printable(str(place)), reason=os_reason(error))
            raise _refused(reason) from None

    @contextmanager
    def _staging(self) -> Iterator[Path]:
        with self._change():
            staging = self.folder / f".new-{secrets.token_hex(4)}"
            staging.mkdir(parents=True)
            try:
                yield staging
            finally:
                shutil.rmtree(staging, ignore_errors=True)

    def _move(self, folder: Path, parent: Path, title: str) -> Path:
        taken = [each.name for each in parent.iterdir() if each != folder]
        return folder.rename(parent / unused(folder_name(title), [*taken, REMOVED_FOLDER]))

    def _gather(self, original: Path, folder: Path, text: str | None = None) -> Path:
        for file in self._files_of(original, text):
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original.parent / file, folder / file)
        if text is not None:
            replace_file(folder / original.name, as_utf8(text))
        return folder / original.name

    def _files_of(self, path: Path, text: str | None = None) -> list[str]:
        """All of a game's own folder, since a rulebook with errors may not name all its files."""
        folder, files = path.parent, {path.name}
        if self._has_own_folder(path):
            found = (each.relative_to(folder).as_posix() for each in folder.rglob("*"))
            of_games = (x for x in found if x.lower().endswith(zips.ENDINGS))
            files |= {x for x in of_games if not zips.is_clutter(x) and is_own_file(folder, x)}
        else:
            source = dsl.read(path)
            source = source if text is None else evolve(source, text=text)
            files |= {file.path for file in game_files(dsl.parse(source))}
        return sorted(file for file in files if os.path.isfile(folder / file))

    def _is_mine(self, path: Path) -> bool:
        return path in self._lobby.my_rulebooks()

    def _has_own_folder(self, path: Path) -> bool:
        """Whether its folder can be moved, with no other game in it and no served path to it."""
        folder = path.parent
        is_served = any(place.is_relative_to(folder) for place in self._lobby.places)
        if folder == self.folder or is_served or not self._is_mine(path):
            return False
        return all(each == path or is_part(each) for each in rulebooks_in(folder))

    def _require_mine(self, path: Path) -> None:
        if not self._is_mine(path):
            raise _refused(words.NOT_MINE)

    def _require_unused(self, title: str, own: Path | None = None) -> None:
        if folded(as_title(title)) in map(folded, self._titles(own)):
            raise _refused(words.TITLE_TAKEN.format(title=title))

    def _titles(self, but: Path | None = None) -> list[str]:
        return [title_of(x) for x in self._lobby.my_rulebooks() if x != but and not is_part(x)]

    def _stems(self) -> list[str]:
        """Real games are reported on by their file's name, so a new game must have its own."""
        paths = (*self._lobby.paths().values(), *self._removed.glob("*/*.rules"))
        return [path.stem for path in paths]

    def _unused_stem(self, title: str, beside: Path | None = None) -> str:
        near = [each.name.partition(".")[0] for each in beside.iterdir()] if beside else []
        return unused(file_stem(title), [*self._stems(), *near], "-")


def _main_rulebook(folder: Path) -> Path:
    """A game rather than a part, and one that no other builds on."""
    return min(rulebooks_in(folder), key=lambda path: (is_part(path), bool(games_reading(path))))


def _renamed(path: Path, stem: str) -> Path:
    """Its translations go by its file's name, so they follow."""
    new = path.with_name(f"{stem}.rules")
    for file, target in zip(translation_paths(path), translation_paths(new), strict=True):
        if file.exists():
            file.rename(target)
    return path.rename(new)


def _retitle(path: Path, title: str) -> bool:
    """Returns whether the rulebook has a line that can take a title."""
    if (text := retitled(dsl.read(path), title)) is None:
        return False
    try:
        replace_file(path, encode_like(path, text))
    except UnicodeEncodeError as error:
        letter = printable(error.object[error.start])
        raise _refused(words.NOT_UNICODE.format(file=printable(path.name), letter=letter)) from None
    return True


def _refused(reason: str) -> Refused:
    return Refused("not-done", reason=reason)
