"""A mutant in, the examples that could notice it out, the likeliest and cheapest first."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, partial

from attrs import frozen

import dsl
from dsl import Span, syntax
from dsl.settings.variants import is_on
from interpreter.lab.examples.coverage import dependencies
from interpreter.lab.examples.coverage.survey import Places, Sitting, Survey, Visit
from interpreter.lab.examples.mutation.operators import Mutant

FIRST_FEW = 4
"""Most mutants fall to the first examples tried, and fewer examples need a smaller slice."""


@frozen
class Batch:
    """Examples to run in one build, under the settings that they have in the mutant."""

    settings: dsl.Settings
    visits: tuple[Visit, ...]


class Witnesses:
    def __init__(self, document: dsl.Document, survey: Survey) -> None:
        self._variants_on = cache(partial(variants_on, document.tree.declarations))
        self._sittings = [(sitting, Places(sitting.marks)) for sitting in survey.sittings]
        self._early = dependencies.worked_out_early(document.tree)
        self._defaults = document.outline.settle().options
        self._kills: Counter[tuple[Span, int]] = Counter()

    def note_kill(self, mutant: Mutant, line: int) -> None:
        """The example on that line is now the first to be tried on the mutant's neighbours."""
        self._kills[mutant.declaration.span, line] += 1

    def of_rule(self, mutant: Mutant) -> list[Batch]:
        """For a change that leaves each example's settings as they were."""
        found = (
            Batch(sitting.settings, tuple(self._reaching(mutant, sitting, marks)))
            for sitting, marks in self._sittings
            if mutant.declaration.span in sitting.in_force
        )
        return self._in_order(mutant, found)

    def of_settings(self, mutant: Mutant, changed: dsl.Document) -> list[Batch]:
        """For a change to an option, a preset or the condition of a variant."""
        examples = {example.line: example for example in changed.outline.examples}
        found: dict[dsl.Settings, list[Visit]] = {}
        variants = cache(partial(variants_on, changed.tree.declarations))
        for sitting, _ in self._sittings:
            old, on = sitting.settings, self._variants_on(sitting.settings)
            for visit in sitting.visits:
                new = changed.outline.settle_example(examples[visit.line])
                differing = {name for name, _ in set(new.values) - set(old.values)}
                if differing & visit.names or new.players != old.players or variants(new) != on:
                    found.setdefault(new, []).append(visit)
        return self._in_order(mutant, (Batch(new, tuple(each)) for new, each in found.items()))

    def _reaching(self, mutant: Mutant, sitting: Sitting, marks: Places) -> Iterator[Visit]:
        declaration, node = mutant.declaration, mutant.path[-1]
        if isinstance(declaration, dependencies.AIDS):
            return
        # A line of a menu, or a `may`, is seen by examples that never run it.
        is_offered = isinstance(node, syntax.Offer) or (isinstance(node, syntax.Hook) and node.may)
        places = set() if is_offered else marks.within(mutant.span)
        places = places or marks.around(mutant.span, declaration.span)
        given = dependencies.names_given(declaration)
        for visit in sitting.visits:
            if places and declaration.span not in self._early:
                if places & visit.reached.ran or places & visit.reached.read:
                    yield visit
            elif not given or given & visit.names or isinstance(declaration, syntax.Action):
                yield visit

    def _in_order(self, mutant: Mutant, batches: Iterable[Batch]) -> list[Batch]:
        line = next(node for node in reversed(mutant.path) if _is_line(node))
        words, declaration = dependencies.names_used(line), mutant.declaration.span

        def promise(visit: Visit) -> tuple[int, bool, int]:
            ran = visit.reached.ran
            return -self._kills[declaration, visit.line], line.span not in ran, len(ran)

        def promise_of(batch: Batch) -> tuple[bool, int, int]:
            sets_it = any(n in words and v != self._defaults[n] for n, v in batch.settings.values)
            return not sets_it, promise(batch.visits[0])[0], -len(batch.visits)

        ranked = [Batch(b.settings, tuple(sorted(b.visits, key=promise))) for b in batches]
        ranked = sorted((batch for batch in ranked if batch.visits), key=promise_of)
        if ranked and len((first := ranked[0]).visits) > 2 * FIRST_FEW:
            parts = first.visits[:FIRST_FEW], first.visits[FIRST_FEW:]
            ranked[:1] = [Batch(first.settings, part) for part in parts]
        return ranked


def variants_on(declarations: Iterable[syntax.Node], settings: dsl.Settings) -> frozenset[Span]:
    on = [n for n in declarations if isinstance(n, syntax.Variant) and is_on(n, settings)]
    return frozenset(n.span for n in on).union(*(variants_on(n.declarations, settings) for n in on))


def _is_line(node: syntax.Node) -> bool:
    return isinstance(node, syntax.Statement | syntax.Declaration | syntax.TermLine)
