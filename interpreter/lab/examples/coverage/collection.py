"""Runs each example under its own settings, and records the rules that it runs and reads."""

from collections.abc import Iterable, Mapping

from attrs import frozen

import dsl
from dsl import Span, typed
from dsl.checker import build_examples
from dsl.limits import MAX_STEPS
from dsl.settings.variants import active_declarations
from interpreter.api.rulebook import Rulebook
from interpreter.engine.machine import Machine
from interpreter.engine.reach import Reached
from interpreter.kernel.faults import Fault
from interpreter.lab.examples.coverage import dependencies
from interpreter.lab.examples.coverage.slices import Slicer
from interpreter.lab.examples.runner import MAX_ANSWERS, ExampleRunner, StepFailed
from interpreter.support.progress import Progress, no_progress

FEW_STEPS = 3_000
"""Between two decisions. It is enough for most examples."""


@frozen
class ExampleRun:
    """One example's run. It gave `answers` answers, each within `steps` steps.

    `names` are the names used, directly or not, by the rules that it ran.
    """

    line: int
    seed: int
    reached: Reached
    names: frozenset[str]
    answers: int
    steps: int


@frozen
class ExampleGroup:
    """The examples that pass under the same settings, and the spans that they could reach."""

    settings: dsl.Settings
    in_force: frozenset[Span]
    marks: frozenset[Span]
    runs: tuple[ExampleRun, ...]


@frozen
class CoverageData:
    """What the examples reached. `refusals` are the rules that refused an example's settings."""

    groups: tuple[ExampleGroup, ...]
    refusals: frozenset[Span]


def collect_coverage(rulebook: Rulebook, progress: Progress = no_progress) -> CoverageData:
    """Runs the examples, leaving out those that fail. Raises RulebookError."""
    seeds_by_settings: dict[dsl.Settings, dict[int, int]] = {}
    refusals = set()
    for example in rulebook.outline.examples:
        try:
            settings = rulebook.outline.settle_example(example)
        except dsl.SettingsError as error:
            refusals.add(error.fault.span)
        else:
            if example.refused_because is None:
                seeds_by_settings.setdefault(settings, {})[example.line] = example.seed or 0
    slicer, groups = Slicer(rulebook.document.tree), list[ExampleGroup]()
    for settings, seeds in seeds_by_settings.items():
        groups.append(_run_group(rulebook.document, settings, seeds, slicer))
        progress(len(groups) / len(seeds_by_settings))
    return CoverageData(tuple(groups), frozenset(refusals))


def run_within_limits(
    machine: Machine, example: typed.Example, seed: int, steps: int, answers: int = MAX_ANSWERS
) -> int | None:
    """Runs an example. Returns how many answers it gave, or None if it fails or hits a limit."""
    machine.traced.max_steps = steps
    runner = ExampleRunner(machine, seed, answers)
    try:
        for step in example.steps:
            runner.take(step)
    except (StepFailed, Fault):
        return None
    return runner.answers


def _run_group(
    document: dsl.Document, settings: dsl.Settings, seeds: Mapping[int, int], slicer: Slicer
) -> ExampleGroup:
    machine = Machine(build_examples(document, settings, seeds)[0], survey=True)
    reach, runs = machine.traced.runtime.reach, []
    for example in machine.program.examples:
        line = example.span.line
        for steps in (FEW_STEPS, MAX_STEPS):
            reach.take()
            if (answers := run_within_limits(machine, example, seeds[line], steps)) is not None:
                reached = reach.take()
                names = slicer.slice(settings, [line], reached.ran).names
                runs.append(ExampleRun(line, seeds[line], reached, names, answers, steps))
                break
    marks = frozenset(machine.compiled.tables.marks)
    return ExampleGroup(settings, in_force(document, settings), marks, tuple(runs))


def in_force(document: dsl.Document, settings: dsl.Settings) -> frozenset[Span]:
    """The place of each declaration that these settings switch on, and no variant replaces."""
    active = dependencies.all_declarations(active_declarations(document.tree, settings))
    return frozenset(each.span for each in active)


def lies_in(inner: Span, outer: Span) -> bool:
    return (
        (outer.line, outer.column) <= (inner.line, inner.column)
        and (inner.end_line, inner.end_column) <= (outer.end_line, outer.end_column)
        and inner.file == outer.file
    )


class SpanIndex:
    """A set of spans, indexed by line."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self._by_line: dict[int, list[Span]] = {}
        for span in spans:
            self._by_line.setdefault(span.line, []).append(span)

    def within(self, outer: Span) -> set[Span]:
        return {span for span in self._starting_in(outer) if lies_in(span, outer)}

    def around(self, inner: Span, outer: Span) -> set[Span]:
        """The smallest span that strictly contains `inner` and starts on a line of `outer`."""
        found = [s for s in self._starting_in(outer) if s != inner and lies_in(inner, s)]
        found.sort(key=lambda span: (span.line, span.column, -span.end_line, -span.end_column))
        return set(found[-1:])

    def _starting_in(self, outer: Span) -> list[Span]:
        lines = range(outer.line, outer.end_line + 1)
        return [span for line in lines for span in self._by_line.get(line, ())]
