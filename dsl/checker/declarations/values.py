"""Checks `value` declarations: infers their types, builds their functions and finds cycles."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from attrs import evolve

from dsl import syntax, typed
from dsl.checker import symbols
from dsl.checker.context import CheckContext, HasSpan
from dsl.checker.conversions import common_type, convert
from dsl.checker.dispatch import expression, infer, optional
from dsl.checker.graphs import reachable
from dsl.checker.scope import CheckScope
from dsl.checker.symbols import Memo
from dsl.checker.types import is_unknown
from dsl.typed import TRUTH, Op


def value_type(value: symbols.Value, place: HasSpan, scope: CheckScope) -> typed.Type:
    def trial() -> list[typed.Expression]:
        inner = evolve(_scope(value, scope.context), muted=True)
        answers = []
        for line in value.node.body:
            if isinstance(line, syntax.Let):
                _let(line, inner)
            elif isinstance(line, syntax.Answer):
                answers.append(infer(line.value, inner))
        return answers

    return result_type(value.result, trial, value.node.name.text, place, scope)


def function(value: symbols.Value, context: CheckContext) -> typed.Function | None:
    """The typed function of a value, or None if checking it needs its own result."""
    return value.function.get(lambda: _function(value, context))


def report_cycles(context: CheckContext, functions: list[typed.Function]) -> None:
    """Reports the values that can never be computed, because each always calls the next."""
    needs = {index: set(_always_called(each.body)) for index, each in enumerate(functions)}
    reported: set[int] = set()
    settled = _acyclic(needs)
    for value in context.values.values():
        if value.index in settled or value.index in reported:
            continue
        reached = reachable(needs[value.index], needs)
        if value.index in reached:
            context.report(value.node.name, "circular", name=value.node.name.text)
            reported |= reached


def _acyclic(needs: dict[int, set[int]]) -> set[int]:
    """The values that lead to no cycle, which in a sound rulebook are all."""
    sorter, settled = TopologicalSorter(needs), set[int]()
    with suppress(CycleError):  # It still gives all that no cycle holds up.
        sorter.prepare()
    while ready := sorter.get_ready():
        settled.update(ready)
        sorter.done(*ready)
    return settled


def _scope(value: symbols.Value, context: CheckContext) -> CheckScope:
    """A bare name in a value of one parameter is read of that parameter, as of an `it`."""
    items = value.parameters if len(value.parameters) == 1 else ()
    return CheckScope(context, me=value.me, items=items).seeing(value.parameters)


def _let(line: syntax.Let, scope: CheckScope) -> typed.Let:
    value = infer(line.value, scope)
    value = convert(value, common_type([value], scope), scope)
    local = scope.names[line.name.text] = scope.context.local(line.name.text, value.type)
    return typed.Let(local, value, **scope.at(line))


def _function(value: symbols.Value, context: CheckContext) -> typed.Function:
    node = value.node
    scope = _scope(value, context)
    result = value_type(value, node.name, scope)
    if is_unknown(result):
        context.untyped_names.append((node.name, "circular"))
    body: list[typed.Statement] = []
    for line in node.body:
        if body and isinstance(body[-1], typed.Return) and not context.is_broken(node):
            scope.fault(line, "unreachable-line", name=node.name.text)
            break
        if isinstance(line, syntax.Let):
            body.append(_let(line, scope))
        elif isinstance(line, syntax.Answer):
            answer = typed.Return(expression(line.value, scope, result), **scope.at(line))
            condition = optional(line.condition, scope, TRUTH)
            body.append(
                typed.If(condition, (answer,), (), **scope.at(line)) if condition else answer
            )
    if not (body and isinstance(body[-1], typed.Return)) and not context.is_broken(node):
        scope.fault(node.name, "missing-answer", name=node.name.text)
    parameters = (value.me, *value.parameters)
    return typed.Function(node.name.shown, parameters, tuple(body), result, **scope.at(node))


def _always_called(body: typed.Block) -> Iterator[int]:
    """The functions that a body calls before it could return, whatever its conditions say."""
    waiting: list[typed.Node] = []
    for statement in body:
        waiting.append(statement.condition if isinstance(statement, typed.If) else statement)
        if not isinstance(statement, typed.Let):
            break
    while waiting:
        node = waiting.pop()
        if isinstance(node, typed.CallValue):
            yield node.function
        if isinstance(node, typed.Operation) and node.op in (Op.IF, Op.AND, Op.OR):
            waiting.append(node.operands[0])
        elif isinstance(node, typed.Query):
            waiting.append(node.items)
        else:
            waiting += typed.children(node)


def result_type(
    memo: Memo[typed.Type],
    trial: Callable[[], list[typed.Expression]],
    name: str,
    place: HasSpan,
    scope: CheckScope,
) -> typed.Type:
    """The common type of what `trial` gives: all that the lines may return, checked silently.

    A recursive call counts for nothing, so a value may use itself if another line shows its type.
    """
    context = scope.context
    if memo.known is not None:
        return memo.known

    def work_out() -> typed.Type:
        known = [value for value in trial() if not is_unknown(value.type)]
        return common_type(known, scope) if known else typed.UNKNOWN

    outermost = context.undecided is None
    undecided = context.undecided = [] if context.undecided is None else context.undecided
    try:
        found = memo.get(work_out)
    finally:
        if outermost:
            for other in undecided:
                other.known = None
            context.undecided = None
    if found is typed.UNKNOWN and not outermost:
        undecided.append(memo)
    return found or scope.fault(place, "circular", name=name).type
