"""The ways into the checker: an expression or a block of the syntax tree in, its typed form out.

Each module registers the nodes of its own subject with `infer` or `lower`.
"""

from collections import deque
from collections.abc import Iterable
from functools import singledispatch

from attrs import evolve

from dsl import syntax, typed
from dsl.checker.conversions import as_list, convert
from dsl.checker.scope import Scope


@singledispatch
def infer(
    node: syntax.Expression, scope: Scope, hint: typed.Type | None = None
) -> typed.Expression:
    """An expression as it stands. `hint` only settles a name that has several meanings."""
    raise NotImplementedError(type(node))


@singledispatch
def lower(node: syntax.Statement, scope: Scope) -> list[typed.Statement]:
    """The statements that spell out one line. It may add names to `scope`."""
    raise NotImplementedError(type(node))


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
        lowered += lower(inner.following.popleft(), inner)
    return tuple(lowered)


@infer.register
def _broken_expression(
    node: syntax.Broken, scope: Scope, hint: typed.Type | None = None
) -> typed.Expression:
    return scope.unknown(node)


@lower.register
def _broken_statement(node: syntax.Broken, scope: Scope) -> list[typed.Statement]:
    return []
