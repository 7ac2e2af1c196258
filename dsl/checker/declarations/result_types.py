"""What a value, a phase or an event gives: its lines in, the type of its result out.

The lines get a trial reading, in which a call back to the same thing counts for nothing. So a
value may use itself, as long as some other line shows what it gives.
"""

from collections.abc import Callable

from dsl import typed
from dsl.checker.context import Placed
from dsl.checker.expressions.conversions import common_type
from dsl.checker.scope import Scope
from dsl.checker.symbols import Memo
from dsl.checker.types import is_unknown


def result_type(
    memo: Memo[typed.Type],
    trial: Callable[[], list[typed.Expression]],
    name: str,
    place: Placed,
    scope: Scope,
) -> typed.Type:
    """`trial` reads the lines in a muted scope, and gives all that they may return."""
    book = scope.book
    if memo.known is not None:
        return memo.known

    def work_out() -> typed.Type:
        known = [value for value in trial() if not is_unknown(value.type)]
        return common_type(known, scope) if known else typed.UNKNOWN

    outermost = book.undecided is None
    undecided = book.undecided = [] if book.undecided is None else book.undecided
    try:
        found = memo.get(work_out)
    finally:
        if outermost:
            for other in undecided:
                other.known = None
            book.undecided = None
    if found is typed.UNKNOWN and not outermost:
        undecided.append(memo)
    return found or scope.fault(place, "circular", name=name).type
