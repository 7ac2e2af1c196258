"""The ways into the checker: an expression or a block of the syntax tree in, its typed form out.

Each module registers the nodes of its own subject with `infer` or `lower`.
"""

from collections import deque
from collections.abc import Iterable
from functools import singledispatch

from attrs import evolve

from dsl import syntax, typed
from dsl.checker.context import TooLargeError
from dsl.checker.expression_info import Reading
from dsl.checker.expressions.conversions import as_list, convert
from dsl.checker.scope import Scope
from dsl.limits import MAX_NAMES


@singledispatch
def _infer(
    node: syntax.Expression, scope: Scope, hint: typed.Type | None = None
) -> typed.Expression:
    raise TypeError(f"no checker for {type(node).__name__}")


class _Inference:
    """Dispatches on the sort of node, and keeps a Reading if the Book asks for them."""

    def __init__(self) -> None:
        self.register = _infer.register
        self.registry = _infer.registry

    def __call__(
        self, node: syntax.Expression, scope: Scope, hint: typed.Type | None = None
    ) -> typed.Expression:
        """An expression as it stands. `hint` only settles a name that has several meanings."""
        result = _infer.dispatch(type(node))(node, scope, hint)
        readings = scope.book.readings
        if readings is not None and not scope.muted:
            trial = evolve(scope, names=dict(scope.names), muted=True)
            readings.append(Reading(node, result, hint, trial))
        return result


infer = _Inference()


@singledispatch
def lower(node: syntax.Statement, scope: Scope) -> list[typed.Statement]:
    """The statements that spell out one line. It may add names to `scope`."""
    raise TypeError(f"no checker for {type(node).__name__}")


def expression(node: syntax.Expression, scope: Scope, wanted: typed.Type) -> typed.Expression:
    return convert(infer(node, scope, wanted), wanted, scope)


def optional(
    node: syntax.Expression | None, scope: Scope, wanted: typed.Type
) -> typed.Expression | None:
    return None if node is None else expression(node, scope, wanted)


def items(
    node: syntax.Expression, scope: Scope, hint: typed.Type | None = None
) -> typed.Expression:
    return as_list(infer(node, scope, hint), scope)


def block(statements: Iterable[syntax.Statement], scope: Scope) -> typed.Block:
    inner = evolve(scope, names=dict(scope.names), following=deque(statements), chance=True)
    lowered: list[typed.Statement] = []
    while inner.following:
        line = inner.following.popleft()
        lowered += lower(line, inner)
        if len(inner.names) > MAX_NAMES:
            raise TooLargeError(line.span, MAX_NAMES)
    return tuple(lowered)


@infer.register
def _broken_expression(
    node: syntax.Broken, scope: Scope, hint: typed.Type | None = None
) -> typed.Expression:
    return scope.unknown(node)


@lower.register
def _broken_statement(node: syntax.Broken, scope: Scope) -> list[typed.Statement]:
    return []
