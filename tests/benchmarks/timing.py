"""Measures the CPU time of two pieces of work, which take turns in one run."""

import os
import subprocess
import time
from collections.abc import Callable
from typing import NamedTuple

ROUNDS = 7


class Benchmark(NamedTuple):
    """`measure` gives our figure and the yardstick's, in seconds unless `unit` says otherwise.

    Ours may be `target` times the yardstick's at most. With `speed`, the ratio is the other way up,
    and must be `target` at least.
    """

    name: str
    target: float
    measure: Callable[[], tuple[float, float]]
    speed: bool = False
    unit: str | None = None


def compare(ours, yardstick, items=1, clock=time.process_time, rounds=ROUNDS):
    """The times of the round whose ratio is the median, for one of its `items`.

    A busy machine slows both halves of a round alike. A first round warms up and is not counted.
    Without `items`, each piece of work gives the number that it did.
    """
    timings = [
        (_timed(ours, items, clock), _timed(yardstick, items, clock)) for _ in range(rounds + 1)
    ]
    return sorted(timings[1:], key=lambda pair: pair[0] / pair[1])[rounds // 2]


def compare_commands(ours, yardstick, bytecode_folder):
    """Both start from cached bytecode, as installed programs do."""
    environment = {**os.environ, "PYTHONPYCACHEPREFIX": str(bytecode_folder)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def runner(command):
        return lambda: subprocess.run(command, env=environment, check=True, capture_output=True)

    return compare(runner(ours), runner(yardstick), clock=_children_time)


def _timed(work, items, clock):
    started = clock()
    done = work()
    return (clock() - started) / (items or done)


def _children_time():
    if os.name == "nt":  # Windows does not report the CPU time of children.
        return time.perf_counter()
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
