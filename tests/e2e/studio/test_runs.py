"""Work in a process of its own: how it ends when it will not stop, dies, or is forgotten."""

import pytest

from interpreter.studio import runs
from interpreter.studio.runs import BackgroundRun
from interpreter.support.workers import WorkersError


class Work:
    """An expression that a new process can unpickle without importing this file."""

    def __init__(self, code):
        self.code = code

    def __reduce__(self):
        return eval, (f"lambda progress: {self.code}",)


def test_work_that_ignores_a_stop_is_ended_all_the_same():
    deaf = "(s := __import__('signal')).signal(s.SIGINT, s.SIG_IGN)"
    run = BackgroundRun(Work(f"({deaf}, progress(0.5), __import__('time').sleep(600))"))
    while not run.share:
        assert not run.wait(0.05)
    run.stop(0.3)
    assert run.wait(30) and run.result is None


def test_a_run_whose_process_dies_says_so():
    with pytest.raises(WorkersError):
        BackgroundRun(Work("__import__('os')._exit(1)")).wait(30)


def test_a_run_that_nobody_follows_ends(monkeypatch):
    monkeypatch.setattr(runs, "ABANDONED_SECONDS", 0.1)
    assert BackgroundRun(Work("__import__('time').sleep(600)")).wait(30)
