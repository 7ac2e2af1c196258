"""Writes a file whole or not at all, by way of a draft that is renamed over it.

Each function raises OSError, whose `strerror` is fit to be shown after "cannot be written:".
"""

import errno
import os
import stat
import sys
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from interpreter.catalogue import files as words

PAUSES_FOR_READERS = (0.01, 0.05, 0.1, 0.3)
"""Windows replaces no file that is open, and its virus scanner opens each new one for a moment."""

STALE_DRAFT_SECONDS = 3600

Parts = Sequence[bytes | bytearray]


def replace_file(path: Path, *parts: bytes | bytearray) -> None:
    """Keeps the file's permissions and owner, and writes through a link."""
    earlier = _earlier(path)
    if _is_stream(earlier):
        with path.open("wb") as stream:
            stream.writelines(parts)
        return
    with _drafted(path, earlier, parts) as draft:
        _move(draft, Path(os.path.realpath(path)))
        _sync_folder(draft.parent)


def create_file(path: Path, content: bytes) -> None:
    """Raises FileExistsError if the name is taken, even by a broken link."""
    with _drafted(path, None, [content]) as draft:
        path.touch(exist_ok=False)
        try:
            _move(draft, path)
        except BaseException:
            with suppress(OSError):
                path.unlink()
            raise
        _sync_folder(draft.parent)


def try_writing(path: Path) -> None:
    """Raises now what `replace_file` would raise after long work, as far as that can be told."""
    earlier = _earlier(path)
    if _is_stream(earlier):
        return
    with _drafted(path, earlier, [b"\n"]):
        if earlier is not None and sys.platform == "win32":
            with _denied_since(words.HELD_OPEN):
                path.open("r+b").close()


def numbered_names(path: Path) -> Iterator[Path]:
    """`game.1.yaml`, `game.2.yaml` and so on, for `game.yaml`."""
    return (path.with_name(f"{path.stem}.{number}{path.suffix}") for number in count(1))


def numbered_name(path: Path) -> Path:
    """The first of those that is free."""
    return next(name for name in numbered_names(path) if not os.path.lexists(name))


def remove_drafts(path: Path) -> None:
    """Removes what killed programs left beside a file that nobody else is writing. Never raises."""
    real = Path(os.path.realpath(path))
    with suppress(OSError):
        for draft in real.parent.glob(f".cardwright-{'[0-9a-f]' * 16}.tmp"):
            is_stale = time.time() - draft.stat().st_mtime > STALE_DRAFT_SECONDS
            if is_stale or draft.name.startswith(_draft_prefix(real)):
                draft.unlink()


def _draft_prefix(real: Path) -> str:
    return f".cardwright-{zlib.crc32(os.fsencode(real.name)):08x}"


def _earlier(path: Path) -> os.stat_result | None:
    """What is there now, unless it may not be written over."""
    try:
        found = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    if stat.S_ISDIR(found.st_mode):
        raise OSError(errno.EISDIR, words.IS_FOLDER)
    if not os.access(path, os.W_OK):  # Only the folder has a say in a rename.
        raise OSError(errno.EACCES, words.READ_ONLY)
    return found


def _is_stream(found: os.stat_result | None) -> bool:
    """A device or a pipe is written into. To replace it would destroy it."""
    return found is not None and not stat.S_ISREG(found.st_mode)


@contextmanager
def _drafted(path: Path, earlier: os.stat_result | None, parts: Parts) -> Iterator[Path]:
    """The new content, safe on the disk beside the file. It is gone afterwards in any case."""
    real = Path(os.path.realpath(path))
    folder = real.parent
    if not folder.is_dir():
        raise OSError(errno.ENOENT, words.NO_FOLDER.format(folder=folder))
    draft = folder / f"{_draft_prefix(real)}{os.urandom(4).hex()}.tmp"
    try:
        mode = 0o666 if earlier is None else 0o600
        if not _written_unnamed(draft, mode, parts):
            with _denied_since(words.FOLDER_READ_ONLY.format(folder=folder)):
                draft.touch(mode, exist_ok=False)
            with draft.open("wb") as file:
                _fill(file, parts)
        if earlier is not None:
            _make_like(draft, earlier)
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _written_unnamed(draft: Path, mode: int, parts: Parts) -> bool:
    """On most disks, Linux can name a file after it is written, so that a kill leaves nothing."""
    if sys.platform == "linux":
        flags = os.O_TMPFILE | os.O_WRONLY
        with suppress(OSError), open(os.open(draft.parent, flags, mode), "wb") as file:
            _fill(file, parts)
            # Python follows this link only if given a `src_dir_fd`, which a full path ignores.
            os.link(f"/proc/self/fd/{file.fileno()}", draft, src_dir_fd=file.fileno())
            return True
    return False


def _fill(file: BinaryIO, parts: Parts) -> None:
    file.writelines(parts)
    file.flush()
    _sync(file.fileno())


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, fsync leaves the data in the drive's cache.
        import fcntl

        with suppress(OSError):  # A network drive may refuse.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _sync_folder(folder: Path) -> None:
    """Makes a rename outlast a power cut. Windows cannot open a folder, and has no need to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _make_like(draft: Path, earlier: os.stat_result) -> None:
    """As far as is allowed: only root gives a file away, and a memory stick has no permissions."""
    if sys.platform != "win32":
        for owner, group in ((-1, earlier.st_gid), (earlier.st_uid, -1)):
            with suppress(OSError):
                os.chown(draft, owner, group)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(earlier.st_mode))


def _move(draft: Path, path: Path) -> None:
    if sys.platform == "win32":
        for pause in PAUSES_FOR_READERS:
            with suppress(PermissionError):
                return os.replace(draft, path)
            time.sleep(pause)
        with _denied_since(words.HELD_OPEN):
            return os.replace(draft, path)
    else:
        return os.replace(draft, path)


@contextmanager
def _denied_since(reason: str) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise OSError(error.errno, reason) from None
