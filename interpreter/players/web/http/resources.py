"""Fits the server's open files and threads to the limits of its process."""

import ctypes
import sys
from contextlib import suppress

MAX_THREADS = 256
"""A table uses one at a time, so this many could be stuck in a loop before another waited."""
STACK_BYTES = 8 * 2**20
"""The address space that Linux usually sets aside for a thread, used or not."""
_M_ARENA_MAX = -8


def allow_open_files(wanted: int) -> None:
    """Raises the limit on open files. Each connection is one, and the default may be 256."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if most != resource.RLIM_INFINITY:
            wanted = min(wanted, most)
        if 0 <= allowed < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def allow_threads() -> int:
    """How many threads to use. Under a cap such as `ulimit -v`, they get a quarter of it."""
    if sys.platform == "linux":
        import resource

        cap, _ = resource.getrlimit(resource.RLIMIT_AS)
        if cap != resource.RLIM_INFINITY:
            with suppress(AttributeError):  # glibc would set aside a heap of 64 MiB for each, too.
                ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
            return max(1, min(MAX_THREADS, cap // 4 // STACK_BYTES))
    return MAX_THREADS
