"""A function and its tasks in; results out, from this process, from others or from a cluster."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from itertools import chain, islice
from typing import Self, TypeVar

from attrs import define

from interpreter.support.workers.batches import Batch, Batches, Pool
from interpreter.support.workers.failures import WorkersError
from interpreter.support.workers.interrupts import Interrupts
from interpreter.support.workers.processes import Processes, usable_cores

Task = TypeVar("Task")
Result = TypeVar("Result")

HEAD_START = 0.5
"""Seconds of work before processes are started unasked. Starting one takes about as long."""
BATCH_SECONDS = 0.1
CLUSTER_BATCH_SECONDS = 0.5
"""A scheduler spends some milliseconds on each batch, for all its workers together."""


@define
class Stint:
    interrupted: bool = False


class Workers:
    """`jobs` processes, or the Dask cluster of `scheduler`. One job is this process itself.

    With neither, work begins in this process, and spreads to every core if it lasts.
    `notify` is told, in words, when a cluster keeps the work waiting.
    """

    def __init__(
        self,
        jobs: int | None = None,
        scheduler: str | None = None,
        notify: Callable[[str], None] = lambda _: None,
    ) -> None:
        """Raises WorkersError if the cluster cannot be used."""
        self._pool: Pool | None = None
        self._batch_seconds = BATCH_SECONDS
        self._head_start = 0.0
        self._interrupts = Interrupts()
        self._have_answered = False
        self._failure: WorkersError | None = None
        if scheduler is not None:
            from interpreter.support.workers.cluster import Cluster

            self._pool, self._batch_seconds = Cluster(scheduler, notify), CLUSTER_BATCH_SECONDS
        elif (width := jobs or usable_cores()) > 1:
            self._pool, self._head_start = Processes(width), 0 if jobs else HEAD_START

    def __enter__(self) -> Self:
        self._interrupts.listen()
        return self

    def __exit__(self, *_: object) -> None:
        self._interrupts.stop_listening()
        if self._pool is not None:
            self._pool.close()
        if self._failure is not None:
            raise self._failure
        self._interrupts.raise_if_owed()

    @contextmanager
    def stint(self) -> Iterator[Stint]:
        """Work that is worth a report even if it is cut short, by Ctrl-C or by failing workers.

        Their error is raised when they are closed, or at once if they have given no result yet.
        """
        stint = Stint()
        try:
            yield stint
        except KeyboardInterrupt:
            stint.interrupted = True
        except WorkersError as error:
            if not self._have_answered:
                raise
            stint.interrupted, self._failure = True, error

    def map(
        self,
        function: Callable[[Task], Result],
        tasks: Iterable[Task],
        seconds: float | None = None,
    ) -> Iterator[Result]:
        """Like the built-in `map`. `tasks` may be endless: only a few are taken ahead.

        A task may run twice, so it must change nothing. A worker unpickles `function` once, so
        what all tasks share belongs there. After `seconds`, no other process is waited for.

        Ctrl-C is raised by the iterator, never in the body of the caller's loop.
        """
        until = math.inf if seconds is None else time.monotonic() + seconds
        return self._interrupts.between(self._results(function, iter(tasks), until))

    def _results(
        self, function: Callable[[Task], Result], tasks: Iterator[Task], until: float
    ) -> Iterator[Result]:
        if self._pool is None:
            for task in tasks:
                if time.monotonic() >= until:
                    return
                yield function(task)
            return
        batches, first = Batches(self._pool, function, self._batch_seconds), 0
        try:
            if self._head_start > 0:
                ahead = deque(islice(tasks, self._pool.width))
                with closing(self._begin_here(function, ahead, tasks, batches, until)) as begun:
                    for first, result in enumerate(begun, 1):  # noqa: B007
                        yield result
                tasks = chain(ahead, tasks)
            if time.monotonic() < until:
                for result in batches.results(tasks, first, until):
                    self._have_answered = True
                    yield result
        finally:
            batches.cancel()

    def _begin_here(
        self,
        function: Callable[[Task], Result],
        ahead: deque[Task],
        tasks: Iterator[Task],
        batches: Batches,
        until: float,
    ) -> Generator[Result]:
        """Works until other processes are of use, and leaves in `ahead` the tasks that none has.

        A timer sends them the next tasks, since the one in hand may be long. If it is not, this
        process does those tasks too, and so never waits for another to start.
        """
        lock, begun = threading.Lock(), 0
        sent: dict[int, Future[bytes]] = {}

        def spread() -> None:
            with lock, suppress(Exception):  # What cannot be sent fails again, in its turn.
                for number, task in enumerate(ahead, begun):
                    sent[number] = batches.send(Batch(number, [task]))

        timer = threading.Timer(self._head_start, spread)
        timer.daemon = True
        timer.start()
        started = last = time.monotonic()
        try:
            while ahead and (now := time.monotonic()) < until:
                with lock:
                    if sent and (now - last > HEAD_START or any(map(Future.done, sent.values()))):
                        self._head_start = 0
                        return
                    task, begun, last = ahead.popleft(), begun + 1, now
                yield function(task)
                with lock:
                    ahead.extend(islice(tasks, 1))
        finally:
            timer.cancel()
            timer.join()
            if self._head_start:  # Many small jobs add up to a large one.
                self._head_start = max(self._head_start - (time.monotonic() - started), 1e-3)
            for _ in range(sum(number >= begun for number in sent)):
                ahead.popleft()
