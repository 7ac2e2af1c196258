"""Two pieces of work in, the CPU time of each out, measured turn about in one run."""

import os
import subprocess
import time
from collections.abc import Callable
from typing import NamedTuple

ROUNDS = 7


class Benchmark(NamedTuple):
    """`measure` gives our seconds and the yardstick's. Their ratio may be `target` at most."""

    name: str
    target: float
    measure: Callable[[], tuple[float, float]]


def compare(ours, yardstick, items=1, clock=time.process_time):
    """The best round of each, for one of its `items`. A first round warms up and is not counted."""
    rounds = [(_timed(ours, clock), _timed(yardstick, clock)) for _ in range(ROUNDS + 1)]
    return tuple(min(times) / items for times in zip(*rounds[1:], strict=True))


def compare_commands(ours, yardstick, bytecode_folder):
    """Both start from cached bytecode, as installed programs do."""
    environment = {**os.environ, "PYTHONPYCACHEPREFIX": str(bytecode_folder)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def runner(command):
        return lambda: subprocess.run(command, env=environment, check=True, capture_output=True)

    return compare(runner(ours), runner(yardstick), clock=_children_time)


def _timed(work, clock):
    started = clock()
    work()
    return clock() - started


def _children_time():
    if os.name == "nt":  # Windows does not report the CPU time of children.
        return time.perf_counter()
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
