"""One worker process: how it is replaced, closed, and fails to start."""

import errno
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import psutil
import pytest

from interpreter.support.workers.pool import LocalPool, Worker, WorkersError
from interpreter.support.workers.spawning import SafeProcess
from tests.support.worker_programs import has_ended
from tests.support.worker_tasks import hang, wait_until


@pytest.fixture
def worker():
    with closing(Worker()) as worker:
        yield worker


@pytest.mark.parametrize("is_noticed", [False, True])
def test_a_process_that_is_killed_while_idle_is_replaced(worker, is_noticed):
    first = psutil.Process(worker.call(os.getpid))
    first.kill()
    wait_until(lambda: not is_noticed or not first.is_running())
    assert worker.call(os.getpid) not in (first.pid, os.getpid())


def test_closing_ends_the_call_under_way_and_its_process(worker, tmp_path):
    with ThreadPoolExecutor() as threads:
        call = threads.submit(worker.call, partial(hang, tmp_path, None))
        process = psutil.Process(int(wait_until(lambda: os.listdir(tmp_path))[0]))
        worker.close()
        assert has_ended(process)
        with pytest.raises(WorkersError, match="have been stopped"):
            call.result()


class FailsToUnpickle:
    def __reduce__(self):
        return int, ("no number",)


def test_a_call_that_cannot_be_unpickled_raises_and_leaves_the_process_alive(worker):
    pid = worker.call(os.getpid)
    with pytest.raises(ValueError, match="no number"):
        worker.call(FailsToUnpickle())
    assert worker.call(os.getpid) == pid


def test_a_process_that_cannot_be_started_gives_the_reason(worker, monkeypatch):
    def refuse(_):
        raise OSError(errno.EMFILE, "Too many open files")

    monkeypatch.setattr(SafeProcess, "start", refuse)
    with pytest.raises(WorkersError, match="could not be started: Too many open files"):
        worker.call(os.getpid)


def test_calls_made_one_after_another_share_one_process():
    with closing(LocalPool(8)) as pool:
        assert len({pool.submit(os.getpid).result() for _ in range(20)}) == 1
