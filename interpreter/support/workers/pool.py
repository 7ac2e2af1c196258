"""The worker processes of this machine, on pebble.

Each is a pebble pool of one. The processes of a larger one share a pipe and its lock, so one that
is killed while it sends would block all the others.
"""

import os
import pickle
import threading
from collections.abc import Callable, Collection
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor, wait
from queue import LifoQueue
from typing import Any, TypeVar

from dsl.languages import in_this_language
from dsl.text.reasons import os_reason
from interpreter.catalogue import workers as words
from interpreter.support.workers.spawning import SafeContext

Result = TypeVar("Result")

MAX_ATTEMPTS = 3
"""A call that this many processes have died in is taken to be what kills them."""
POLL_SECONDS = 0.2


class WorkersError(Exception):
    """The workers cannot do the work. The message says why, and what to try."""


class Worker:
    """One process, for one call at a time. It is started when needed, and replaced if it dies."""

    def __init__(self, initializer: Callable[[], None] | None = None) -> None:
        self._initializer = initializer
        self._pool: Any = None
        self._lock = threading.Lock()
        self._is_closed = False

    def call(self, function: Callable[[], Result], attempts: int = MAX_ATTEMPTS) -> Result:
        """Raises what `function` does, or WorkersError if a process dies in every attempt."""
        pickled = pickle.dumps(function)
        for _ in range(attempts):
            if future := self._attempt(pickled):
                result: Result = future.result()
                return result
            self._end_process()
        raise WorkersError(words.KEEPS_DYING.format(attempts=attempts))

    def close(self) -> None:
        """Ends the process. A call that is under way raises WorkersError."""
        self._is_closed = True
        self._end_process()

    def _attempt(self, pickled: bytes) -> Future[Any] | None:
        """The finished call, or None if the process has died."""
        from pebble import ProcessExpired, ProcessPool

        with self._lock:
            if self._is_closed:
                raise WorkersError(words.CLOSED)
            if self._pool is None:
                self._pool = ProcessPool(1, initializer=self._initializer, context=SafeContext())
            pool = self._pool
            try:
                future: Future[Any] = pool.schedule(in_this_language(_call_pickled), [pickled])
            except (OSError, BrokenExecutor) as error:
                cause = error.__cause__ or error
                reason = os_reason(cause) if isinstance(cause, OSError) else error
                raise WorkersError(words.CANNOT_START.format(reason=reason)) from None
            except RuntimeError:  # It died while it was idle.
                return None
        # A pool that stops or breaks may leave its futures pending for ever.
        while not wait([future], POLL_SECONDS).done:
            if not pool.active:
                return None
        return None if isinstance(future.exception(), ProcessExpired | BrokenExecutor) else future

    def _end_process(self) -> None:
        with self._lock:
            if self._pool is not None:
                self._pool.stop()
                self._pool.join()
                self._pool = None


class LocalPool:
    """Up to `width` workers. A process is started only when all the others are busy."""

    def __init__(self, width: int) -> None:
        self.width = width
        self._threads = ThreadPoolExecutor(width)
        self._workers = [Worker() for _ in range(width)]
        self._idle = LifoQueue[Worker]()
        for worker in self._workers:
            self._idle.put(worker)

    def submit(self, call: Callable[[], Result]) -> Future[Result]:
        return self._threads.submit(in_this_language(self._call), call)

    def close(self) -> None:
        close_all(self._workers)

    def _call(self, call: Callable[[], Result]) -> Result:
        worker = self._idle.get()
        try:
            return worker.call(call)
        finally:
            self._idle.put(worker)


def close_all(workers: Collection[Worker]) -> None:
    """Closes workers side by side, since pebble takes a tenth of a second over each."""
    with ThreadPoolExecutor(len(workers) or 1) as threads:
        list(threads.map(Worker.close, workers))


def lower_priority() -> None:
    """The initializer of the server's workers, so that people's moves come before bots' games."""
    if hasattr(os, "nice"):
        os.nice(5)


def _call_pickled(function: bytes) -> Any:
    """Pebble's process would die of a call that cannot be unpickled. Here it is only an error."""
    return pickle.loads(function)()
