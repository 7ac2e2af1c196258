"""Finds the calls that could pass the limit on their depth. No others need to be counted."""

from collections.abc import Iterator, Mapping, Set
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from dsl import typed
from dsl.limits import MAX_CALL_DEPTH
from interpreter.model.depth import SHALLOW

TEST_DEPTH = f"if s.depth > {SHALLOW}: go_deep(s)"

Rule = tuple[type, int]
"""The class of a routine, hook, value, column or other named rule, and its number."""


class Depths:
    def __init__(self, program: typed.Program) -> None:
        rules = (
            *(program.routines, program.hooks, program.functions, program.comparisons),
            *(program.patterns, program.rankings),
        )
        calls = {
            (type(rule), number): set(_called(rule, program))
            for of_a_kind in rules
            for number, rule in enumerate(of_a_kind)
        }
        for rule in program.modifiers:
            is_column = rule.column is not None
            altered = typed.Column if is_column else typed.Function
            number = (rule.column if is_column else rule.function) or 0
            calls.setdefault((altered, number), set()).update(_called(rule, program))
        for number, routine in enumerate(program.routines):
            asked = (*routine.picks, *routine.requirements)
            calls[typed.CanTake, number] = {rule for n in asked for rule in _called(n, program)}
            calls[typed.CanTake, number].add((typed.Allowed, number))
        for number, hook in enumerate(program.hooks):
            if hook.moment is typed.Moment.FORBID:
                calls.setdefault((typed.Allowed, hook.routine), set()).add((typed.Hook, number))
            calls[typed.Routine, hook.routine].add((typed.Hook, number))
            if hook.trait is not None and hook.routine != typed.USE:
                calls[typed.Hook, number].add((typed.Routine, typed.USE))
        deep = _too_deep(calls)
        self.values = frozenset(number for kind, number in deep if kind is typed.Function)
        """The values that are counted: those that use themselves, or lead to one that does."""
        self.columns = frozenset(number for kind, number in deep if kind is typed.Column)
        """Likewise for the columns that a `set` or `change` alters."""
        self.comparisons = frozenset(number for kind, number in deep if kind is typed.Comparison)
        self.tests = frozenset(rule for rule in deep if rule[0] in (typed.Allowed, typed.CanTake))
        """Each `can` that is counted, by its class and the number of its routine."""
        self.routines = any(kind is typed.Routine for kind, _ in deep)
        """Whether phases, actions and events are counted. If one is, all are."""


def _called(rule: typed.Node, program: typed.Program) -> Iterator[Rule]:
    for node in typed.walk(rule):
        match node:
            case typed.Call() | typed.ActionOffer():
                yield typed.Routine, node.routine
            case typed.Move() | typed.Deal():
                yield typed.Routine, typed.MOVE
            case typed.CallValue():
                yield typed.Function, node.function
            case typed.Unbeaten() | typed.Beats():
                yield typed.Comparison, node.comparison
            case typed.ReadColumn(printed=False):
                yield typed.Column, node.column
            case typed.Allowed() | typed.CanTake():
                yield type(node), node.routine
            case typed.BestHand():
                yield typed.Ranking, node.ranking
            case typed.Query():
                yield from ((typed.Pattern, number) for number in node.patterns)
            case typed.Operation(op=typed.Op.FORMS, operands=(_, typed.Constant(value=int(one)))):
                yield typed.Pattern, one
            case typed.Operation(op=typed.Op.FORMS):
                yield from ((typed.Pattern, number) for number in range(len(program.patterns)))


def _too_deep(calls: Mapping[Rule, Set[Rule]]) -> set[Rule]:
    """The rules from which calls lead into a circle, or down a chain longer than the limit."""
    order, deep = TopologicalSorter(calls), set(calls)
    with suppress(CycleError):  # It still gives all that lead to no circle.
        order.prepare()
    for _ in range(MAX_CALL_DEPTH):
        ready = order.get_ready()
        order.done(*ready)
        deep.difference_update(ready)
    return deep
