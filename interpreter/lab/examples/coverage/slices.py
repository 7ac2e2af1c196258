"""Cuts a rulebook down to the part that some examples need, which compiles faster.

A slice keeps each routine and hook that ran, turns the others into stubs, and drops what is then
unused. It plays as the whole rulebook does until a stub is entered.
"""

from collections.abc import Collection, Iterable

from attrs import evolve, frozen

import dsl
from dsl import Span, syntax
from dsl.checker.graphs import reachable
from interpreter.lab.examples.coverage import dependencies

_WITH_A_BODY = (*dependencies.ROUTINES, syntax.Hook)
_CALLED_BY_NAME = (syntax.Phase, syntax.Event, *dependencies.FORMULAS)


@frozen
class Slice:
    """The declarations to stub and to drop, and all the names that the rest uses."""

    stubbed: frozenset[Span]
    dropped: frozenset[Span]
    names: frozenset[str]

    def cut(self, tree: syntax.Rulebook) -> syntax.Rulebook:
        return evolve(tree, declarations=self._kept(tree.declarations))

    def _kept(self, declarations: Iterable[syntax.Declaration]) -> tuple[syntax.Declaration, ...]:
        return tuple(self._cut(each) for each in declarations if each.span not in self.dropped)

    def _cut(self, declaration: syntax.Declaration) -> syntax.Declaration:
        if inner := dependencies.inner_declarations(declaration):
            return dependencies.with_inner(declaration, self._kept(inner))
        return _stubbed(declaration) if declaration.span in self.stubbed else declaration


class Slicer:
    """Cuts the slices of one rulebook."""

    def __init__(self, tree: syntax.Rulebook) -> None:
        self._tree = tree
        everything = list(dependencies.all_declarations(tree.declarations))
        self._uses = {each.span: dependencies.names_used(each) for each in everything}
        bodies = [each for each in everything if isinstance(each, _WITH_A_BODY)]
        whole = _never_stubbed(bodies) | dependencies.followed_by_afterwards(bodies)
        self._stub_uses = {
            each.span: dependencies.names_used(_stubbed(each))
            for each in bodies
            if each.span not in whole
        }
        self._in_force: dict[dsl.Settings, list[syntax.Declaration]] = {}

    def slice(
        self, settings: dsl.Settings, examples: Collection[int], ran: Collection[Span]
    ) -> Slice:
        """The slice for the examples on those lines, which together ran the spans `ran`."""
        if settings not in self._in_force:
            self._in_force[settings] = [
                *dependencies.all_declarations(self._tree.declarations, settings)
            ]
        stubbed, dropped, roots = set[Span](), set[Span](), set[str]()
        named: dict[Span, set[str]] = {}
        uses: dict[str, set[str]] = {}
        for each in self._in_force[settings]:
            span, used = each.span, self._uses[each.span]
            if span in self._stub_uses and span not in ran:
                stubbed.add(span)
                used = self._stub_uses[span]
            is_other_example = isinstance(each, syntax.Example) and span.line not in examples
            if is_other_example or isinstance(each, dependencies.OUTSIDE_PLAY):
                dropped.add(span)
            elif isinstance(each, _CALLED_BY_NAME):
                named[span] = dependencies.names_declared(each)
                for name in named[span]:
                    uses.setdefault(name, set()).update(used)
            elif not isinstance(each, syntax.Option | syntax.Preset | syntax.Variant):
                roots |= used
        names = reachable(roots, uses)
        dropped |= {span for span, given in named.items() if names.isdisjoint(given)}
        return Slice(frozenset(stubbed), frozenset(dropped), frozenset(names))


def _stubbed(declaration: syntax.Declaration) -> syntax.Declaration:
    """The declaration cut off after its `require` lines, which are read without entering it."""
    assert isinstance(declaration, _WITH_A_BODY)
    body = declaration.body
    requires = (n for n, line in enumerate(body, 1) if isinstance(line, syntax.Require))
    return evolve(declaration, body=body[: max(requires, default=0)])


def _never_stubbed(bodies: Collection[syntax.Declaration]) -> set[Span]:
    """The declarations whose lines matter even if they never run.

    A `return` gives its routine a type, and a `together` plans for all that it could call.
    """
    whole, called = set[Span](), set[str]()
    for declaration in bodies:
        for line in syntax.walk(declaration):
            if isinstance(line, syntax.Return) and line.value is not None:
                whole.add(declaration.span)
            elif isinstance(line, syntax.Together):
                called |= dependencies.names_used(line)
    called = reachable(called, dependencies.uses_by_name(bodies))
    return whole | {each.span for each in bodies if called & dependencies.names_declared(each)}
