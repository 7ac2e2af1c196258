"""Counts the depth of calls, so that every build meets the limit at the same call."""

import sys
from collections.abc import Callable

from dsl.limits import MAX_CALL_DEPTH
from interpreter.model.state import State

SHALLOW = 20
"""Down to this depth, Python's usual stack is enough."""

FRAMES_IN_A_CALL = 20
"""The most that Python is expected to need, with hooks or with queries inside one another."""


def go_deep(state: State) -> None:
    """Called past SHALLOW. Python's own limit must not come first, since it differs by build."""
    if state.depth > MAX_CALL_DEPTH:
        raise RecursionError
    if sys.getrecursionlimit() < (needed := MAX_CALL_DEPTH * FRAMES_IN_A_CALL):
        sys.setrecursionlimit(needed)


def one_deeper(state: State, call: Callable[..., object], *arguments: object) -> object:
    """Counts a call that goes through the engine, such as a `can` inside a `forbid`."""
    state.depth += 1
    try:
        if state.depth > SHALLOW:
            go_deep(state)
        return call(state, *arguments)
    finally:
        state.depth -= 1
