"""A mutant in, its verdict out: the examples that reach it run on a slice, up to the first kill."""

from contextlib import suppress
from enum import Enum

from attrs import evolve

import dsl
from dsl import syntax
from dsl.checker import build
from dsl.checker.variant_combinations import settings_to_check
from dsl.diagnostics.diagnostic import has_errors
from dsl.diagnostics.faults import FaultReport
from dsl.limits import MAX_STEPS
from dsl.settings.outline_reader import read_outline
from interpreter.engine.machine import Machine
from interpreter.lab.examples.coverage.slices import Slicer
from interpreter.lab.examples.coverage.survey import Survey, in_force, rehearse
from interpreter.lab.examples.mutation.operators import Mutant
from interpreter.lab.examples.mutation.selection import Batch, Witnesses, variants_on
from interpreter.lab.examples.verdicts import judge_settings

SLACK = 10
"""How many times an example's own steps and answers a mutant gets, before it counts as endless."""

MIN_ANSWERS = 50

_SETTINGS = (syntax.Option, syntax.Preset, syntax.Variant, syntax.Require)


class Verdict(Enum):
    KILLED = "killed"
    SURVIVED = "survived"
    INVALID = "invalid"
    """`check` refuses it, so it does not count."""


class _Strayed(Exception):
    """The mutant entered something that its slice left hollow."""


class Trials:
    """Every example of the rulebook must pass as it stands."""

    def __init__(self, document: dsl.Document, survey: Survey) -> None:
        self._document = document
        self._slicer = Slicer(document.tree)
        self._witnesses = Witnesses(document, survey)
        self._in_force = {sitting.settings: sitting.in_force for sitting in survey.sittings}
        self._checked = settings_to_check(document)
        self._mixes = {variants_on(document.tree.declarations, each) for each in self._checked}

    def verdict(self, mutant: Mutant) -> Verdict:
        changed = evolve(self._document, tree=mutant.tree())
        try:
            if isinstance(mutant.declaration, _SETTINGS):
                return self._of_settings(mutant, changed)
            batches = self._witnesses.of_rule(mutant)
            if not batches:
                self._build_where_in_force(mutant, changed)
            return self._of_batches(mutant, changed, batches)
        except dsl.RulebookError:
            return Verdict.INVALID

    def _of_settings(self, mutant: Mutant, changed: dsl.Document) -> Verdict:
        report = FaultReport(changed.source.name)
        changed = evolve(changed, outline=read_outline(changed.tree, report))
        if has_errors(report.diagnostics):
            return Verdict.INVALID
        is_variant = isinstance(mutant.declaration, syntax.Variant)
        if any(judge_settings(changed.outline, each) for each in changed.outline.examples):
            verdict = Verdict.KILLED
        else:
            batches = self._witnesses.of_settings(mutant, changed)
            verdict = self._of_batches(mutant, changed, batches)
        if is_variant:
            self._build_new_mixes(changed)
        return verdict

    def _build_new_mixes(self, changed: dsl.Document) -> None:
        """A variant that is on at other times may meet variants that it does not fit."""
        for settings in settings_to_check(changed):
            if variants_on(changed.tree.declarations, settings) not in self._mixes:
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

    def _of_batches(self, mutant: Mutant, changed: dsl.Document, batches: list[Batch]) -> Verdict:
        is_sliced = not isinstance(mutant.declaration, syntax.Variant)
        for batch in batches:
            killer = self._killer(changed, batch) if is_sliced else _first_failure(changed, batch)
            if killer is not None:
                self._witnesses.note_kill(mutant, killer)
                return Verdict.KILLED
        return Verdict.SURVIVED

    def _killer(self, changed: dsl.Document, batch: Batch) -> int | None:
        """Where a slice cannot tell, the whole rulebook does."""
        ran = frozenset[dsl.Span]().union(*(visit.reached.ran for visit in batch.visits))
        part = self._slicer.slice(batch.settings, {visit.line for visit in batch.visits}, ran)
        with suppress(_Strayed, dsl.RulebookError):
            return _first_failure(evolve(changed, tree=part.cut(changed.tree)), batch, part.hollow)
        return _first_failure(changed, batch)


def _first_failure(
    document: dsl.Document, batch: Batch, hollow: frozenset[dsl.Span] = frozenset()
) -> int | None:
    """The line of the first example of the batch that fails, if any."""
    lines = [visit.line for visit in batch.visits]
    machine = Machine(build(document, batch.settings, examples=lines), optimise=False)
    examples = {example.span.line: example for example in machine.program.examples}
    for visit in batch.visits:
        steps = min(SLACK * visit.steps, MAX_STEPS)
        answers = SLACK * max(visit.answers, MIN_ANSWERS)
        passed = rehearse(machine, examples[visit.line], visit.seed, steps, answers) is not None
        if machine.traced.runtime.reach.take().ran & hollow:
            raise _Strayed
        if not passed:
            return visit.line
    return None
