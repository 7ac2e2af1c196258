"""Selects the examples that could kill a mutant, the likeliest and cheapest first."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, partial

from attrs import frozen

import dsl
from dsl import Span, syntax
from dsl.settings.variants import variants_on
from interpreter.lab.examples.coverage import dependencies
from interpreter.lab.examples.coverage.collection import (
    CoverageData,
    ExampleGroup,
    ExampleRun,
    SpanIndex,
)
from interpreter.lab.examples.mutation.operators import Mutant

FIRST_FEW = 4
"""Most mutants fall to the first examples tried, and fewer examples need a smaller slice."""


@frozen
class ExampleBatch:
    """Examples to run in one build, under the settings that they have in the mutant."""

    settings: dsl.Settings
    runs: tuple[ExampleRun, ...]


class ExampleSelector:
    """Selects and orders examples from what each reached, and from the kills so far."""

    def __init__(self, document: dsl.Document, data: CoverageData) -> None:
        self._variants_on = cache(partial(variant_spans, document.tree))
        self._groups = [(group, SpanIndex(group.marks)) for group in data.groups]
        self._early = dependencies.evaluated_before_play(document.tree)
        everything = dependencies.all_declarations(document.tree.declarations)
        self._early |= dependencies.followed_by_afterwards(everything)
        self._defaults = document.outline.settle().options
        self._kills: Counter[tuple[Span, int]] = Counter()

    def note_kill(self, mutant: Mutant, line: int) -> None:
        """Moves the example on that line forward, for other mutants of the same declaration."""
        self._kills[mutant.declaration.span, line] += 1

    def of_rule(self, mutant: Mutant) -> list[ExampleBatch]:
        """The batches for a mutant that leaves each example's settings as they were."""
        found = (
            ExampleBatch(group.settings, tuple(self._reaching(mutant, group, marks)))
            for group, marks in self._groups
            if mutant.declaration.span in group.in_force
        )
        return self._in_order(mutant, found)

    def of_settings(self, mutant: Mutant, changed: dsl.Document) -> list[ExampleBatch]:
        """The batches for a mutant of an option, a preset or the condition of a variant."""
        examples = {example.line: example for example in changed.outline.examples}
        found: dict[dsl.Settings, list[ExampleRun]] = {}
        variants = cache(partial(variant_spans, changed.tree))
        for group, _ in self._groups:
            old, on = group.settings, self._variants_on(group.settings)
            for run in group.runs:
                new = changed.outline.settle_example(examples[run.line])
                differing = {name for name, _ in set(new.values) - set(old.values)}
                if differing & run.names or new.players != old.players or variants(new) != on:
                    found.setdefault(new, []).append(run)
        return self._in_order(
            mutant, (ExampleBatch(new, tuple(each)) for new, each in found.items())
        )

    def _reaching(
        self, mutant: Mutant, group: ExampleGroup, marks: SpanIndex
    ) -> Iterator[ExampleRun]:
        declaration, node = mutant.declaration, mutant.path[-1]
        if isinstance(declaration, dependencies.OUTSIDE_PLAY):
            return
        # A line of a menu, or a `may`, is seen by examples that never run it.
        is_offered = isinstance(node, syntax.Offer) or (isinstance(node, syntax.Hook) and node.may)
        places = set() if is_offered else marks.within(mutant.span)
        places = places or marks.around(mutant.span, declaration.span)
        given = dependencies.names_declared(declaration)
        for run in group.runs:
            if places and declaration.span not in self._early:
                if places & run.reached.ran or places & run.reached.read:
                    yield run
            elif not given or given & run.names or isinstance(declaration, syntax.Action):
                yield run

    def _in_order(self, mutant: Mutant, batches: Iterable[ExampleBatch]) -> list[ExampleBatch]:
        line = next(node for node in reversed(mutant.path) if _is_line(node))
        words, declaration = dependencies.names_used(line), mutant.declaration.span

        def run_priority(run: ExampleRun) -> tuple[int, bool, int]:
            ran = run.reached.ran
            return -self._kills[declaration, run.line], line.span not in ran, len(ran)

        def batch_priority(batch: ExampleBatch) -> tuple[bool, int, int]:
            sets_it = any(n in words and v != self._defaults[n] for n, v in batch.settings.values)
            return not sets_it, run_priority(batch.runs[0])[0], -len(batch.runs)

        ranked = [
            ExampleBatch(b.settings, tuple(sorted(b.runs, key=run_priority))) for b in batches
        ]
        ranked = sorted((batch for batch in ranked if batch.runs), key=batch_priority)
        if ranked and len((first := ranked[0]).runs) > 2 * FIRST_FEW:
            parts = first.runs[:FIRST_FEW], first.runs[FIRST_FEW:]
            ranked[:1] = [ExampleBatch(first.settings, part) for part in parts]
        return ranked


def variant_spans(tree: syntax.Rulebook, settings: dsl.Settings) -> frozenset[Span]:
    """The variants that are on, by their places, which a mutant does not change."""
    return frozenset(each.span for each in variants_on(tree, settings))


def _is_line(node: syntax.Node) -> bool:
    return isinstance(node, syntax.Statement | syntax.Declaration | syntax.TermLine)
