"""Values: a `value` declaration in; the type that it gives, and its typed Function, out."""

from collections.abc import Iterator
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from dsl import syntax, typed
from dsl.checker import symbols
from dsl.checker.context import CheckContext, Placed
from dsl.checker.declarations.result_types import result_type
from dsl.checker.dispatch import expression, infer, optional
from dsl.checker.expressions.conversions import common_type, convert
from dsl.checker.scope import Scope
from dsl.checker.types import is_unknown
from dsl.typed import TRUTH, Op


def value_type(value: symbols.Value, place: Placed, scope: Scope) -> typed.Type:
    def trial() -> list[typed.Expression]:
        inner = Scope(scope.book, me=value.me, muted=True).seeing(value.parameters)
        answers = []
        for line in value.node.body:
            if isinstance(line, syntax.Let):
                _let(line, inner)
            elif isinstance(line, syntax.Answer):
                answers.append(infer(line.value, inner))
        return answers

    return result_type(value.result, trial, value.node.name.text, place, scope)


def function(value: symbols.Value, book: CheckContext) -> typed.Function | None:
    """None while it is being checked, which means that checking it needs its own result."""
    return value.function.get(lambda: _function(value, book))


def report_circles(book: CheckContext, functions: list[typed.Function]) -> None:
    """Finds the values that can never be worked out, because each reading needs another."""
    needs = [set(_always_called(each.body)) for each in functions]
    values = list(book.values.values())
    reported: set[int] = set()
    settled = _without_circle(needs)
    for value in values:
        if value.index in settled or value.index in reported:
            continue
        reached: set[int] = set()
        waiting = list(needs[value.index])
        while waiting:
            if (other := waiting.pop()) not in reached:
                reached.add(other)
                waiting += needs[other]
        if value.index in reached:
            book.report(value.node.name, "circular", name=value.node.name.text)
            reported |= reached


def _without_circle(needs: list[set[int]]) -> set[int]:
    """The values that lead to no circle, which in a sound rulebook are all."""
    sorter, settled = TopologicalSorter(dict(enumerate(needs))), set[int]()
    with suppress(CycleError):  # It still gives all that no circle holds up.
        sorter.prepare()
    while ready := sorter.get_ready():
        settled.update(ready)
        sorter.done(*ready)
    return settled


def _let(line: syntax.Let, scope: Scope) -> typed.Let:
    value = infer(line.value, scope)
    value = convert(value, common_type([value], scope), scope)
    local = scope.names[line.name.text] = scope.book.local(line.name.text, value.type)
    return typed.Let(local, value, **scope.at(line))


def _function(value: symbols.Value, book: CheckContext) -> typed.Function:
    node = value.node
    scope = Scope(book, me=value.me).seeing(value.parameters)
    result = value_type(value, node.name, scope)
    if is_unknown(result):
        book.doubts.append((node.name, "circular"))
    body: list[typed.Statement] = []
    for line in node.body:
        if body and isinstance(body[-1], typed.Return) and not book.is_broken(node):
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
    if not (body and isinstance(body[-1], typed.Return)) and not book.is_broken(node):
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
