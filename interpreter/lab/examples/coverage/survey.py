"""A rulebook in, what each of its examples runs and reads out, under the example's own settings."""

from collections.abc import Iterable, Mapping

from attrs import frozen

import dsl
from dsl import Span, typed
from dsl.checker import build
from dsl.limits import MAX_STEPS
from dsl.settings.variants import active_declarations
from interpreter.api.rulebook import Rulebook
from interpreter.engine.machine import Machine
from interpreter.engine.reach import Reached
from interpreter.lab.examples.coverage import dependencies
from interpreter.lab.examples.coverage.slices import Slicer
from interpreter.lab.examples.runner import MAX_ANSWERS, ExampleRunner, Unmet
from interpreter.model.faults import Fault
from interpreter.support.progress import Progress, unwatched

FEW_STEPS = 3_000
"""Between two decisions. It is enough for most examples."""


@frozen
class Visit:
    """One example's run. It gave `answers`, and needed no more than `steps` for each.

    `names` are the words used by all that it ran, and by all that this could read.
    """

    line: int
    seed: int
    reached: Reached
    names: frozenset[str]
    answers: int
    steps: int


@frozen
class Sitting:
    """The examples that pass under one set of settings, and all that they could have reached."""

    settings: dsl.Settings
    in_force: frozenset[Span]
    marks: frozenset[Span]
    visits: tuple[Visit, ...]


@frozen
class Survey:
    """`refusals` has the place of each rule that refuses the settings of an example."""

    sittings: tuple[Sitting, ...]
    refusals: frozenset[Span]


def survey_examples(rulebook: Rulebook, progress: Progress = unwatched) -> Survey:
    """An example that fails shows nothing, so it is left out. Raises RulebookError."""
    groups: dict[dsl.Settings, dict[int, int]] = {}
    refusals = set()
    for example in rulebook.outline.examples:
        try:
            settings = rulebook.outline.settle_example(example)
        except dsl.SettingsError as error:
            refusals.add(error.fault.span)
        else:
            if example.refused_because is None:
                groups.setdefault(settings, {})[example.line] = example.seed or 0
    slicer, sittings = Slicer(rulebook.document.tree), list[Sitting]()
    for settings, seeds in groups.items():
        sittings.append(_sit(rulebook.document, settings, seeds, slicer))
        progress(len(sittings) / len(groups))
    return Survey(tuple(sittings), frozenset(refusals))


def rehearse(
    machine: Machine, example: typed.Example, seed: int, steps: int, answers: int = MAX_ANSWERS
) -> int | None:
    """How many answers the example gave, or None if it fails within those budgets."""
    machine.traced.most_steps = steps
    rehearsal = ExampleRunner(machine, seed, answers)
    try:
        for step in example.steps:
            rehearsal.take(step)
    except (Unmet, Fault):
        return None
    return rehearsal.answers


def _sit(
    document: dsl.Document, settings: dsl.Settings, seeds: Mapping[int, int], slicer: Slicer
) -> Sitting:
    machine = Machine(build(document, settings, examples=seeds), survey=True)
    reach, visits = machine.traced.runtime.reach, []
    for example in machine.program.examples:
        line = example.span.line
        for steps in (FEW_STEPS, MAX_STEPS):
            reach.take()
            if (answers := rehearse(machine, example, seeds[line], steps)) is not None:
                reached = reach.take()
                names = slicer.slice(settings, [line], reached.ran).names
                visits.append(Visit(line, seeds[line], reached, names, answers, steps))
                break
    marks = frozenset(machine.compiled.tables.marks)
    return Sitting(settings, in_force(document, settings), marks, tuple(visits))


def in_force(document: dsl.Document, settings: dsl.Settings) -> frozenset[Span]:
    """The place of each declaration that these settings switch on, and no variant replaces."""
    active = dependencies.all_declarations(active_declarations(document, settings))
    return frozenset(each.span for each in active)


def lies_in(inner: Span, outer: Span) -> bool:
    return (
        (outer.line, outer.column) <= (inner.line, inner.column)
        and (inner.end_line, inner.end_column) <= (outer.end_line, outer.end_column)
        and inner.file == outer.file
    )


class Places:
    """Spans, to be looked up by where they lie."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self._by_line: dict[int, list[Span]] = {}
        for span in spans:
            self._by_line.setdefault(span.line, []).append(span)

    def within(self, outer: Span) -> set[Span]:
        return {span for span in self._starting_in(outer) if lies_in(span, outer)}

    def around(self, inner: Span, outer: Span) -> set[Span]:
        """The smallest that holds `inner` and more, and starts on a line of `outer`, if any."""
        found = [s for s in self._starting_in(outer) if s != inner and lies_in(inner, s)]
        found.sort(key=lambda span: (span.line, span.column, -span.end_line, -span.end_column))
        return set(found[-1:])

    def _starting_in(self, outer: Span) -> list[Span]:
        lines = range(outer.line, outer.end_line + 1)
        return [span for line in lines for span in self._by_line.get(line, ())]
