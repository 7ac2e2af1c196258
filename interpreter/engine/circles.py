"""Tells a value that depends on itself from rules that only go on too long."""

from collections.abc import Sequence
from types import FrameType

_PURE = ("value", "column", "key", "score", "formula")
"""How the names begin of the generated functions through which every circle of values passes."""

MAX_COMPARED = 200


def goes_in_a_circle(frames: Sequence[FrameType]) -> bool:
    """Whether a value is being worked out inside itself, with the same arguments.

    Values change nothing, so that would never end. `frames` are those of generated code.
    """
    calls: list[object] = []
    for frame in frames:
        code = frame.f_code
        if code.co_name.startswith(_PURE) and len(calls) < MAX_COMPARED:
            arguments = map(frame.f_locals.get, code.co_varnames[1 : code.co_argcount])
            if (call := (code.co_name, *arguments)) in calls:
                return True
            calls.append(call)
    return False
