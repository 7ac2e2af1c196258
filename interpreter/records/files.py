"""Writes a user's file so that a crash or a full disk leaves the old one whole."""

import os
import stat
import tempfile
from contextlib import suppress
from pathlib import Path


def replace_file(path: Path, *parts: bytes | bytearray) -> None:
    """Keeps the file's permissions, and writes through a link. Raises OSError."""
    path = Path(os.path.realpath(path))
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".cardwright-", suffix=".tmp")
    try:
        with open(handle, "wb") as file:
            file.writelines(parts)
            file.flush()
            os.fsync(handle)
        with suppress(FileNotFoundError):
            os.chmod(draft, stat.S_IMODE(path.stat().st_mode))
        os.replace(draft, path)
    except BaseException:
        with suppress(OSError):
            os.unlink(draft)
        raise
