"""The checks that need the whole typed form: missing players, unknown types and nesting depth."""

from collections.abc import Iterable

from dsl import limits, typed
from dsl.checker.context import CheckContext
from dsl.checker.graphs import reachable
from dsl.diagnostics.diagnostic import has_errors

_LOOPS = (typed.ForEach, typed.Loop, typed.Together, typed.Acting)
"""Acting as a player is no loop, but Python counts its `try` against the same limit."""


def needed_players(context: CheckContext) -> set[typed.Local]:
    """Each `me` that is read, at once or through a chain of calls."""
    callers: dict[typed.Local, list[typed.Local]] = {}
    for argument in context.me_arguments:
        if argument.caller is not None:
            callers.setdefault(argument.callee, []).append(argument.caller)
    return reachable(context.read_players, callers)


def report_missing_players(context: CheckContext) -> None:
    """Finds each call, made where nobody is acting, of something that needs its `me`."""
    needed = needed_players(context)
    for argument in context.me_arguments:
        if argument.caller is None and argument.callee in needed:
            context.report(argument, "nobody-acting.call", name=argument.name)


def report_untyped_names(context: CheckContext) -> None:
    """Reports a name whose type stayed unknown, unless another error explains it."""
    is_explained = context.diagnostics or has_errors(context.document.diagnostics)
    for name, key in () if is_explained else context.untyped_names:
        if not context.diagnostics:  # One in an example breaks only that, so there may be more.
            context.report(name, key, name=name.text)


def report_depth(context: CheckContext, roots: Iterable[typed.Node]) -> None:
    """Reports the first place in each root that is nested too deeply to compile."""
    for root in roots:
        waiting = [(root, 0, 0, 0)]
        while waiting:
            node, loops, blocks, depth = waiting.pop()
            if isinstance(node, typed.Expression):
                depth += 1
            elif isinstance(node, typed.Statement):
                blocks += 1
                loops += isinstance(node, _LOOPS)
            if what := _too_deep(loops, blocks, depth):
                context.report(node, f"too-deep.{what}")
                break
            waiting += [(child, loops, blocks, depth) for child in typed.children(node)]


def _too_deep(loops: int, blocks: int, depth: int) -> str | None:
    if loops > limits.MAX_LOOP_DEPTH:
        return "loops"
    if blocks > limits.MAX_BLOCK_DEPTH:
        return "blocks"
    return "expression" if depth > limits.MAX_EXPRESSION_DEPTH else None
