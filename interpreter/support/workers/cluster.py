"""A pool whose workers are those of a Dask cluster."""

import logging
import pickle
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from dsl.languages import in_this_language
from dsl.text.printable import printable
from interpreter.catalogue import workers as words
from interpreter.support.shell import install_line
from interpreter.support.workers.pool import WorkersError
from interpreter.support.workers.releases import OtherRelease, call_in_release, release

ANSWER_SECONDS = 5.0
"""For the scheduler to take a new client."""
SILENT_SECONDS = 60.0
"""For any later answer, after which the scheduler is taken to be gone."""
FIRST_WORKER_SECONDS = 30.0
COUNT_SECONDS = 0.5
"""How often the workers are counted."""


class Cluster:
    """A connection to a Dask scheduler.

    Raises WorkersError unless the scheduler answers and all its workers have this release.
    Dask itself runs again what a lost worker had in hand.
    """

    def __init__(self, address: str, notify: Callable[[str], None]) -> None:
        self._address, self._notify = _checked_address(address), notify
        self._workers, self._counted = 1, -COUNT_SECONDS
        self._client = _connect(self._address)
        try:
            self._wait_for_a_worker()
            self._check_workers()
        except BaseException:
            self.close()
            raise

    @property
    def width(self) -> int:
        """Workers may come and go. With none left, the work waits for one: it is too late to
        refuse, and Ctrl-C gives the results so far."""
        if time.monotonic() - self._counted >= COUNT_SECONDS:
            had, self._workers = self._workers, self._count()
            if had and not self._workers:
                self._notify(words.WAITING.format(address=self._address))
            self._counted = time.monotonic()
        return max(self._workers, 1)

    def submit(self, call: Callable[[], bytes]) -> Future[bytes]:
        with self._talking_to_scheduler():
            theirs = self._client.submit(pickle.loads, _opaque(in_this_language(call)), pure=False)
        ours: Future[bytes] = Future()
        ours.add_done_callback(lambda _: theirs.release())
        theirs.add_done_callback(in_this_language(partial(self._copy_result, ours)))
        return ours

    def close(self) -> None:
        """The scheduler drops the work of a client that leaves. The cluster stays up."""
        with suppress(OSError):
            self._client.close(ANSWER_SECONDS)

    def _copy_result(self, ours: Future[bytes], theirs: Any) -> None:
        with suppress(InvalidStateError):  # It was cancelled meanwhile.
            try:
                if not ours.done():
                    ours.set_result(theirs.result())
            except Exception as error:
                ours.set_exception(self._explained(error))

    def _explained(self, error: Exception) -> WorkersError:
        from distributed import KilledWorker

        if isinstance(error, KilledWorker):
            return WorkersError(words.KEEPS_DYING.format(attempts=error.allowed_failures + 1))
        try:
            self._check_workers()  # One may have joined since the start.
        except WorkersError as cause:
            return cause
        return WorkersError(words.CLUSTER_FAILED.format(reason=_reason(error)))

    def _wait_for_a_worker(self) -> None:
        until = time.monotonic() + FIRST_WORKER_SECONDS
        while self.width > self._workers:
            if time.monotonic() > until:
                raise WorkersError(words.NO_WORKERS.format(address=self._address))
            time.sleep(COUNT_SECONDS)

    def _check_workers(self) -> None:
        with self._talking_to_scheduler():
            answers = self._client.run(pickle.loads, _opaque(release), on_error="return")
        for worker, answer in sorted(answers.items()):
            if isinstance(answer, OtherRelease):
                details = {"worker": worker, "theirs": answer.args[0], "ours": release()}
                raise WorkersError(words.OTHER_RELEASE.format(**details))
            if isinstance(answer, ImportError | AttributeError):
                details = {"worker": worker, "reason": _reason(answer), "ours": release()}
                raise WorkersError(words.NOT_INSTALLED.format(**details))

    def _count(self) -> int:
        with self._talking_to_scheduler():
            client = self._client
            return len(client.sync(client.scheduler.ncores, callback_timeout=SILENT_SECONDS))

    @contextmanager
    def _talking_to_scheduler(self) -> Iterator[None]:
        lost = WorkersError(words.SCHEDULER_LOST.format(address=self._address))
        if self._client.status != "running":
            raise lost
        try:
            yield
        except Exception:  # Which one depends on how far the client has got with closing.
            raise lost from None


class _CallOnUnpickle:
    """Unpickling it makes the call. So the scheduler sees bytes alone, and needs no Cardwright."""

    def __init__(self, call: Callable[[], object]) -> None:
        self._call = pickle.dumps(call)

    def __reduce__(self) -> tuple[Callable[[str, bytes], object], tuple[str, bytes]]:
        return call_in_release, (release(), self._call)


def _opaque(call: Callable[[], object]) -> bytes:
    return pickle.dumps(_CallOnUnpickle(call))


def _checked_address(address: str) -> str:
    whole = address if "://" in address else f"tcp://{address}"
    with suppress(ValueError):
        parts = urlsplit(whole)
        is_plain = whole.isprintable() and " " not in whole and parts.path in ("", "/")
        if is_plain and parts.scheme in ("tcp", "tls") and parts.hostname and parts.port:
            return f"{parts.scheme}://{parts.netloc}"
    raise WorkersError(words.BAD_ADDRESS.format(address=printable(address)))


def _connect(address: str) -> Any:
    try:
        from distributed import Client
        from distributed.versions import VersionMismatchWarning
    except ImportError:
        raise WorkersError(words.NO_DASK.format(command=install_line("cluster"))) from None
    # Dask logs with tracebacks what is reported here in words. Libraries that we never use, such
    # as pandas, may differ from one machine to the next.
    for logger in ("distributed", "distributed.client"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    warnings.simplefilter("ignore", VersionMismatchWarning)
    connected: Future[Any] = Future()

    def connect(make: Callable[..., Any]) -> None:
        try:
            connected.set_result(make(address, timeout=ANSWER_SECONDS, set_as_default=False))
        except Exception as error:
            connected.set_exception(error)

    # Dask's own limit does not cover a port that takes the call and then says nothing.
    threading.Thread(target=connect, args=(Client,), daemon=True).start()
    try:
        return connected.result(2 * ANSWER_SECONDS)
    except Exception as error:
        raise WorkersError(words.NO_ANSWER.format(address=address, reason=_reason(error))) from None


def _reason(error: BaseException) -> str:
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__
