"""Sends tasks to a pool in batches that each take a short time, and gives the results in order.

The size of a batch depends on how long earlier tasks took, so no result may depend on it.
"""

import pickle
import threading
import time
import traceback
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice
from typing import Any, NamedTuple, Protocol

from attrs import define

from dsl.languages import current_language, in_this_language

MAX_TASKS = 2000
"""In one batch."""
MAX_GROWTH = 4
"""A few quick tasks say little about the next, so batches grow by steps."""
SENT_PER_WORKER = 2
"""The second is queued, so that no worker waits for the caller."""
HELD_PER_WORKER = 16
"""Batches that are done and wait for an earlier one. This bounds the memory."""
START_SECONDS = 0.5
"""About how long a process takes to start."""
WAKE_SECONDS = 0.2
"""Ctrl-C does not break a wait on Windows."""

_one_at_a_time = threading.Lock()
"""A Dask worker may have several threads, and they would share one compiled rulebook."""


class Pool(Protocol):
    @property
    def width(self) -> int:
        """How many calls it can make at once, just now."""

    def submit(self, call: Callable[[], bytes]) -> Future[bytes]: ...

    def close(self) -> None: ...


class BatchResult(NamedTuple):
    """The results of a batch's first tasks. If there is an `error`, the next task raised it."""

    results: list[Any]
    seconds: float
    error: Exception | None


@define(eq=False)
class TaskBatch:
    tasks: list[Any]
    is_sent: bool = False
    result: BatchResult | None = None


class Batches:
    """The batches of one `map`. `seconds` is the time that each should take."""

    def __init__(
        self, pool: Pool, function: Callable[[Any], Any], tasks: Iterator[Any], seconds: float
    ) -> None:
        self._pool, self._tasks, self._seconds = pool, tasks, seconds
        self._function, self._pickled = function, pickle.dumps(function)
        self._size = 1
        self._queue: list[TaskBatch] = []
        """Those whose results the caller has not had yet, in order."""
        self._running: dict[Future[bytes], TaskBatch] = {}

    def run_here(self, head_start: float, until: float) -> Generator[Any, None, bool]:
        """Runs tasks in this process. Returns True as soon as the pool should take over.

        After `head_start`, a timer sends the pool the next tasks, since the one in hand may be
        long. If it is not, this process runs them too, and so never waits for another to start.
        """
        lock = threading.Lock()

        def send_next_tasks() -> None:
            with lock, suppress(Exception):  # What cannot be sent fails again, in its turn.
                for batch in self._queue:
                    self._send(batch)

        self._queue = [TaskBatch([task]) for task in islice(self._tasks, self._pool.width)]
        timer = threading.Timer(head_start, in_this_language(send_next_tasks))
        timer.daemon = True
        timer.start()
        last = time.monotonic()
        try:
            while self._queue and (now := time.monotonic()) < until:
                with lock:
                    if any(now - last > START_SECONDS or sent.done() for sent in self._running):
                        return True
                    (task,), last = self._queue.pop(0).tasks, now
                yield self._function(task)
                with lock:
                    self._take_tasks()
            return False
        finally:
            timer.cancel()
            timer.join()

    def run_in_pool(self, until: float) -> Iterator[Any]:
        while True:
            width = self._pool.width
            while len(self._running) < SENT_PER_WORKER * width and (batch := self._next(width)):
                self._send(batch)
            if self._queue and (done := self._queue[0].result):
                del self._queue[0]
                yield from done.results
                if done.error:
                    raise done.error
                self._collect(0)
            elif self._queue and (left := until - time.monotonic()) > 0:
                self._collect(min(left, WAKE_SECONDS))
            else:
                return

    def close(self) -> None:
        for future in self._running:
            future.cancel()

    def _next(self, width: int) -> TaskBatch | None:
        """The batch to send next: tasks that a worker had no time for, or else new ones."""
        for batch in self._queue:
            if not batch.is_sent:
                self._split(batch, self._size)
                return batch
        has_room = len(self._queue) < (SENT_PER_WORKER + HELD_PER_WORKER) * width
        return self._take_tasks() if has_room else None

    def _take_tasks(self) -> TaskBatch | None:
        if tasks := list(islice(self._tasks, self._size)):
            self._queue.append(TaskBatch(tasks))
        return self._queue[-1] if tasks else None

    def _split(self, batch: TaskBatch, size: int) -> None:
        batch.tasks, rest = batch.tasks[:size], batch.tasks[size:]
        if rest:
            self._queue.insert(self._queue.index(batch) + 1, TaskBatch(rest))

    def _send(self, batch: TaskBatch) -> None:
        call = partial(_run_batch, self._pickled, pickle.dumps(batch.tasks), 2 * self._seconds)
        self._running[self._pool.submit(call)] = batch
        batch.is_sent = True

    def _collect(self, seconds: float) -> None:
        for future in wait(self._running, seconds, FIRST_COMPLETED).done:
            batch = self._running.pop(future)
            try:
                batch.result = done = pickle.loads(future.result())
            except Exception as error:  # It is raised in its turn, after the earlier results.
                batch.result = done = BatchResult([], 0, error)
            if done.error is None:
                count = len(done.results)
                self._split(batch, count)
                fitting = int(count * self._seconds / max(done.seconds, 1e-9))
                self._size = max(1, min(fitting, max(self._size, MAX_GROWTH * count), MAX_TASKS))


def _run_batch(function: bytes, tasks: bytes, max_seconds: float) -> bytes:
    """Runs in a worker. It stops early if the tasks are slow, so that others can share the rest."""
    with _one_at_a_time:
        work, waiting = _unpickled(function, current_language().code), pickle.loads(tasks)
        results, error = [], None
        started = time.perf_counter()
        try:
            for task in waiting:
                results.append(work(task))
                if time.perf_counter() - started > max_seconds:
                    break
        except Exception as raised:
            error = raised
            error.add_note(traceback.format_exc())  # Pickling drops the traceback itself.
        return pickle.dumps(BatchResult(results, time.perf_counter() - started, error))


@lru_cache(4)
def _unpickled(function: bytes, language: str) -> Any:
    """What the function holds, such as a compiled rulebook, is made once for all its batches.

    It may hold worded text, so each `language` has its own.
    """
    return pickle.loads(function)
