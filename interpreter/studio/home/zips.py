"""Packs a game's files in a zip file, and unpacks one that anybody may have made.

All that can be told from a zip file's index is checked before anything is unpacked.
"""

import io
import os
import posixpath
import shutil
import stat
import unicodedata
import zlib
from collections.abc import Collection, Sequence
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from dsl.diagnostics.catalogue.limits import stated
from dsl.limits import MAX_FILES, MAX_ZIP_BYTES, MAX_ZIP_FILES
from dsl.text.pictures import PICTURE_ENDINGS
from dsl.text.printable import printable
from interpreter.api.new_rulebook import is_reserved
from interpreter.catalogue import home as words
from interpreter.players.web.refusals import Refused
from interpreter.studio.home.titles import folded

ENDINGS = (
    *(".rules", ".csv", ".tsv", ".yaml", ".yml", ".xlsx", ".ods", ".txt", ".md", ".po"),
    *PICTURE_ENDINGS,
)
"""Of the files that belong to a game. None of them is a program."""
MAX_PATH_BYTES = 240
MAX_INDEX_BYTES = 1_000 * MAX_ZIP_FILES
_ENCRYPTED = 0x1
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError)


def is_clutter(path: str) -> bool:
    """Whether it is hidden, or something that a system or an office program leaves around."""
    parts = path.lower().split("/")
    is_hidden = any(part.startswith((".", "~$")) or part == "__macosx" for part in parts)
    return is_hidden or parts[-1] in ("thumbs.db", "desktop.ini")


def pack(folder: Path, files: Sequence[str], top: str, output: Path) -> None:
    """Writes the files under one folder, `top`. Refuses a game that `unpack` would refuse."""
    _check_files(files)
    _check_size(sum(os.path.getsize(folder / file) for file in files))
    with ZipFile(output, "w", strict_timestamps=False) as archive:
        for file in files:
            method = ZIP_STORED if file.lower().endswith(PICTURE_ENDINGS) else ZIP_DEFLATED
            archive.write(folder / file, f"{top}/{file}", method)
    _check_size(os.path.getsize(output))


def unpack(zip_file: Path, folder: Path) -> list[str]:
    """Writes a game into an empty folder, and returns the names of the files left out.

    The game is the topmost folder that holds a rulebook. Raises Refused or OSError.
    """
    try:
        with _IndexGuard(zip_file) as stream, _opened(stream) as archive:
            entries = _entries(archive)
            top = _game_folder(entries)
            kept = [x for x in entries if x.startswith(top) and x.lower().endswith(ENDINGS)]
            _check_files([name.removeprefix(top) for name in kept])
            _check_size(sum(entries[name].file_size for name in kept))
            for name in kept:
                _check_entry(name, entries[name])
            for name in kept:
                target = folder / name.removeprefix(top)
                target.parent.mkdir(parents=True, exist_ok=True)
                # No more comes out than the size that the index gives.
                with archive.open(entries[name]) as packed, target.open("xb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
    except _DAMAGE:
        raise _refused(words.NOT_A_ZIP) from None
    return sorted(map(printable, entries.keys() - kept))


class _IndexGuard(io.FileIO):
    """`zipfile` reads the index in one piece, and makes an object of each of its entries."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > MAX_INDEX_BYTES:
            raise _refused(words.MANY_FILES, limit=stated(MAX_ZIP_FILES))
        return super().read(size)


def _opened(stream: io.FileIO) -> ZipFile:
    """macOS writes names in UTF-8 without saying so, and Windows in its DOS code page."""
    try:
        return ZipFile(stream, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return ZipFile(stream, metadata_encoding="cp850")


def _entries(archive: ZipFile) -> dict[str, ZipInfo]:
    """The files by their paths, without clutter."""
    entries: dict[str, ZipInfo] = {}
    for entry in archive.infolist():
        written = unicodedata.normalize("NFC", entry.filename).replace("\\", "/")
        if written.startswith("/") or ":" in written or ".." in written.split("/"):
            raise _refused(words.LEADS_OUTSIDE, name=written)
        name = posixpath.normpath(written)
        if not written.endswith("/") and not is_clutter(name):
            if stat.S_ISLNK(entry.external_attr >> 16):
                raise _refused(words.IS_LINK, name=name)
            if entries.setdefault(name, entry) is not entry:
                raise _refused(words.NAMES_CLASH, name=name, other=name)
    return entries


def _game_folder(names: Collection[str]) -> str:
    """With its last slash, or empty."""
    folders = {name[: name.rfind("/") + 1] for name in names if name.endswith(".rules")}
    if not folders:
        raise _refused(words.NO_RULEBOOK)
    first, *others = sorted(folders, key=lambda folder: (folder.count("/"), folder))
    if others and others[0].count("/") == first.count("/"):
        raise _refused(words.SEVERAL_GAMES, name=first.rstrip("/"), other=others[0].rstrip("/"))
    return first


def _check_files(names: Sequence[str]) -> None:
    if len(names) > MAX_ZIP_FILES:
        raise _refused(words.MANY_FILES, limit=stated(MAX_ZIP_FILES))
    if sum("/" not in name and name.endswith(".rules") for name in names) > MAX_FILES + 1:
        raise _refused(words.MANY_RULEBOOKS, limit=stated(MAX_FILES))
    seen: dict[str, str] = {}
    for name in names:
        path = PurePosixPath(name)
        is_odd = printable(name) != name or ":" in name or len(name.encode()) > MAX_PATH_BYTES
        if is_odd or any(is_reserved(f"{part}.") for part in path.parts):
            raise _refused(words.BAD_NAME, name=name)
        for each in (name, *(f"{folder}/" for folder in path.parents[:-1])):
            if (other := seen.setdefault(folded(each).rstrip("/"), each)) != each:
                raise _refused(words.NAMES_CLASH, name=other, other=each)


def _check_size(size: int) -> None:
    if size > MAX_ZIP_BYTES:
        raise too_large()


def too_large() -> Refused:
    return _refused(words.TOO_LARGE, limit=stated(MAX_ZIP_BYTES))


def _check_entry(name: str, entry: ZipInfo) -> None:
    if entry.flag_bits & _ENCRYPTED:
        raise _refused(words.HAS_PASSWORD, name=name)
    # `zipfile` unpacks the other methods with no bound on memory.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise _refused(words.ODD_METHOD, name=name)
    if entry.header_offset < 0:
        raise BadZipFile


def _refused(wording: str, **details: str) -> Refused:
    shown = {key: printable(text[:MAX_PATH_BYTES]) for key, text in details.items()}
    return Refused("bad-zip", reason=wording.format(**shown))
