"""Copies of a game on which a step is tried, to see what it reads and what it gives."""

from collections.abc import Hashable
from typing import Any, NamedTuple

import attrs

from interpreter.engine.tracing.messages import CardSeen
from interpreter.engine.tracing.references import found_in_secret
from interpreter.engine.tracing.secrets import Secret, Slot, Step
from interpreter.engine.tracing.sight import trace_of
from interpreter.kernel.state import State, Values

UNRECORDED = 2
"""A `Trace.step_depth` at which no step is recorded."""


class Trial(NamedTuple):
    """A step, tried on a copy of the game. Unless it is secret, `step` is None."""

    values: Values
    after: State
    written: list[Slot]
    step: Step | None
    readers: int

    def output(self, value: Any, key: Hashable, copies: bool = False) -> Any:
        if self.step is None:
            return value
        if copies and self.step.inputs == (value,):
            return self.step.inputs[0]
        if self.step.gives_cards and not copies:
            value = found_in_secret(value)
        return Secret(value, self.step, key, self.readers)


def told(state: State, start: int, seat: int) -> Values:
    """The seat's lines of the log from that one on, as the seat reads them."""
    lines = trace_of(state).log.since(start)
    return tuple(_as_read(line.message, seat) for line in lines if line.audience >> seat & 1)


def _as_read(part: Any, seat: int) -> Any:
    if isinstance(part, CardSeen):
        return part.face if part.readers >> seat & 1 else None
    if attrs.has(type(part)):
        part = attrs.astuple(part, recurse=False)
    return tuple(_as_read(each, seat) for each in part) if isinstance(part, tuple) else part


def trial_copy(state: State) -> State:
    """A copy on which to run a step, in which no other step is recorded."""
    copy = state.clone()
    trace = trace_of(copy)
    trace.step_depth, trace.explanation_log, trace.reasons = UNRECORDED, None, None
    copy.effects = []
    return copy


def snapshot(state: State) -> State:
    before = state.clone()
    before.frame, before.ask, before.value, before.effects = None, None, None, []
    trace_of(before).known = {}
    return before
