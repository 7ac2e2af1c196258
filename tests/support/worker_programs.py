"""Real programs, started as a terminal starts them, and a Dask cluster on 127.0.0.1 alone."""

import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from tests.support.worker_tasks import PATIENCE, wait_until

ROOT = Path(__file__).parents[2]
CARDWRIGHT = ("-m", "interpreter.cli")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@contextmanager
def python(*arguments, output=subprocess.PIPE):
    """In a process group of its own, which `press_ctrl_c` reaches whole."""
    group = {"creationflags": 0x200} if os.name == "nt" else {"process_group": 0}
    command = [sys.executable, *map(str, arguments)]
    streams = {"stdout": output, "stderr": output, "encoding": "utf-8"}
    # A shell's background job ignores Ctrl-C, and would hand that on.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        program = psutil.Popen(command, cwd=ROOT, **streams, **group)
    finally:
        signal.signal(signal.SIGINT, usual)
    with program:
        try:
            yield program
        finally:
            with suppress(psutil.NoSuchProcess):
                program.kill()


def press_ctrl_c(program):
    os.killpg(program.pid, signal.SIGINT)


def workers_of(program):
    def is_worker(child):
        with suppress(psutil.NoSuchProcess):
            return "--multiprocessing-fork" in child.cmdline()

    return list(filter(is_worker, program.children()))


def cpu_seconds(process):
    return sum(process.cpu_times()[:2])


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


def report_of(program):
    """Its JSON, without the time that it took."""
    out, err = program.communicate(timeout=10 * PATIENCE)
    assert program.returncode == 0, err
    return {key: value for key, value in json.loads(out).items() if key != "seconds"}


class DaskCluster(ExitStack):
    """Started with the commands of docs/dev/scaling.md. No nanny brings a killed worker back."""

    def __init__(self, folder):
        super().__init__()
        self._folder, self._joined = folder, 0

    def __enter__(self):
        with ExitStack() as undo:
            undo.callback(self.close)
            file = self._folder / "scheduler.json"
            flags = "--port", 0, "--scheduler-file", file, "--idle-timeout", "300s"
            self.scheduler = self._dask("scheduler", *flags)
            wait_until(lambda: file.exists() and file.read_text().endswith("}"))
            self.address = json.loads(file.read_text())["address"]
            undo.pop_all()
        return self

    def add_worker(self, preload="pass"):
        """`preload` is Python that it runs first. It returns once the worker has joined."""
        self._joined += 1
        script, log = (self._folder / f"worker{self._joined}.{end}" for end in ("py", "log"))
        script.write_text(preload)
        flags = ["--nthreads", 1, "--no-nanny", "--preload", script]
        flags += ["--local-directory", self._folder]
        output = self.enter_context(log.open("w"))
        worker = self._dask("worker", self.address, *flags, output=output)
        wait_until(lambda: "Registered to" in log.read_text())
        return worker

    def _dask(self, *arguments, output=subprocess.DEVNULL):
        return self.enter_context(python("-m", "dask", *arguments, *LOOPBACK, output=output))
