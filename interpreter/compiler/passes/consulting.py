"""Finds the rules that an expression consults as it is worked out, and the tracks that they read.

A value consults each `set` and `change` on it, `score` the scoring, and `can` an action's
requirements and the rules that forbid it.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from dsl import typed
from dsl.checker.graphs import reachable
from interpreter.compiler.passes.depths import SCORE, altered_by, called
from interpreter.compiler.passes.facts import Rule, rules_by_name


class Consulting:
    def __init__(self, program: typed.Program) -> None:
        self._program = program

    def rules(self, *roots: typed.Expression) -> set[Rule]:
        return reachable(self._named_in(*roots), self._consults)

    def tracks(self, *roots: typed.Expression) -> set[int]:
        """Those that the roots read, by themselves or through any rule."""
        behind = (self._reads.get(rule, ()) for rule in self.rules(*roots))
        return _tracks_in(*roots).union(*behind)

    @cached_property
    def _parts(self) -> dict[Rule, list[typed.Node]]:
        """What is worked out when each rule is consulted."""
        program, parts = self._program, defaultdict[Rule, list[typed.Node]](list)
        for name, rule in rules_by_name(program).items():
            if isinstance(rule, typed.Routine):
                parts[typed.CanTake, name[1]] += (*rule.picks, *rule.requirements)
            elif not isinstance(rule, typed.Hook):
                parts[name].append(rule)
            elif rule.moment is typed.Moment.FORBID:
                parts[typed.Allowed, rule.routine].append(rule)
                parts[typed.CanTake, rule.routine].append(rule)
        for modifier in program.modifiers:
            parts[altered_by(modifier)].append(modifier)
        for number, ignore in enumerate(program.ignores):
            parts[typed.Ignore, number].append(ignore)
        if program.scoring:
            parts[SCORE].append(program.scoring)
        return parts

    @cached_property
    def _consults(self) -> dict[Rule, set[Rule]]:
        return {rule: set(self._named_in(*parts)) for rule, parts in self._parts.items()}

    @cached_property
    def _reads(self) -> dict[Rule, set[int]]:
        return {rule: _tracks_in(*parts) for rule, parts in self._parts.items()}

    def _named_in(self, *roots: typed.Node) -> Iterator[Rule]:
        for root in roots:
            yield from called(root, self._program)
        for node in typed.walk(*roots):
            if isinstance(node, typed.Bearers):  # It leaves out those whose use is forbidden.
                yield typed.Allowed, typed.USE
            elif isinstance(node, typed.Pick):
                yield from ((typed.Pattern, number) for number in node.forming)


def _tracks_in(*roots: typed.Node) -> set[int]:
    return {node.track for node in typed.walk(*roots) if isinstance(node, typed.ReadTrack)}
