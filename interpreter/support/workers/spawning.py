"""The multiprocessing context with which pebble starts our processes."""

import os
import signal
import sys
import threading
from contextlib import ExitStack
from multiprocessing import parent_process, resource_tracker
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import Any

_SAFE_PATH = "PYTHONSAFEPATH"
_environment_lock = threading.Lock()


class SafeProcess(SpawnProcess):
    """A process that ignores Ctrl-C, ends with its parent, and imports nothing from its folder."""

    def start(self) -> None:
        self.daemon = True
        with _environment_lock, ExitStack() as undo:
            # `spawn` runs `python -c`, which would import a `pickle.py` that came with a rulebook.
            if not os.environ.get(_SAFE_PATH):
                os.environ[_SAFE_PATH] = "1"
                undo.callback(os.environ.pop, _SAFE_PATH)
            # The child inherits this mask, so Ctrl-C cannot reach it while Python is starting.
            if sys.platform != "win32":
                resource_tracker.ensure_running()  # Starting the tracker clears the mask.
                mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
                undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
            super().start()

    def run(self) -> None:
        self.daemon = False  # A daemon may not start workers of its own, as a studio run does.
        threading.Thread(target=_exit_with_parent, daemon=True).start()
        super().run()


class _NoLock:
    """One process needs no lock on its pipe. A real one leaks a semaphore if we are killed."""

    def acquire(self, **_: object) -> bool:
        return True

    def release(self) -> None:
        pass


class SafeContext(SpawnContext):
    Process = SafeProcess

    def RLock(self) -> Any:
        return _NoLock()


def _exit_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)
