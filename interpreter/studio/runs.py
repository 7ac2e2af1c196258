"""Runs a playtest or a comparison in a worker process, and keeps its progress and its report.

Stopping a run raises KeyboardInterrupt in that process, so it may still report the games so far.
"""

import _thread
import secrets
import signal
import threading
import time
from collections.abc import Callable, Hashable, Iterable
from contextlib import closing, suppress
from functools import partial
from multiprocessing.connection import Connection, Pipe
from queue import SimpleQueue
from typing import NamedTuple

from dsl.languages import in_this_language
from interpreter.records.views import Json
from interpreter.support.progress import Progress
from interpreter.support.workers.pool import Worker, WorkersError, lower_priority

MAX_KEPT = 8
ABANDONED_SECONDS = 180
"""A run that no page has followed for this long is ended."""
SECONDS_TO_STOP = 10
PROGRESS_STEP = 0.005


class RunResult(NamedTuple):
    """What a run has found so far. `page` is its report as HTML, if there is anything to chart."""

    data: Json
    page: str | None


Work = Callable[[Progress], Iterable[RunResult]]
"""What a run does. It can be pickled, and each result is fuller than the one before."""

_to_server: Connection
"""In the worker: it sends each share done and each result, and is sent the request to stop."""


class BackgroundRun:
    """Work that is under way, or over, in a worker process of its own."""

    def __init__(self, work: Work) -> None:
        self.id = secrets.token_urlsafe(24)
        self.share = 0.0
        self.result: RunResult | None = None
        """The latest. It stays None if the work was stopped with nothing to show."""
        self._error: Exception | None = None
        self._done = threading.Event()
        self._stop_at = time.monotonic() + ABANDONED_SECONDS
        self._is_stopping = False
        self._pipe, theirs = Pipe()
        call = partial(_run_in_worker, work)
        self._worker = Worker(partial(_initialize, theirs))
        threading.Thread(
            target=in_this_language(self._call), args=(call, theirs), daemon=True
        ).start()
        threading.Thread(target=self._listen, daemon=True).start()

    def wait(self, seconds: float) -> bool:
        """Waits for the end, and returns whether it came. Raises whatever the work raised."""
        if not self._is_stopping:
            self._stop_at = time.monotonic() + ABANDONED_SECONDS
        is_over = self._done.wait(seconds)
        if self._error is not None:
            raise self._error
        return is_over

    def stop(self, seconds: float = SECONDS_TO_STOP) -> None:
        """Interrupts the work, and ends its process if it has not returned after `seconds`."""
        if not self._is_stopping:
            with suppress(OSError):
                self._pipe.send(None)
        self._is_stopping = True
        self._stop_at = min(self._stop_at, time.monotonic() + seconds)

    def _call(self, call: Callable[[], None], theirs: Connection) -> None:
        with theirs, closing(self._worker):
            try:
                self._worker.call(call, attempts=1)
            except WorkersError as error:
                if time.monotonic() < self._stop_at:  # Or else `_listen` has ended it.
                    self._error = error
            except Exception as error:
                self._error = error

    def _listen(self) -> None:
        """Reads until `_call` has ended the worker and closed the other end of the pipe."""
        with self._pipe, suppress(EOFError, OSError):
            while True:
                if time.monotonic() >= self._stop_at:
                    self._is_stopping = True
                    self._worker.close()
                if self._pipe.poll(0.2):
                    message = self._pipe.recv()
                    if isinstance(message, float):
                        self.share = message
                    else:
                        self.result = message
        self._done.set()


class RunRegistry:
    """The latest runs. A new one ends any other in the same `slot`."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._runs: dict[str, tuple[Hashable, BackgroundRun]] = {}

    def start(self, slot: Hashable, work: Work) -> BackgroundRun:
        with self._lock:
            for its_slot, earlier in self._runs.values():
                if its_slot == slot:
                    earlier.stop(0)
            if len(self._runs) == MAX_KEPT:
                self._runs.pop(next(iter(self._runs)))[1].stop(0)
            run = BackgroundRun(work)
            self._runs[run.id] = slot, run
            return run

    def find(self, id: str) -> BackgroundRun | None:
        kept = self._runs.get(id)
        return kept[1] if kept else None


def _initialize(pipe: Connection) -> None:
    """A pipe can be handed to a process only as it starts."""
    global _to_server
    _to_server = pipe
    lower_priority()


def _run_in_worker(work: Work) -> None:
    outbox, reported = SimpleQueue[float | RunResult | None](), 0.0
    sender = threading.Thread(target=_send, args=(outbox,), daemon=True)
    sender.start()

    def progress(share: float) -> None:
        nonlocal reported
        if share >= reported + PROGRESS_STEP:
            outbox.put(reported := float(share))

    try:
        with suppress(KeyboardInterrupt):
            signal.signal(signal.SIGINT, signal.default_int_handler)
            threading.Thread(target=_await_stop, daemon=True).start()
            for result in work(progress):
                outbox.put(result)
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        outbox.put(None)
        sender.join()


def _send(outbox: SimpleQueue[float | RunResult | None]) -> None:
    """Runs in a thread, which KeyboardInterrupt cannot stop with half a message sent."""
    with suppress(OSError):
        for message in iter(outbox.get, None):
            _to_server.send(message)


def _await_stop() -> None:
    with suppress(EOFError, OSError):
        _to_server.recv()
        _thread.interrupt_main()
