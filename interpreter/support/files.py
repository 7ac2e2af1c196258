"""Writes a file atomically: whole or not at all, by renaming a temporary file over it.

Each function raises OSError, whose `strerror` is fit to be shown after "cannot be written:".
"""

import errno
import os
import stat
import sys
import time
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO

from interpreter.catalogue import files as words

PAUSES_FOR_READERS = (0.01, 0.05, 0.1, 0.3)
"""Windows replaces no file that is open, and its virus scanner opens each new one for a moment."""

STALE_DRAFT_SECONDS = 3600

Parts = Sequence[bytes | bytearray]


def replace_file(path: Path, *parts: bytes | bytearray) -> None:
    """Writes a file, keeping its permissions and owner, and following a link."""
    existing = _existing(path)
    if _is_stream(existing):
        with path.open("wb") as stream:
            stream.writelines(parts)
        return
    with _temporary_file(path, existing, parts) as temporary:
        _move(temporary, Path(os.path.realpath(path)))
        _sync_folder(temporary.parent)


def create_file(path: Path, content: bytes) -> None:
    """Writes a new file. Raises FileExistsError if the name is taken, even by a broken link."""
    with _temporary_file(path, None, [content]) as temporary:
        path.touch(exist_ok=False)
        try:
            _move(temporary, path)
        except BaseException:
            _try_removing(path.unlink)
            raise
        _sync_folder(temporary.parent)


def create_files(contents: Mapping[Path, bytes]) -> None:
    """Creates all the files with their folders, or none. An error's `filename` is the file."""
    with ExitStack() as undoing:
        for file, content in contents.items():
            try:
                for folder in reversed(file.parents):
                    if not os.path.lexists(folder):
                        folder.mkdir()
                        undoing.callback(_try_removing, folder.rmdir)
                create_file(file, content)
            except OSError as error:
                error.filename = file
                raise
            undoing.callback(_try_removing, file.unlink)
        undoing.pop_all()


def create_or_reuse(path: Path, content: bytes) -> Path:
    """Returns a file with this content: `path`, or a numbered name if that holds another."""
    for name in chain([path], numbered_names(path)):
        if not os.path.lexists(name):
            create_file(name, content)
            break
        if name.is_file() and name.read_bytes() == content:
            break
    return name


def create_private(folder: str, like: Path, content: bytes) -> str:
    """Creates a file that only its owner can read, under a new name made from that of `like`."""
    import tempfile

    handle, name = tempfile.mkstemp(like.suffix, f"{like.stem}-", folder)
    os.close(handle)
    try:
        replace_file(Path(name), content)
    except BaseException:
        os.unlink(name)
        raise
    return name


def try_writing(path: Path) -> None:
    """Raises now what `replace_file` would raise after long work, as far as that can be told."""
    existing = _existing(path)
    if _is_stream(existing):
        return
    with _temporary_file(path, existing, [b"\n"]):
        if existing is not None and sys.platform == "win32":
            with _denied_because(words.HELD_OPEN):
                path.open("r+b").close()


def numbered_names(path: Path) -> Iterator[Path]:
    """`game.1.yaml`, `game.2.yaml` and so on, for `game.yaml`."""
    return (path.with_name(f"{path.stem}.{number}{path.suffix}") for number in count(1))


def numbered_name(path: Path) -> Path:
    """The first of the numbered names that is free."""
    return next(name for name in numbered_names(path) if not os.path.lexists(name))


def remove_drafts(path: Path) -> None:
    """Removes the temporary files that killed programs left beside a file. Never raises.

    Call it only while nobody else is writing that file.
    """
    real = Path(os.path.realpath(path))
    with suppress(OSError):
        for temporary in real.parent.glob(f".cardwright-{'[0-9a-f]' * 16}.tmp"):
            is_stale = time.time() - temporary.stat().st_mtime > STALE_DRAFT_SECONDS
            if is_stale or temporary.name.startswith(_temporary_prefix(real)):
                temporary.unlink()


def _try_removing(remove: Callable[[], None]) -> None:
    with suppress(OSError):
        remove()


def _temporary_prefix(real: Path) -> str:
    return f".cardwright-{zlib.crc32(os.fsencode(real.name)):08x}"


def _existing(path: Path) -> os.stat_result | None:
    """The status of the existing file, or None. Raises OSError if it may not be replaced."""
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
    """Whether it is a device or a pipe, which replacing would destroy."""
    return found is not None and not stat.S_ISREG(found.st_mode)


@contextmanager
def _temporary_file(path: Path, existing: os.stat_result | None, parts: Parts) -> Iterator[Path]:
    """Writes the content to a temporary file beside `path`, and removes that afterwards."""
    real = Path(os.path.realpath(path))
    folder = real.parent
    if not folder.is_dir():
        raise OSError(errno.ENOENT, words.NO_FOLDER.format(folder=folder))
    temporary = folder / f"{_temporary_prefix(real)}{os.urandom(4).hex()}.tmp"
    try:
        mode = 0o666 if existing is None else 0o600
        if not _written_unnamed(temporary, mode, parts):
            with _denied_because(words.FOLDER_READ_ONLY.format(folder=folder)):
                temporary.touch(mode, exist_ok=False)
            with temporary.open("wb") as file:
                _write_and_sync(file, parts)
        if existing is not None:
            _copy_permissions(temporary, existing)
        yield temporary
    finally:
        _try_removing(temporary.unlink)


def _written_unnamed(temporary: Path, mode: int, parts: Parts) -> bool:
    """On most disks, Linux can name a file after it is written, so that a kill leaves nothing."""
    if sys.platform == "linux":
        flags = os.O_TMPFILE | os.O_WRONLY
        with suppress(OSError), open(os.open(temporary.parent, flags, mode), "wb") as file:
            _write_and_sync(file, parts)
            # Python follows this link only if given a `src_dir_fd`, which a full path ignores.
            os.link(f"/proc/self/fd/{file.fileno()}", temporary, src_dir_fd=file.fileno())
            return True
    return False


def _write_and_sync(file: BinaryIO, parts: Parts) -> None:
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


def _copy_permissions(temporary: Path, existing: os.stat_result) -> None:
    """Copies owner and mode where allowed: a memory stick, for one, has no permissions."""
    if sys.platform != "win32":
        for owner, group in ((-1, existing.st_gid), (existing.st_uid, -1)):
            with suppress(OSError):
                os.chown(temporary, owner, group)
    with suppress(OSError):
        temporary.chmod(stat.S_IMODE(existing.st_mode))


def _move(temporary: Path, path: Path) -> None:
    if sys.platform == "win32":
        for pause in PAUSES_FOR_READERS:
            with suppress(PermissionError):
                return os.replace(temporary, path)
            time.sleep(pause)
        with _denied_because(words.HELD_OPEN):
            return os.replace(temporary, path)
    else:
        return os.replace(temporary, path)


@contextmanager
def _denied_because(reason: str) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise OSError(error.errno, reason) from None
