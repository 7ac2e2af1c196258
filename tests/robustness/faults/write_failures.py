"""Ways for a write to go wrong, each for as long as a `with` lasts. All work under root too."""

import errno
import os
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest

NOBODY = 65534
TOO_LARGE, NO_SPACE = os.strerror(errno.EFBIG), os.strerror(errno.ENOSPC)
PROGRAM = [sys.executable, "-m", "interpreter.cli"]
FROM_CHECKOUT = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="It needs a POSIX system.")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="It needs /dev/full.")


@contextmanager
def room_for(size):
    """The system itself refuses each file's bytes past these, as a full disk does."""
    import resource

    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    with patch("sys.dont_write_bytecode", True):  # Python 3.11 would keep a file that is cut short.
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@contextmanager
def read_only(folder):
    """Patched, since a user other than root might not be able to read the checkout."""
    real_open, locked = os.open, Path(folder).resolve()

    def refusing(path, flags, *others, **more):
        # A file with no name is made by opening its folder to write.
        folder = Path(path).resolve().parent if flags & os.O_CREAT else Path(path).resolve()
        if flags & (os.O_CREAT | os.O_WRONLY) and folder == locked:
            raise OSError(errno.EACCES, os.strerror(errno.EACCES), path)
        return real_open(path, flags, *others, **more)

    with patch("os.open", refusing):
        yield


@contextmanager
def unprivileged():
    is_root = os.geteuid() == 0
    if is_root:
        os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        if is_root:
            os.setresuid(0, 0, 0)


def ctrl_c_mid_write():
    """Once the new content is written, and before it is in place. A trial of one byte passes."""

    def interrupt(handle):
        if os.fstat(handle).st_size > 1:
            raise KeyboardInterrupt

    return patch("os.fsync", interrupt)


def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    return open(writing, "w", buffering=1, encoding="utf-8")


def full_device():
    return open("/dev/full", "w", buffering=1, encoding="utf-8")
