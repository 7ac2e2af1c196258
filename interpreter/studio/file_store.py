"""Reads and saves the files of the games that the studio edits, inside the served folders only.

A file is known by its key: "" for the rulebook, and for any other, its path from the rulebook's
folder. So a key outlasts a copy of the game under another name.
"""

import os
import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import dsl
from dsl.diagnostics.catalogue.limits import stated
from dsl.imports.text_files import encode_like
from dsl.limits import MAX_FILE_BYTES, MAX_PICTURE_BYTES
from dsl.text.pictures import PICTURE_ENDINGS
from dsl.text.printable import printable
from dsl.text.reasons import os_reason
from dsl.text.source import LINE_END
from interpreter.api.bundled_rulebooks import bundled
from interpreter.api.game_files import is_own_file
from interpreter.api.new_rulebook import is_reserved
from interpreter.catalogue import studio as words
from interpreter.support.files import create_or_reuse, replace_file, try_writing

TEXT_ENDINGS = (".rules", ".csv", ".tsv", ".txt", ".yaml", ".yml")
PICTURES = "pictures"
MAX_STEM_LENGTH = 60

_ROW_END = re.compile("\r\r?\n|\r")
"""In a list, the other ends of a line are breaks inside a cell."""


class FileText(NamedTuple):
    """A file as it was typed, but for its line ends. `version` changes whenever the file does.

    `text` is None for a workbook, a picture, or a file that cannot be read as text.
    """

    text: str | None
    version: str


MISSING = FileText("", "")


class SaveError(Exception):
    """The message says what was not written, and why."""


class ChangedOnDisk(Exception):
    """Nothing was written, since a file is no longer the version that was edited."""


def is_bundled(path: Path) -> bool:
    return _real(path) in map(_real, bundled().values())


def is_text(key: str) -> bool:
    return not key or key.lower().endswith(TEXT_ENDINGS)


def path_of(rulebook: Path, key: str) -> Path | None:
    """None if the key leads out of the game's folder."""
    if not key:
        return rulebook
    return rulebook.parent / key if is_own_file(rulebook.parent, key) else None


def version_of_file(rulebook: Path, key: str) -> str:
    """Quick enough to poll. A text is hashed, since a clock can miss two edits in a row."""
    if (path := path_of(rulebook, key)) is not None:
        with suppress(OSError):
            status = path.stat()
            if is_text(key) and status.st_size <= MAX_FILE_BYTES:
                return sha256(path.read_bytes()).hexdigest()
            return f"{status.st_mtime_ns}-{status.st_size}"
    return MISSING.version


def read_file(rulebook: Path, key: str = "") -> FileText:
    version = version_of_file(rulebook, key)  # First, so that a write meanwhile shows later.
    if is_text(key) and (path := path_of(rulebook, key)) is not None:
        if not os.path.exists(path):
            return MISSING
        with suppress(dsl.RulebookError):
            line_end = LINE_END if not key or path.suffix.lower() == ".rules" else _ROW_END
            return FileText(line_end.sub("\n", dsl.read(path).typed), version)
    return FileText(None, version)


class FileStore:
    """Writes only in `home`, and in the folders of the served `places`."""

    def __init__(self, places: Sequence[Path], home: Path) -> None:
        own = [place for place in places if not is_bundled(place)]
        folders = [*(place if place.is_dir() else place.parent for place in own), home]
        # Fixed now, so that a folder which is later swapped for a link leads nowhere.
        self._real_folders = [_real(folder) for folder in folders]
        self._lock = threading.Lock()

    def save(self, rulebook: Path, files: Mapping[str, FileText]) -> None:
        """Writes texts, each made from that `version` of its file. Raises ChangedOnDisk, SaveError.

        Whatever can be foreseen is refused before the first file is written.
        """
        with self._lock:
            contents: dict[Path, bytes] = {}
            for key, (text, version) in files.items():
                on_disk, path = read_file(rulebook, key), path_of(rulebook, key)
                if text is None or (text == on_disk.text and on_disk != MISSING):
                    continue
                if path is None or not is_text(key):
                    raise SaveError(words.NOT_OF_THE_GAME.format(file=printable(key)))
                if on_disk.version != version:
                    raise ChangedOnDisk
                contents[self.inside(path)] = _encoded(path, text)
            for path, content in contents.items():
                with _writing(path):
                    replace_file(path, content)

    def add_picture(self, rulebook: Path, name: str, content: bytes) -> str:
        """Writes over no other file. Returns the key, which needs no quotes in a cell."""
        stem, ending = os.path.splitext(name.lower())
        if ending not in PICTURE_ENDINGS:
            raise SaveError(words.NOT_A_PICTURE.format(file=printable(name)))
        if len(content) > MAX_PICTURE_BYTES:
            raise _too_large(name, stated(MAX_PICTURE_BYTES))
        file = ("-".join(re.findall(r"\w+", stem))[:MAX_STEM_LENGTH] or "picture") + ending
        path = rulebook.parent / PICTURES / (f"picture-{file}" if is_reserved(file) else file)
        if not self.inside(path.parent).is_relative_to(_real(rulebook.parent)):
            raise SaveError(words.NOT_OF_THE_GAME.format(file=PICTURES))
        with self._lock, _writing(path):
            path.parent.mkdir(exist_ok=True)
            return f"{PICTURES}/{create_or_reuse(path, content).name}"

    def inside(self, path: Path) -> Path:
        """The real path. Raises SaveError if it may not be written."""
        real = _real(path)
        if not any(map(real.is_relative_to, self._real_folders)):
            raise SaveError(words.LEADS_OUTSIDE.format(file=printable(path.name)))
        return real


def as_utf8(text: str) -> bytes:
    return text.encode(errors="replace")  # A browser can send half a surrogate pair.


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _encoded(path: Path, text: str) -> bytes:
    """The content for a file, in its own encoding. Raises SaveError if it cannot be written."""
    name, content = printable(path.name), as_utf8(text)
    try:
        content = encode_like(path, content.decode()) if path.exists() else content
    except UnicodeEncodeError as error:
        lacking = printable(error.object[error.start])
        raise SaveError(words.NOT_UNICODE.format(file=name, letter=lacking)) from None
    except dsl.RulebookError as error:
        raise SaveError(str(error)) from None
    if len(content) > MAX_FILE_BYTES:
        raise _too_large(name, stated(MAX_FILE_BYTES))
    with _writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try_writing(path)
    return content


def _too_large(name: str, limit: str) -> SaveError:
    return SaveError(words.TOO_LARGE.format(file=printable(name), limit=limit))


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        said = words.CANNOT_WRITE.format(file=printable(path.name), reason=os_reason(error))
        raise SaveError(said) from None
