"""Tests mutants: runs the examples that reach each, on a slice, until one fails."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum

from attrs import evolve

import dsl
from dsl import syntax
from dsl.checker import build
from dsl.checker.variant_combinations import settings_to_check
from dsl.diagnostics.diagnostic import has_errors
from dsl.diagnostics.faults import FaultReport
from dsl.document import outlined
from dsl.limits import MAX_STEPS
from interpreter.api.rulebook import Rulebook
from interpreter.engine.machine import Machine
from interpreter.lab.examples.coverage.collection import CoverageData, in_force, run_within_limits
from interpreter.lab.examples.coverage.slices import Slicer
from interpreter.lab.examples.mutation.operators import Mutant, mutants_of
from interpreter.lab.examples.mutation.selection import ExampleBatch, ExampleSelector, variant_spans
from interpreter.lab.examples.verdicts import judge_settings
from interpreter.support.workers import Workers

LIMIT_FACTOR = 10
"""How many times an example's own steps and answers a mutant gets, before it counts as endless."""

MIN_ANSWERS = 50

YOUNG_OBJECTS = 50_000
"""Each mutant builds a program and drops it, so collecting garbage in the middle finds little."""

_SETTINGS = (syntax.Option, syntax.Preset, syntax.Variant, syntax.Require)


class MutantStatus(Enum):
    KILLED = "killed"
    SURVIVED = "survived"
    INVALID = "invalid"
    """`check` refuses it, so it does not count."""


class _EnteredStub(Exception):
    """The mutant entered a stub of its slice, so the slice cannot decide."""


class MutantTester:
    """Tests the mutants of a rulebook whose examples all pass."""

    def __init__(self, document: dsl.Document, data: CoverageData) -> None:
        self._document = document
        self._slicer = Slicer(document.tree)
        self._selector = ExampleSelector(document, data)
        self._in_force = {group.settings: group.in_force for group in data.groups}
        self._checked = settings_to_check(document)
        self._combinations = {variant_spans(document.tree, each) for each in self._checked}

    def status(self, mutant: Mutant) -> MutantStatus:
        changed = evolve(self._document, tree=mutant.tree())
        try:
            if isinstance(mutant.declaration, _SETTINGS):
                return self._of_settings(mutant, changed)
            batches = self._selector.of_rule(mutant)
            if not batches:
                self._build_where_in_force(mutant, changed)
            return self._of_batches(mutant, changed, batches)
        except dsl.RulebookError:
            return MutantStatus.INVALID

    def _of_settings(self, mutant: Mutant, changed: dsl.Document) -> MutantStatus:
        report = FaultReport(changed.source.name)
        changed = outlined(changed, report)
        if has_errors(report.diagnostics):
            return MutantStatus.INVALID
        is_variant = isinstance(mutant.declaration, syntax.Variant)
        outline = changed.outline
        if outline.broken_examples or any(judge_settings(outline, x) for x in outline.examples):
            status = MutantStatus.KILLED
        else:
            batches = self._selector.of_settings(mutant, changed)
            status = self._of_batches(mutant, changed, batches)
        if is_variant:
            self._build_new_combinations(changed)
        return status

    def _build_new_combinations(self, changed: dsl.Document) -> None:
        """Builds each new combination of variants, which may not fit together."""
        for settings in settings_to_check(changed):
            if variant_spans(changed.tree, settings) not in self._combinations:
                build(changed, settings)

    def _build_where_in_force(self, mutant: Mutant, changed: dsl.Document) -> None:
        for settings in self._checked:
            if mutant.declaration.span in self._declarations_under(settings):
                build(changed, settings)
                return

    def _declarations_under(self, settings: dsl.Settings) -> frozenset[dsl.Span]:
        if settings not in self._in_force:
            self._in_force[settings] = in_force(self._document, settings)
        return self._in_force[settings]

    def _of_batches(
        self, mutant: Mutant, changed: dsl.Document, batches: list[ExampleBatch]
    ) -> MutantStatus:
        is_sliced = not isinstance(mutant.declaration, syntax.Variant)
        for batch in batches:
            killer = self._killer(changed, batch) if is_sliced else _first_failure(changed, batch)
            if killer is not None:
                self._selector.note_kill(mutant, killer)
                return MutantStatus.KILLED
        return MutantStatus.SURVIVED

    def _killer(self, changed: dsl.Document, batch: ExampleBatch) -> int | None:
        """The line of the first example that fails: on a slice, or else on the whole rulebook."""
        ran = frozenset[dsl.Span]().union(*(run.reached.ran for run in batch.runs))
        part = self._slicer.slice(batch.settings, {run.line for run in batch.runs}, ran)
        with suppress(_EnteredStub, dsl.RulebookError):
            return _first_failure(evolve(changed, tree=part.cut(changed.tree)), batch, part.stubbed)
        return _first_failure(changed, batch)


def _first_failure(
    document: dsl.Document, batch: ExampleBatch, stubbed: frozenset[dsl.Span] = frozenset()
) -> int | None:
    """The line of the first example of the batch that fails, if any."""
    lines = [run.line for run in batch.runs]
    machine = Machine(build(document, batch.settings, examples=lines), optimise=False)
    examples = {example.span.line: example for example in machine.program.examples}
    for run in batch.runs:
        steps = min(LIMIT_FACTOR * run.steps, MAX_STEPS)
        answers = LIMIT_FACTOR * max(run.answers, MIN_ANSWERS)
        passed = (
            run_within_limits(machine, examples[run.line], run.seed, steps, answers) is not None
        )
        if machine.traced.runtime.reach.take().ran & stubbed:
            raise _EnteredStub
        if not passed:
            return run.line
    return None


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
