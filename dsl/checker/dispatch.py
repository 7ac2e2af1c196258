"""The checker's entry points for expressions (`infer`) and statements (`lower`, `block`).

Each module registers the nodes of its own subject with `infer_node` or `lower`.
"""

from collections import deque
from collections.abc import Iterable
from functools import partial, singledispatch

from attrs import evolve

from dsl import syntax, typed
from dsl.checker.context import ExpressionInfo, TooLargeError
from dsl.checker.conversions import as_list, convert
from dsl.checker.scope import CheckScope
from dsl.limits import MAX_NAMES


@singledispatch
def infer_node(
    node: syntax.Expression, scope: CheckScope, hint: typed.Type | None = None
) -> typed.Expression:
    raise TypeError(f"no checker for {type(node).__name__}")


def infer(
    node: syntax.Expression, scope: CheckScope, hint: typed.Type | None = None
) -> typed.Expression:
    """Types an expression, unconverted. `hint` only decides among a name's meanings."""
    result = infer_node.dispatch(type(node))(node, scope, hint)
    if (infos := scope.context.infos) is not None and not scope.muted:
        trial = evolve(scope, names=dict(scope.names), muted=True)
        here = partial(infer, scope=trial, hint=hint)
        info = ExpressionInfo(node, result, hint, scope.context, trial.names, scope.seats, here)
        infos.append(info)
    return result


@singledispatch
def lower(node: syntax.Statement, scope: CheckScope) -> list[typed.Statement]:
    """The typed statements for one line. It may add names to `scope`."""
    raise TypeError(f"no checker for {type(node).__name__}")


def expression(node: syntax.Expression, scope: CheckScope, wanted: typed.Type) -> typed.Expression:
    return convert(infer(node, scope, wanted), wanted, scope)


def optional(
    node: syntax.Expression | None, scope: CheckScope, wanted: typed.Type
) -> typed.Expression | None:
    return None if node is None else expression(node, scope, wanted)


def items(
    node: syntax.Expression, scope: CheckScope, hint: typed.Type | None = None
) -> typed.Expression:
    return as_list(infer(node, scope, hint), scope)


def block(statements: Iterable[syntax.Statement], scope: CheckScope) -> typed.Block:
    inner = evolve(scope, names=dict(scope.names), following=deque(statements), chance=True)
    lowered: list[typed.Statement] = []
    while inner.following:
        line = inner.following.popleft()
        lowered += lower(line, inner)
        if len(inner.names) > MAX_NAMES:
            raise TooLargeError(line.span, MAX_NAMES)
    return tuple(lowered)


@infer_node.register
def _broken_expression(
    node: syntax.Broken, scope: CheckScope, hint: typed.Type | None = None
) -> typed.Expression:
    return scope.unknown(node)


@lower.register
def _broken_statement(node: syntax.Broken, scope: CheckScope) -> list[typed.Statement]:
    return []
