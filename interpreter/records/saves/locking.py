"""Keeps two programs from playing on in one saved game."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from interpreter.catalogue import files as words
from interpreter.records.saves.saved import SaveError
from interpreter.support.files import remove_drafts


@contextmanager
def locked_save(path: str | os.PathLike[str]) -> Iterator[None]:
    """Locks a save, or raises SaveError if another program has it. A killed process frees it.

    The lock's file is in the cache folder, so that nothing is left beside the save.
    """
    import filelock

    name = hashlib.sha256(os.fsencode(os.path.normcase(os.path.realpath(path)))).hexdigest()[:32]
    folder = user_cache_path("cardwright", appauthor=False) / "locks"
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(filelock.FileLock(folder / name, blocking=False))
        except filelock.Timeout:
            raise SaveError(words.SAVE_IN_USE) from None
        except OSError:
            pass  # With no lock, `SaveFile` still never writes over another program's moves.
        else:
            remove_drafts(Path(path))
        yield
