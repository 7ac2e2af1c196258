"""A path and bytes in; the whole file written, or nothing changed and nothing left behind.

Each function raises OSError, whose `strerror` is fit to be shown after "cannot be written:".
"""

import errno
import os
import stat
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from interpreter.records.catalogue import files as words

PAUSES_FOR_READERS = (0.01, 0.05, 0.1, 0.3)
"""Windows replaces no file that is open, and its virus scanner opens each new one for a moment."""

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


def try_writing(path: Path) -> None:
    """Raises now what `replace_file` would raise after long work, as far as that can be told."""
    earlier = _earlier(path)
    if _is_stream(earlier):
        return
    with _drafted(path, earlier, [b"\n"]):
        if earlier is not None and sys.platform == "win32":
            with _denied_since(words.HELD_OPEN):
                path.open("r+b").close()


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
    folder = Path(os.path.realpath(path)).parent
    if not folder.is_dir():
        raise OSError(errno.ENOENT, words.NO_FOLDER.format(folder=folder))
    draft = folder / f".cardwright-{os.urandom(8).hex()}.tmp"
    try:
        with _denied_since(words.FOLDER_READ_ONLY.format(folder=folder)):
            draft.touch(0o666 if earlier is None else 0o600, exist_ok=False)
        with draft.open("wb") as file:
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        if earlier is not None:
            _make_like(draft, earlier)
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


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
