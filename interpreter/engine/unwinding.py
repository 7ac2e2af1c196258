"""Gives a fault its lines, as it leaves each generated function."""

from collections.abc import Mapping

from interpreter.compiler import Place
from interpreter.kernel.faults import MAX_SPANS, Cause, Fault
from interpreter.kernel.state import Values

MAX_COMPARED = 200
"""Calls, in looking for a value that is being worked out inside itself."""


def leaving(
    places: Mapping[int, Place], fault: Fault, at: int, arguments: Values | None = None
) -> Fault:
    """`at` is the number of the place that the function had reached.

    Values change nothing, so one that is called inside itself with the same `arguments` would
    never end. That, or too deep a chain of nothing but values, is a circle.
    """
    place = places[at]
    fault.add_spans(place.spans)
    if fault.cause is Cause.ENDLESS and len(fault.calls) < MAX_COMPARED:
        call = (place.function, arguments) if place.is_pure else None
        is_repeated = arguments is not None and call in fault.calls
        fault.calls += (call,) if arguments is not None or len(fault.calls) < MAX_SPANS else ()
        is_all_values = len(fault.calls) == MAX_SPANS and None not in fault.calls
        if is_repeated or (is_all_values and fault.is_too_deep()):
            fault.cause = Cause.CIRCULAR
    return fault
