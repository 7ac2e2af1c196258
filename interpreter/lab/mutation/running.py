"""Mutants in, a verdict for each out, in order, from one process or several."""

import gc
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import ClassVar

from interpreter.api.rulebook import Rulebook
from interpreter.lab.coverage.survey import Survey
from interpreter.lab.mutation.operators import Mutant, mutants_of
from interpreter.lab.mutation.trials import Trials, Verdict

NEIGHBOURS = 16
"""How many mutants a process takes at once. Those side by side often fall to the same example."""

YOUNG_OBJECTS = 50_000
"""Each trial builds a program and drops it, so collecting garbage in the middle finds little."""


def try_mutants(
    rulebook: Rulebook, survey: Survey, mutants: Sequence[Mutant], jobs: int = 1
) -> Iterator[Verdict]:
    """`mutants` are some of `mutants_of(rulebook.document.tree)`. `jobs` changes no verdict."""
    if jobs == 1 or len(mutants) <= NEIGHBOURS:
        trials = Trials(rulebook.document, survey)
        yield from (_verdict(trials, mutant) for mutant in mutants)
        return
    numbers = {mutant: n for n, mutant in enumerate(mutants_of(rulebook.document.tree))}
    pool = ProcessPoolExecutor(jobs, initializer=_Worker.begin, initargs=(rulebook, survey))
    try:
        yield from pool.map(
            _Worker.verdict, map(numbers.__getitem__, mutants), chunksize=NEIGHBOURS
        )
    finally:
        pool.shutdown(cancel_futures=True)


def _verdict(trials: Trials, mutant: Mutant) -> Verdict:
    usual = gc.get_threshold()
    gc.set_threshold(YOUNG_OBJECTS)
    try:
        return trials.verdict(mutant)
    finally:
        gc.set_threshold(*usual)


class _Worker:
    """What a process keeps between mutants, which reach it as numbers."""

    trials: ClassVar[Trials]
    mutants: ClassVar[list[Mutant]]

    @classmethod
    def begin(cls, rulebook: Rulebook, survey: Survey) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl-C, and ends the pool.
        cls.trials = Trials(rulebook.document, survey)
        cls.mutants = mutants_of(rulebook.document.tree)

    @classmethod
    def verdict(cls, number: int) -> Verdict:
        return _verdict(cls.trials, cls.mutants[number])
