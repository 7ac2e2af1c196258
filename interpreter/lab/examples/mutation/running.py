"""Mutants in, a verdict for each out, in order, from one process or several."""

import gc
from collections.abc import Iterator, Sequence

from interpreter.api.rulebook import Rulebook
from interpreter.lab.examples.coverage.survey import Survey
from interpreter.lab.examples.mutation.operators import Mutant, mutants_of
from interpreter.lab.examples.mutation.testing import Trials, Verdict
from interpreter.support.workers import Workers

YOUNG_OBJECTS = 50_000
"""Each trial builds a program and drops it, so collecting garbage in the middle finds little."""


def try_mutants(
    rulebook: Rulebook, survey: Survey, mutants: Sequence[Mutant], workers: Workers
) -> Iterator[Verdict]:
    """`mutants` are some of `mutants_of(rulebook.document.tree)`. `workers` change no verdict."""
    numbers = {mutant: n for n, mutant in enumerate(mutants_of(rulebook.document.tree))}
    return workers.map(_Judge(rulebook, survey), map(numbers.__getitem__, mutants))


class _Judge:
    """What a process keeps between mutants, which reach it as numbers."""

    def __init__(self, rulebook: Rulebook, survey: Survey) -> None:
        self._rulebook, self._survey = rulebook, survey
        self._trials = Trials(rulebook.document, survey)
        self._mutants = mutants_of(rulebook.document.tree)

    def __reduce__(self) -> tuple[type["_Judge"], tuple[Rulebook, Survey]]:
        return _Judge, (self._rulebook, self._survey)

    def __call__(self, number: int) -> Verdict:
        usual = gc.get_threshold()
        gc.set_threshold(YOUNG_OBJECTS)
        try:
            return self._trials.verdict(self._mutants[number])
        finally:
            gc.set_threshold(*usual)
