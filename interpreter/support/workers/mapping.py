"""A parallel `map`, which chooses where the work runs: here, in other processes or on a cluster."""

import math
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Self, TypeVar

from attrs import define

from interpreter.support.workers.batches import START_SECONDS, Batches, Pool
from interpreter.support.workers.interrupts import Interrupts
from interpreter.support.workers.pool import LocalPool, WorkersError
from interpreter.support.workers.threads import map_on_threads

Task = TypeVar("Task")
Result = TypeVar("Result")

HEAD_START = START_SECONDS
"""Seconds of work in this process before others are started, if no `jobs` are given."""
BATCH_SECONDS = 0.1
CLUSTER_BATCH_SECONDS = 0.5
"""A scheduler spends some milliseconds on each batch, for all its workers together."""


@define
class Interruption:
    happened: bool = False


class Workers:
    """Runs tasks in `jobs` processes, or on the Dask cluster of `scheduler`.

    One job is this process itself. With neither, work begins here and spreads to every core if it
    lasts. `notify` is given a message when a cluster keeps the work waiting.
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
            self._pool, self._head_start = LocalPool(width), 0 if jobs else HEAD_START

    def __enter__(self) -> Self:
        self._interrupts.install()
        return self

    def __exit__(self, *_: object) -> None:
        self._interrupts.uninstall()
        if self._pool is not None:
            self._pool.close()
        if self._failure is not None:
            raise self._failure
        self._interrupts.raise_if_pending()

    @contextmanager
    def interruptible(self) -> Iterator[Interruption]:
        """Catches Ctrl-C and the failure of the workers, so that the work so far can be reported.

        Their error is raised when they are closed, or at once if they have given no result yet.
        """
        interruption = Interruption()
        try:
            yield interruption
        except KeyboardInterrupt:
            interruption.happened = True
        except WorkersError as error:
            if not self._have_answered:
                raise
            interruption.happened, self._failure = True, error

    def map(
        self,
        function: Callable[[Task], Result],
        tasks: Iterable[Task],
        seconds: float | None = None,
        frees_gil: bool = False,
    ) -> Iterator[Result]:
        """Like the built-in `map`. `tasks` may be endless: only a few are taken ahead.

        A task may run twice, so it must change nothing. A worker unpickles `function` once, so
        what all tasks share belongs there. After `seconds`, no other process is waited for.
        On this machine, a function that mostly `frees_gil` runs on threads instead.

        Ctrl-C is raised by the iterator, never in the body of the caller's loop.
        """
        until = math.inf if seconds is None else time.monotonic() + seconds
        if frees_gil and isinstance(self._pool, LocalPool):
            results = map_on_threads(function, iter(tasks), self._pool.width, until)
            return self._interrupts.between(results)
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
        with closing(Batches(self._pool, function, tasks, self._batch_seconds)) as batches:
            if self._head_start > 0:
                started = time.monotonic()
                try:
                    if (yield from batches.run_here(self._head_start, until)):
                        self._head_start = 0
                finally:
                    if self._head_start:  # Many small jobs add up to a large one.
                        spent = time.monotonic() - started
                        self._head_start = max(self._head_start - spent, 1e-3)
            if time.monotonic() < until:
                for result in batches.run_in_pool(until):
                    self._have_answered = True
                    yield result


def usable_cores() -> int:
    """How many cores this process may run on, which can be fewer than the machine has."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
