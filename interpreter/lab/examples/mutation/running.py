"""Tests mutants in one process or several."""

import gc
from collections.abc import Iterator, Sequence

from interpreter.api.game import Rulebook
from interpreter.lab.examples.coverage.collection import CoverageData
from interpreter.lab.examples.mutation.operators import Mutant, mutants_of
from interpreter.lab.examples.mutation.testing import MutantStatus, MutantTester
from interpreter.support.workers import Workers

YOUNG_OBJECTS = 50_000
"""Each mutant builds a program and drops it, so collecting garbage in the middle finds little."""


def run_mutants(
    rulebook: Rulebook, data: CoverageData, mutants: Sequence[Mutant], workers: Workers
) -> Iterator[MutantStatus]:
    """The status of each mutant, in order. They come from `mutants_of` the same rulebook."""
    numbers = {mutant: n for n, mutant in enumerate(mutants_of(rulebook.document.tree))}
    return workers.map(_MutantTask(rulebook, data), map(numbers.__getitem__, mutants))


class _MutantTask:
    """Tests a mutant given by its number. Each worker process builds its own tester once."""

    def __init__(self, rulebook: Rulebook, data: CoverageData) -> None:
        self._rulebook, self._data = rulebook, data
        self._tester = MutantTester(rulebook.document, data)
        self._mutants = mutants_of(rulebook.document.tree)

    def __reduce__(self) -> tuple[type["_MutantTask"], tuple[Rulebook, CoverageData]]:
        return _MutantTask, (self._rulebook, self._data)

    def __call__(self, number: int) -> MutantStatus:
        usual = gc.get_threshold()
        gc.set_threshold(YOUNG_OBJECTS)
        try:
            return self._tester.status(self._mutants[number])
        finally:
            gc.set_threshold(*usual)
