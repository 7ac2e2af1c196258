"""Checks that need the whole typed form: a Book and its rules in, faults added to the Book."""

from collections.abc import Iterable

from dsl import limits, typed
from dsl.checker.context import CheckContext
from dsl.diagnostics.diagnostic import has_errors

_LOOPS = (typed.ForEach, typed.Loop, typed.Together, typed.Acting)
"""Acting as a player is no loop, but Python counts its `try` against the same limit."""


def needed_players(book: CheckContext) -> set[typed.Local]:
    """Each `me` that is read, at once or through a chain of calls."""
    givers: dict[typed.Local, list[typed.Local]] = {}
    for handover in book.handovers:
        if handover.giver is not None:
            givers.setdefault(handover.taker, []).append(handover.giver)
    needed, waiting = set(book.read_players), list(book.read_players)
    while waiting:
        more = set(givers.get(waiting.pop(), ())) - needed
        needed |= more
        waiting += more
    return needed


def report_missing_players(book: CheckContext) -> None:
    """Finds each call, made where nobody is acting, of something that needs its `me`."""
    needed = needed_players(book)
    for handover in book.handovers:
        if handover.giver is None and handover.taker in needed:
            book.report(handover, "nobody-acting.call", name=handover.name)


def report_doubts(book: CheckContext) -> None:
    """An unknown type comes from a fault. Where none was found, it is the fault itself."""
    if book.doubts and not book.diagnostics and not has_errors(book.document.diagnostics):
        name, key = book.doubts[0]
        book.report(name, key, name=name.text)


def report_depth(book: CheckContext, roots: Iterable[typed.Node]) -> None:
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
                book.report(node, f"too-deep.{what}")
                break
            waiting += [(child, loops, blocks, depth) for child in typed.children(node)]


def _too_deep(loops: int, blocks: int, depth: int) -> str | None:
    if loops > limits.MAX_LOOP_DEPTH:
        return "loops"
    if blocks > limits.MAX_BLOCK_DEPTH:
        return "blocks"
    return "expression" if depth > limits.MAX_EXPRESSION_DEPTH else None
