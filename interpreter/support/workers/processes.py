"""Calls that can be pickled in, futures out, from processes on this machine.

`ProcessPoolExecutor` loses every call with one worker, and cannot stop a call that has begun. Here
each process has a pipe of its own and a thread that feeds it, so its death touches no other.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any, TypeVar

from interpreter.catalogue import workers as words
from interpreter.support.workers.failures import MAX_ATTEMPTS, WorkersError

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

Outcome = TypeVar("Outcome")

_SPAWN = multiprocessing.get_context("spawn")
_SAFE_PATH = "PYTHONSAFEPATH"
_environment_lock = threading.Lock()


def usable_cores() -> int:
    """Those that this process may run on, which can be fewer than the machine has."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def start_process(target: Callable[..., None], *arguments: Any) -> tuple[BaseProcess, Connection]:
    """Calls `target(pipe, *arguments)` in a new process, and gives that and the pipe's other end.

    The process ignores Ctrl-C, and ends when this one does, even if this one is killed.
    """
    try:
        ours, theirs = _SPAWN.Pipe()
        process = _SPAWN.Process(target=_begin, args=(target, theirs, *arguments), daemon=True)
        with theirs, _no_imports_from_here(), _deaf_from_birth():
            process.start()
    except OSError as error:
        raise WorkersError(words.CANNOT_START.format(reason=error.strerror)) from None
    return process, ours


class Processes:
    """One is started whenever all the others are busy, up to `width`."""

    def __init__(self, width: int, niceness: int = 0) -> None:
        self.width = width
        self._niceness = niceness
        self._calls: SimpleQueue[tuple[Future[Any], bytes] | None] = SimpleQueue()
        self._lock = threading.Lock()
        self._feeders: list[threading.Thread] = []
        self._alive: set[BaseProcess] = set()
        self._unanswered = 0
        self._is_closed = False

    def submit(self, call: Callable[[], Outcome]) -> Future[Outcome]:
        """A call whose process dies is made again in another. In the end, that is WorkersError."""
        future: Future[Outcome] = Future()
        pickled = pickle.dumps(call)
        with self._lock:
            if self._is_closed:
                raise WorkersError(words.CLOSED)
            self._calls.put((future, pickled))
            self._unanswered += 1
            if len(self._feeders) < min(self._unanswered, self.width):
                feeder = threading.Thread(target=self._feed, daemon=True)
                feeder.start()
                self._feeders.append(feeder)
        return future

    def close(self) -> None:
        """Waits for no call. Those that are not done end in WorkersError."""
        with self._lock:
            self._is_closed = True
            for process in self._alive:
                process.kill()
        self._calls.put(None)
        for feeder in self._feeders:
            feeder.join()

    def _feed(self) -> None:
        worker = _Worker(self._start, self._end)
        while call := self._calls.get():
            future, pickled = call
            is_wanted = future.set_running_or_notify_cancel()
            outcome, error = worker.answer(pickled) if is_wanted else (None, None)
            with self._lock:  # Before the caller hears, or its next call would start a process.
                self._unanswered -= 1
            if error is not None:
                future.set_exception(error)
            elif is_wanted:
                future.set_result(outcome)
        self._calls.put(None)  # For the next feeder.
        worker.end()

    def _start(self) -> tuple[BaseProcess, Connection]:
        with self._lock:
            if self._is_closed:
                raise WorkersError(words.CLOSED)
            process, pipe = start_process(_serve, self._niceness)
            self._alive.add(process)
        return process, pipe

    def _end(self, process: BaseProcess) -> None:
        with self._lock:
            self._alive.discard(process)
            process.kill()
            process.join()


class _Worker:
    """A place for one process, which is filled again when that dies."""

    def __init__(
        self,
        start: Callable[[], tuple[BaseProcess, Connection]],
        end: Callable[[BaseProcess], None],
    ) -> None:
        self._start, self._end = start, end
        self._running: tuple[BaseProcess, Connection] | None = None

    def answer(self, call: bytes) -> tuple[Any, Exception | None]:
        try:
            outcome, error = pickle.loads(self._ask(call))
        except Exception as failure:
            return None, failure
        return outcome, error

    def end(self) -> None:
        if self._running is not None:
            (process, pipe), self._running = self._running, None
            self._end(process)
            pipe.close()

    def _ask(self, call: bytes) -> bytes:
        for _ in range(MAX_ATTEMPTS):
            _, pipe = self._running = self._running or self._start()
            with suppress(EOFError, OSError):
                pipe.send_bytes(call)
                return pipe.recv_bytes()
            self.end()
        raise WorkersError(words.KEEPS_DYING.format(attempts=MAX_ATTEMPTS))


def with_its_trace(error: Exception) -> Exception:
    """A traceback does not travel, so it goes in a note."""
    error.add_note("".join(traceback.format_exception(error)))
    return error


@contextmanager
def _no_imports_from_here() -> Iterator[None]:
    """`spawn` runs `python -c`, which would import a `pickle.py` that came with a rulebook."""
    with _environment_lock:
        usual = os.environ.get(_SAFE_PATH)
        os.environ[_SAFE_PATH] = "1"
        try:
            yield
        finally:
            if usual is None:
                del os.environ[_SAFE_PATH]
            else:
                os.environ[_SAFE_PATH] = usual


@contextmanager
def _deaf_from_birth() -> Iterator[None]:
    """A child takes this thread's mask, so Ctrl-C cannot catch it while Python is starting."""
    if sys.platform == "win32":
        yield
    else:
        resource_tracker.ensure_running()  # Starting that one clears the mask.
        usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _begin(target: Callable[..., None], *arguments: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    target(*arguments)


def _serve(pipe: Connection, niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    with suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(_answer(pipe.recv_bytes()))


def _answer(call: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(call)(), None))
    except Exception as error:
        return pickle.dumps((None, with_its_trace(error)))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
