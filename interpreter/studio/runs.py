"""Long work in; its progress, and then its outcome, out of a process of its own.

Stopping it is Ctrl-C in that process, so the work may still give what it has so far.
"""

import _thread
import multiprocessing
import os
import secrets
import signal
import threading
import time
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import NamedTuple

from interpreter.catalogue import studio as words
from interpreter.records.views import Json
from interpreter.support.progress import Progress
from interpreter.support.workers import WorkersError
from interpreter.support.workers.processes import start_process

MAX_KEPT = 8
FORGOTTEN_SECONDS = 180
"""A run that nobody has asked after for so long has lost its page."""
SECONDS_TO_STOP = 10
PROGRESS_STEP = 0.005


class Outcome(NamedTuple):
    """`page` is the report as HTML, if there is anything to chart."""

    data: Json
    page: str | None


Work = Callable[[Progress], Iterable[Outcome]]
"""It can be pickled. Each outcome is fuller than the one before."""
Message = float | Outcome | Exception | None
"""From the process: a share done or an outcome; and to end with, an error or None."""


class Run:
    def __init__(self, work: Work) -> None:
        self.id = secrets.token_urlsafe(24)
        self.share = 0.0
        self.outcome: Outcome | None = None
        """The latest. It stays None if the work was stopped with nothing to show."""
        self._error: Exception | None = None
        self._done = threading.Event()
        self._stop_at = time.monotonic() + FORGOTTEN_SECONDS
        self._is_stopping = False
        self._process, self._pipe = start_process(_serve, work)
        threading.Thread(target=self._listen, daemon=True).start()

    def wait(self, seconds: float) -> bool:
        """Whether it is over by then. Raises whatever the work raised."""
        if not self._is_stopping:
            self._stop_at = time.monotonic() + FORGOTTEN_SECONDS
        is_over = self._done.wait(seconds)
        if self._error is not None:
            raise self._error
        return is_over

    def stop(self, seconds: float = SECONDS_TO_STOP) -> None:
        """The work has `seconds` to wind up."""
        if not self._is_stopping:
            with suppress(OSError):
                self._pipe.send(None)
        self._is_stopping = True
        self._stop_at = min(self._stop_at, time.monotonic() + seconds)

    def _listen(self) -> None:
        try:
            while time.monotonic() < self._stop_at:
                if not self._pipe.poll(0.2):
                    continue
                message = self._pipe.recv()
                if isinstance(message, float):
                    self.share = message
                elif isinstance(message, Exception):
                    raise message
                elif message is None:
                    break
                else:
                    self.outcome = message
        except (EOFError, OSError):
            self._error = WorkersError(words.RUN_DIED)
        except Exception as error:
            self._error = error
        self._process.kill()
        self._process.join()
        self._pipe.close()
        self._done.set()


class Runs:
    """The latest runs. A new one ends any other in the same `slot`."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._runs: dict[str, tuple[Hashable, Run]] = {}

    def start(self, slot: Hashable, work: Work) -> Run:
        with self._lock:
            for its_slot, earlier in self._runs.values():
                if its_slot == slot:
                    earlier.stop(0)
            if len(self._runs) == MAX_KEPT:
                self._runs.pop(next(iter(self._runs)))[1].stop(0)
            run = Run(work)
            self._runs[run.id] = slot, run
            return run

    def find(self, id: str) -> Run | None:
        kept = self._runs.get(id)
        return kept[1] if kept else None


def _serve(pipe: Connection, work: Work) -> None:
    # The server ends this process as a daemon, but a daemon may start no workers of its own.
    multiprocessing.current_process().daemon = False
    if hasattr(os, "nice"):
        os.nice(5)  # People's moves come before bots' games.
    outbox, told = SimpleQueue[Message](), 0.0
    sender = threading.Thread(target=_send, args=(outbox, pipe), daemon=True)
    sender.start()

    def progress(share: float) -> None:
        nonlocal told
        if share >= told + PROGRESS_STEP:
            outbox.put(told := float(share))

    ending: Exception | None = None
    try:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=_await_stop, args=(pipe,), daemon=True).start()
        for outcome in work(progress):
            outbox.put(outcome)
    except KeyboardInterrupt:
        pass
    except Exception as error:
        ending = error
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    outbox.put(ending)
    sender.join()


def _send(outbox: SimpleQueue[Message], pipe: Connection) -> None:
    """In a thread, which Ctrl-C cannot stop with half a message sent."""
    with suppress(OSError):
        while True:
            pipe.send(message := outbox.get())
            if message is None or isinstance(message, Exception):
                return


def _await_stop(pipe: Connection) -> None:
    with suppress(EOFError, OSError):
        pipe.recv()
        _thread.interrupt_main()
