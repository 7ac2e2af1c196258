"""Counts the depth of calls, so that every build meets the limit at the same call."""

import sys
from collections.abc import Callable
from typing import Any

from dsl.limits import MAX_CALL_DEPTH
from interpreter.kernel.faults import Cause, Fault
from interpreter.kernel.state import State
from interpreter.wasm.intrinsics import INTERPRETED

SHALLOW = 20
"""Down to this depth, Python's usual stack is enough."""
FRAMES_IN_A_CALL = 20
"""The most that Python is expected to need, with hooks or with queries inside one another."""


def go_deep(state: State) -> None:
    """Called past SHALLOW."""
    check_depth(state.depth)


def check_depth(depth: int) -> None:
    if depth > MAX_CALL_DEPTH:
        raise Fault(Cause.ENDLESS, (True,))
    if INTERPRETED:
        extend_stack()


def extend_stack() -> None:
    """Python's own limit must not come before ours, since it differs by build."""
    if sys.getrecursionlimit() < MAX_CALL_DEPTH * FRAMES_IN_A_CALL:
        sys.setrecursionlimit(MAX_CALL_DEPTH * FRAMES_IN_A_CALL)


def one_deeper(state: State, call: Callable[[], Any]) -> Any:
    """Counts a call that goes through the kernel, such as a `can` inside a `forbid`."""
    state.depth += 1
    try:
        if state.depth > SHALLOW:
            go_deep(state)
        return call()
    finally:
        state.depth -= 1
