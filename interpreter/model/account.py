"""What a build made to explain itself writes down as it plays, and who may read each entry."""

from enum import Enum
from typing import NamedTuple

from dsl.text.span import Span
from interpreter.model.messages import Message, Part
from interpreter.model.state import State
from interpreter.model.trace import Fired, Reason


class Purpose(Enum):
    RULE = "rule"
    CONDITION = "condition"
    VALUE = "value"
    CHANGE = "change"
    SCORE = "score"


class Reading(NamedTuple):
    """An expression, and what it gave."""

    span: Span
    value: Part


class Entry(NamedTuple):
    """`readers` is a mask. The `terms` and `reasons` of a Reading tell how it came out."""

    purpose: Purpose
    span: Span
    what: Fired | Reading | Message
    readers: int
    terms: tuple[Reading, ...] = ()
    reasons: tuple[Reason, ...] = ()


class Account:
    """Follows one traced state. Copies of that state, such as its branches, write here too.

    Once a rule acts on something that a reader does not know, even the lines that run next could
    give it away. So that reader is told nothing more until the hook or phase is over.
    """

    def __init__(self, state: State) -> None:
        self.state = state
        self.entries: list[Entry] = []
        self.reading = -1
        """While an expression is being read: who knows of the traits that have altered it."""
        self._doubts: list[tuple[object, int]] = []
        """Each run that is confined, with the readers who may still follow it."""

    def write(self, entry: Entry, on: State) -> None:
        readers = entry.readers if on is self.state else 0
        running = self._running()
        self._doubts = [(run, mask) for run, mask in self._doubts if any(run is n for n in running)]
        for _, knowing in self._doubts:
            readers &= knowing
        self.entries.append(entry._replace(readers=readers))

    def confine(self, readers: int) -> None:
        """Only these readers may follow the rest of the innermost hook, or else phase."""
        innermost = self._running()[-1]
        if not any(run is innermost and mask == readers for run, mask in self._doubts):
            self._doubts.append((innermost, readers))

    def _running(self) -> tuple[object, ...]:
        """Each run of a phase or a hook makes a tuple of its own, which stands for that run."""
        assert self.state.trace is not None
        return self, *self.state.trace.phases.since(), *self.state.running
