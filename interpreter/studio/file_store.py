"""Reads and saves the rulebooks that the studio edits, inside the served folders only."""

import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import NamedTuple

import dsl
from dsl.imports.text_files import encode_like
from dsl.text.printable import printable
from dsl.text.source import LINE_END
from interpreter.api.bundled_rulebooks import bundled
from interpreter.catalogue import studio as words
from interpreter.support.files import replace_file


class FileText(NamedTuple):
    """A file as it was typed, but for its line ends. `version` changes whenever its text does."""

    text: str
    version: str


MISSING = FileText("", "")


class SaveError(Exception):
    """Nothing was written. The message says why."""


class ChangedOnDisk(Exception):
    """Nothing was written, since the file is no longer the version that was edited."""


def is_bundled(path: Path) -> bool:
    return _real(path) in map(_real, bundled().values())


def read_file(path: Path) -> FileText:
    """The file's text, or MISSING. Raises RulebookError if it is not text."""
    if not os.path.exists(path):
        return MISSING
    text = LINE_END.sub("\n", dsl.read(path).typed)
    return FileText(text, sha256(text.encode()).hexdigest())


class FileStore:
    """Writes only in the folders of the served `places`, or if all are bundled, in `home`."""

    def __init__(self, places: Sequence[Path], home: Path) -> None:
        own = [place for place in places if not is_bundled(place)]
        self.folders = [place if place.is_dir() else place.parent for place in own] or [home]
        # Fixed now, so that a folder which is later swapped for a link leads nowhere.
        self._real_folders = [_real(folder) for folder in self.folders]
        self._lock = threading.Lock()

    def save(self, path: Path, text: str, version: str) -> Path:
        """Saves the text, and returns the file written. Raises ChangedOnDisk or SaveError."""
        if is_bundled(path):
            return self.save_copy(path, text)
        with self._lock:
            real = self._inside(path)
            try:
                on_disk = read_file(real)
            except dsl.RulebookError as error:
                raise SaveError(str(error)) from None
            if on_disk.version != version:
                raise ChangedOnDisk
            if on_disk is not MISSING and not os.access(real, os.W_OK):
                raise SaveError(words.READ_ONLY.format(file=printable(path.name)))
            _write(real, text)
        return path

    def save_copy(self, path: Path, text: str) -> Path:
        """Saves under an unused name. Unless the original is bundled, the copy goes beside it."""
        folder = self.folders[0] if is_bundled(path) else path.parent
        self._inside(folder)
        copy = _create_unused(folder, words.COPY.format(name=path.stem))
        try:
            _write(self._inside(copy), text)
        except SaveError:
            with suppress(OSError):
                copy.unlink()
            raise
        return copy

    def _inside(self, path: Path) -> Path:
        real = _real(path)
        if not any(map(real.is_relative_to, self._real_folders)):
            raise SaveError(words.LEADS_OUTSIDE.format(file=printable(path.name)))
        return real


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _create_unused(folder: Path, stem: str) -> Path:
    """Creates an empty file under the first name that nothing has, not even a broken link."""
    paths = (folder / (f"{stem}-{n}.rules" if n > 1 else f"{stem}.rules") for n in count(1))
    while True:
        path = next(paths)
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            continue
        except OSError as error:
            raise _write_error(path, error) from None
        return path


def _write(path: Path, text: str) -> None:
    text = text.encode(errors="replace").decode()  # A browser can send half a surrogate pair.
    try:
        replace_file(path, encode_like(path, text) if path.exists() else text.encode())
    except UnicodeEncodeError as error:
        lacking = printable(error.object[error.start])
        raise SaveError(
            words.NOT_UNICODE.format(file=printable(path.name), letter=lacking)
        ) from None
    except OSError as error:
        raise _write_error(path, error) from None


def _write_error(path: Path, error: OSError) -> SaveError:
    return SaveError(words.CANNOT_WRITE.format(file=printable(path.name), reason=error.strerror))
