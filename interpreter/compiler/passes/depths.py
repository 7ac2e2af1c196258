"""Finds the calls that could pass the limit on their depth. No others need to be counted."""

from collections.abc import Iterator, Mapping, Set
from contextlib import suppress
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from dsl import typed
from dsl.checker.graphs import reachable
from dsl.limits import MAX_CALL_DEPTH
from interpreter.compiler.passes.facts import Rule, named_by, rules_by_name
from interpreter.kernel.depth import SHALLOW

SCORE: Rule = (typed.Scoring, 0)


class Depths:
    def __init__(self, program: typed.Program) -> None:
        calls = calls_of(program)
        for number, routine in enumerate(program.routines):
            asked = (*routine.picks, *routine.requirements)
            calls[typed.CanTake, number] = {rule for n in asked for rule in called(n, program)}
            calls[typed.CanTake, number].add((typed.Allowed, number))
        for number, hook in enumerate(program.hooks):
            if hook.moment is typed.Moment.FORBID:
                calls.setdefault((typed.Allowed, hook.routine), set()).add((typed.Hook, number))
            calls[typed.Routine, hook.routine].add((typed.Hook, number))
            if hook.trait is not None and hook.routine != typed.USE:
                calls[typed.Hook, number].add((typed.Routine, typed.USE))
        calls[SCORE] = set(called(program.scoring, program)) if program.scoring else set()
        for number, ignore in enumerate(program.ignores):
            calls[typed.Ignore, number] = set(called(ignore, program))
        deep = _deeper_than(MAX_CALL_DEPTH, calls)
        self.has_long_chain = _deeper_than(SHALLOW, calls) != deep
        """Whether calls that are not counted can go further than Python's usual stack."""
        self.values = frozenset(number for kind, number in deep if kind is typed.Function)
        """The values that are counted: those that use themselves, or lead to one that does."""
        self.columns = frozenset(number for kind, number in deep if kind is typed.Column)
        """Likewise for the columns that a `set` or `change` alters."""
        self.comparisons = frozenset(number for kind, number in deep if kind is typed.Comparison)
        self.score = SCORE in deep
        self.tests = frozenset(rule for rule in deep if rule[0] in (typed.Allowed, typed.CanTake))
        """Each `can` that is counted, by its class and the number of its routine."""
        self.routines = any(kind is typed.Routine for kind, _ in deep)
        """Whether phases, actions and events are counted. If one is, all are."""
        named = set[Rule]().union(*calls.values())
        self.outermost = {n for n in (typed.SETUP, typed.PLAY) if (typed.Routine, n) not in named}
        """`setup` and `play`, which are not counted unless a rule runs them."""
        self._program, self._calls = program, calls

    @cached_property
    def reentered(self) -> frozenset[int]:
        """The locals of the routines and hooks that may run inside themselves."""
        found, program = set[int](), self._program
        for kind, rules in (typed.Routine, program.routines), (typed.Hook, program.hooks):
            for number, rule in enumerate(rules if self.routines else ()):
                if (kind, number) in reachable(self._calls.get((kind, number), ()), self._calls):
                    found |= {n.local.number for n in typed.walk(rule) if isinstance(n, typed.Read)}
        return frozenset(found)


def calls_of(program: typed.Program) -> dict[Rule, set[Rule]]:
    """What each rule calls. A column or a value also calls what its `set` and `change` do."""
    calls = {name: set(called(rule, program)) for name, rule in rules_by_name(program).items()}
    for rule in program.modifiers:
        calls.setdefault(altered_by(rule), set()).update(called(rule, program))
    return calls


def altered_by(rule: typed.Modifier) -> Rule:
    if rule.column is None:
        return typed.Function, rule.function or 0
    return typed.Column, rule.column


def called(rule: typed.Node, program: typed.Program) -> Iterator[Rule]:
    for node in typed.walk(rule):
        match node:
            case typed.Move() | typed.Deal():
                yield typed.Routine, typed.MOVE
            case typed.ReadColumn(printed=False):
                yield typed.Column, node.column
            case typed.Operation(op=typed.Op.SCORE):
                yield SCORE
            case typed.Hook() | typed.Modifier() | typed.Ignore() | typed.Bearers():
                ignores = enumerate(program.ignores)
                yield from ((typed.Ignore, n) for n, each in ignores if node.trait in each.traits)
            case typed.Working():
                for number, each in enumerate(program.ignores):
                    if set(node.traits).intersection(each.traits):
                        yield typed.Ignore, number
            case typed.Allowed() | typed.CanTake():
                yield type(node), node.routine
            case _:
                yield from named_by(node, program)


def _deeper_than(limit: int, calls: Mapping[Rule, Set[Rule]]) -> set[Rule]:
    """The rules from which calls lead into a circle, or down a chain longer than the limit."""
    order, deep = TopologicalSorter(calls), set(calls)
    with suppress(CycleError):  # It still gives all that lead to no circle.
        order.prepare()
    for _ in range(limit):
        ready = order.get_ready()
        order.done(*ready)
        deep.difference_update(ready)
    return deep
