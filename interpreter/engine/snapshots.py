"""Traces a move, and keeps the state as it was when each line of the log was written."""

from collections import Counter
from typing import NamedTuple

from dsl.typed import Holder
from interpreter.engine.machine import Machine
from interpreter.engine.session import Moment, play_traced
from interpreter.engine.tracing.messages import LogLine, Message, Phrase, Question
from interpreter.engine.tracing.sight import trace_of
from interpreter.engine.tracing.trace import Trace
from interpreter.kernel.layout import Layout
from interpreter.kernel.state import State

MAX_LINES = 150
MAX_CARDS_COPIED = 20_000
"""With very many cards, fewer lines get a snapshot."""


class Snapshot(NamedTuple):
    """`readers` is a mask of those who read the line and have not yet had their share of lines."""

    line: LogLine
    readers: int
    state: State


def snapshots(machine: Machine, before: State, after: Moment) -> list[Snapshot]:
    """Of the move that led to `after`, which then need not trace that move itself."""
    state = before.clone()
    plain, trace = state.trace, _RecordingTrace(state)
    state.trace = trace
    play_traced(machine, state, after.step)
    state.trace = plain
    after.keep(state)
    later = [*(each.state for each in trace.snapshots[1:]), state]
    for snapshot, following in zip(trace.snapshots, later, strict=False):
        if snapshot.line.message.template is Phrase.TRACK_CHANGED:
            _complete_change(machine.layout, snapshot, following)
    return trace.snapshots


def _complete_change(layout: Layout, snapshot: Snapshot, following: State) -> None:
    """A track's line is written just before it changes, so it takes its value from the next."""
    state, name = snapshot.state, snapshot.line.message.arguments[1]
    for number, track in enumerate(layout.program.tracks):
        if track.name == name and not track.quiet:
            is_of_card = track.holder is Holder.CARD
            for holder in range(len(state.face)) if is_of_card else layout.holders_of(track.holder):
                values, index = state.slot(layout, track.holder, layout.track_base[number], holder)
                values[index] = following.track(layout, number, holder)


class _RecordingTrace(Trace):
    """Takes over from a state's trace. Its copies, such as a branch's, are plain traces.

    Each reader has a limit of their own, or where their snapshots stop would tell of secret lines.
    """

    __slots__ = ("_counts", "_most", "_state", "snapshots")  # So that no copy gets them.

    def __init__(self, state: State) -> None:
        self.__dict__ = trace_of(state).__dict__
        self.snapshots: list[Snapshot] = []
        self._state = state
        self._most = min(MAX_LINES, MAX_CARDS_COPIED // max(len(state.face), 1))
        self._counts = Counter[int]()

    def write(
        self, message: Message, audience: int | None = None, questions: tuple[Question, ...] = ()
    ) -> None:
        super().write(message, audience, questions)
        [line] = self.log.since(self.log.length - 1)
        bits = (1 << reader for reader in range(self.everyone.bit_length()))
        readers = [bit for bit in bits if line.audience & bit and self._counts[bit] < self._most]
        self._counts.update(readers)
        if readers:
            copy = self._state.clone()
            copy.branches = ()
            self.snapshots.append(Snapshot(line, sum(readers), copy))
