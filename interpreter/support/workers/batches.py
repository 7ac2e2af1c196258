"""Tasks in, results out in the same order, by way of batches that are cut to take a short time.

Only the time that tasks have taken decides where a batch ends, so no result may depend on it.
"""

import heapq
import pickle
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import lru_cache, partial
from itertools import islice
from typing import Any, NamedTuple, Protocol

from interpreter.support.workers.processes import with_its_trace

MAX_TASKS = 2000
"""In one batch."""
MAX_GROWTH = 4
"""A few quick tasks say little about the next, so batches grow by steps."""
SENT_PER_WORKER = 2
"""The second waits its turn, so that no worker waits for the caller."""
HELD_PER_WORKER = 16
"""Batches that are done and wait for an earlier one. This bounds the memory."""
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


class Batch(NamedTuple):
    first: int
    tasks: list[Any]


class Done(NamedTuple):
    """The results of a batch's first tasks. If there is an `error`, the next task raised it."""

    results: list[Any]
    seconds: float
    error: Exception | None


class Batches:
    """`seconds` is the time that a batch should take."""

    def __init__(self, pool: Pool, function: Callable[[Any], Any], seconds: float) -> None:
        self._pool = pool
        self._function = pickle.dumps(function)
        self._seconds = seconds
        self._size = 1
        self._sent: dict[Future[bytes], Batch] = {}
        self._returned: list[Batch] = []
        """A heap of what workers had no time for."""
        self._done: dict[int, Done] = {}

    def send(self, batch: Batch) -> Future[bytes]:
        call = partial(run_batch, self._function, pickle.dumps(batch.tasks), 2 * self._seconds)
        future = self._pool.submit(call)
        self._sent[future] = batch
        return future

    def results(self, tasks: Iterator[Any], first: int, until: float) -> Iterator[Any]:
        """From task number `first`. `tasks` follow any that have been sent already."""
        self.cancel(before=first)
        taken = first + sum(len(batch.tasks) for batch in self._sent.values())
        while True:
            width = self._pool.width
            while len(self._sent) < SENT_PER_WORKER * width:
                if self._returned:
                    self.send(self._cut_returned())
                elif len(self._done) < HELD_PER_WORKER * width and (
                    fresh := list(islice(tasks, self._size))
                ):
                    self.send(Batch(taken, fresh))
                    taken += len(fresh)
                else:
                    break
            if done := self._done.pop(first, None):
                yield from done.results
                if done.error:
                    raise done.error
                first += len(done.results)
                self._collect(0)
            elif self._sent and (left := until - time.monotonic()) > 0:
                self._collect(min(left, WAKE_SECONDS))
            else:
                return

    def cancel(self, before: float = float("inf")) -> None:
        for future, batch in list(self._sent.items()):
            if batch.first < before:
                future.cancel()
                del self._sent[future]

    def _cut_returned(self) -> Batch:
        first, tasks = heapq.heappop(self._returned)
        if rest := tasks[self._size :]:
            heapq.heappush(self._returned, Batch(first + self._size, rest))
        return Batch(first, tasks[: self._size])

    def _collect(self, seconds: float) -> None:
        for future in wait(self._sent, seconds, FIRST_COMPLETED).done:
            first, tasks = self._sent.pop(future)
            try:
                done: Done = pickle.loads(future.result())
            except Exception as error:  # It is raised in its turn, after the earlier results.
                done = Done([], 0, error)
            self._done[first] = done
            if done.error is None:
                count = len(done.results)
                if rest := tasks[count:]:
                    heapq.heappush(self._returned, Batch(first + count, rest))
                fitting = int(count * self._seconds / max(done.seconds, 1e-9))
                most = max(self._size, MAX_GROWTH * count)
                self._size = max(1, min(fitting, most, MAX_TASKS))


def run_batch(function: bytes, tasks: bytes, most_seconds: float) -> bytes:
    """In a worker. Tasks that turn out slow are handed back, to be shared with other workers."""
    with _one_at_a_time:
        work, waiting = _unpickled(function), pickle.loads(tasks)
        results, error = [], None
        started = time.perf_counter()
        try:
            for task in waiting:
                results.append(work(task))
                if time.perf_counter() - started > most_seconds:
                    break
        except Exception as raised:
            error = with_its_trace(raised)
        return pickle.dumps(Done(results, time.perf_counter() - started, error))


@lru_cache(4)
def _unpickled(function: bytes) -> Any:
    """What the function holds, such as a compiled rulebook, is made once for all its batches."""
    return pickle.loads(function)
