"""Infers the result type of a value, a phase or an event.

Its lines get a trial check, in which a recursive call counts for nothing. So a value may use
itself, as long as some other line shows what it gives.
"""

from collections.abc import Callable

from dsl import typed
from dsl.checker.context import HasSpan
from dsl.checker.conversions import common_type
from dsl.checker.scope import CheckScope
from dsl.checker.symbols import Memo
from dsl.checker.types import is_unknown


def result_type(
    memo: Memo[typed.Type],
    trial: Callable[[], list[typed.Expression]],
    name: str,
    place: HasSpan,
    scope: CheckScope,
) -> typed.Type:
    """The common type of what `trial` gives: all that the lines may return, checked silently."""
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
