"""Runs a fuzz target on many inputs, and collects the faults that they meet.

The inputs are tried in another process, and this one is its watchdog. So a hang, or a crash in a
library's native code, is a fault like any other, and the run goes on after it. An input that
comes up again is passed over, and not counted.
"""

import gc
import multiprocessing
import time
import traceback
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tests.robustness.fuzz.target import feed, targets

BATCH = 500
MAX_BYTES = 2**30
MAX_SECONDS = 30
"""An endless loop uses up its steps in about ten, in the traced build."""
FAULT = "FAULT"


class Fault(NamedTuple):
    """Two faults with the same `place` are taken to be one."""

    place: str
    report: str
    given: object


class Tally:
    def __init__(self):
        self.stages = Counter()
        self.distinct = set()
        self.seconds = self.slowest = 0.0
        self.faults = {}

    def add(self, given, outcome, seconds):
        self.distinct.add(hash(repr(given)))
        self.seconds += seconds
        self.slowest = max(self.slowest, seconds)
        if seconds > MAX_SECONDS and not isinstance(outcome, Fault):
            outcome = Fault("slow", f"It took {seconds:.0f} CPU-seconds.", given)
        if isinstance(outcome, Fault):
            known = self.faults.get(outcome.place, outcome)
            self.faults[outcome.place] = min(known, outcome, key=lambda each: len(repr(each.given)))
        self.stages[FAULT if isinstance(outcome, Fault) else outcome] += 1


def run(target, count, seed, folder, patience, find=targets):
    """`patience` is the seconds after which an input is a hang. The worker calls `find`."""
    tally, context = Tally(), multiprocessing.get_context("spawn")
    while (done := tally.stages.total()) < count:
        ours, theirs = context.Pipe(duplex=False)
        job = find, target.kind, count - done, f"{seed} {done}", folder, theirs
        worker = context.Process(target=_work, args=job, daemon=True)
        worker.start()
        theirs.close()
        try:
            is_cut_short = _watch(ours, tally, patience)
        finally:
            worker.kill()
            worker.join()
        if not is_cut_short and tally.stages.total() < count:
            raise RuntimeError(f"The inputs of {target.kind} cannot be made.")
    return tally


def _watch(worker, tally, patience):
    """The worker sends each input before it tries it, and then the outcome. True if none came."""
    while True:
        try:
            given = worker.recv()
        except EOFError:
            return False
        try:
            if not worker.poll(patience):
                tally.add(
                    given, Fault("hang", f"No answer in {patience} seconds.", given), patience
                )
                return True
            tally.add(given, *worker.recv())
        except EOFError:
            tally.add(given, Fault("crash", "The process died.", given), 0)
            return True


def _work(find, kind, count, seed, folder, watchdog):
    with suppress(ImportError, ValueError):  # Windows has no such limit, and macOS refuses it.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_BYTES, MAX_BYTES))
    target, since, tried = find()[kind], time.process_time(), set()
    gc.set_threshold(50_000)

    def take(given):
        nonlocal since
        if len(tried) < count and (mark := hash(repr(given))) not in tried:
            tried.add(mark)
            watchdog.send(given)
            outcome = _outcome(target, given, folder)
            earlier, since = since, time.process_time()
            watchdog.send((outcome, since - earlier))

    done = None
    while done != len(tried) < count:  # Until a batch brings nothing new.
        done = len(tried)
        feed(target, min(BATCH, count - done + 50), f"{seed} {done}", take)


def _outcome(target, given, folder):
    try:
        return target.attempt(given, folder)
    except BaseException as error:  # A panic in Rust is no Exception.
        last = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{type(error).__name__} at {Path(last.filename).name}:{last.lineno}"
        return Fault(place, "".join(traceback.format_exception(error, limit=-6))[-3000:], given)
