"""What only the traced build keeps: knowledge, the log, the rules that fired, the moves made."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from enum import Enum
from itertools import takewhile
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from dsl import typed
from dsl.limits import MAX_STEPS
from dsl.text.span import Span
from interpreter.engine.tracing.messages import LogLine, Message, Part, PhaseRun, Question
from interpreter.engine.tracing.references import Mix, Use
from interpreter.engine.tracing.secrets import Secret, Slot, Step
from interpreter.kernel.faults import Fault
from interpreter.kernel.knowing.knowledge import new_knowledge
from interpreter.kernel.state import State, Values

Item = TypeVar("Item")


class Chain(Generic[Item]):
    """A list that changes only at its end, and shares its past with its copies."""

    __slots__ = ("_last", "length")

    def __init__(self, last: Any = None, length: int = 0) -> None:
        self._last = last
        self.length = length

    def plus(self, item: Item) -> Chain[Item]:
        return Chain((item, self._last), self.length + 1)

    def without_last(self) -> Chain[Item]:
        return Chain(self._last[1], self.length - 1) if self.length else self

    def since(self, start: int = 0) -> list[Item]:
        items, link = [], self._last
        for _ in range(self.length - start):
            item, link = link
            items.append(item)
        return items[::-1]


class Played(NamedTuple):
    """A move: the key of a choice, or None for an undo; with the chance outcomes that followed."""

    seat: int
    key: str | None
    label: Part
    clock: int | None
    chances: tuple[int, ...]


class Fired(NamedTuple):
    """A Routine or Hook that ran, with its arguments and the card or player that bore it."""

    rule: typed.Routine | typed.Hook
    arguments: tuple[Part, ...]
    bearer: Part
    skipped: bool = False
    """For a hook that would have run, but was already running."""


class Reason(NamedTuple):
    """One step in how a value came out: the rule, what it was applied to, and what it gave."""

    rule: typed.Node
    name: str
    subjects: tuple[Part, ...]
    value: Part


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


class Tracker(Protocol):
    """Is told of each value read and each line written, to link the two."""

    def note(self, entry: Entry) -> None: ...

    def line_written(self, number: int, running: Values) -> None: ...


class ExplanationLog:
    """What a build that explains itself writes down as it plays, and who may read each entry.

    It follows one traced state. Copies of that state, such as its branches, write here too.

    Once a rule acts on something that a reader does not know, even the lines that run next could
    give it away. So that reader is told nothing more until the hook or phase is over.
    """

    def __init__(self, state: State, tracker: Tracker | None = None) -> None:
        self.state = state
        self.tracker = tracker
        self.entries: list[Entry] = []
        self.reading = -1
        """While an expression is being read: who knows of the traits that have altered it."""
        self._confined: list[tuple[object, int]] = []
        """Each run that is confined, with the readers who may still follow it."""

    def write(self, entry: Entry, on: State) -> None:
        readers = entry.readers if on is self.state else 0
        running = self._running()
        self._confined = [
            (run, mask) for run, mask in self._confined if any(run is n for n in running)
        ]
        for _, knowing in self._confined:
            readers &= knowing
        self.entries.append(entry._replace(readers=readers))
        if self.tracker is not None and on is self.state and isinstance(entry.what, Reading):
            self.tracker.note(self.entries[-1])

    def confine(self, readers: int) -> None:
        """Only these readers may follow the rest of the innermost hook, or else phase."""
        innermost = self._running()[-1]
        if not any(run is innermost and mask == readers for run, mask in self._confined):
            self._confined.append((innermost, readers))

    def _running(self) -> tuple[object, ...]:
        """Each run of a phase or a hook makes a tuple of its own, which stands for that run."""
        assert isinstance(self.state.trace, Trace)
        return self, *self.state.trace.phases.since(), *self.state.running


class Trace:
    """Readers are the seats, then one spectator. Only `knowledge` is changed in place."""

    def __init__(self, seats: int) -> None:
        self.everyone = (1 << seats + 1) - 1
        self.knowledge = new_knowledge(seats)
        self.revealed_tracks: frozenset[tuple[int, int | None]] = frozenset()
        self.made: tuple[Secret | Values, ...] = ()
        """The faces of each `create` made in secret, or those that it might have made.

        In clues, `~n` stands for a card of the nth.
        """
        self.making_for = self.everyone
        """The readers who know what the next `create` makes."""
        self.alternatives: Mapping[int, tuple[Values, int]] = {}
        """For each secret branch that is running: the faces that it or another could create, and
        the readers who know which branch it is."""
        self.outlines: Mapping[Hashable, Values] = {}
        """By where they end, the secret regions that are running, each with its outline."""
        self.checkpoints: Mapping[int | None, Any] = {}
        """By its key, the latest `branches.Checkpoint` of each place that has one."""
        self.pauses = 0
        self.mixes: Chain[Mix | Use] = Chain()

        self.secret_tracks: Mapping[Slot, Secret] = {}
        self.known: Mapping[tuple[Step, Hashable], tuple[Secret, int]] = {}
        """By its origin, each secret that has gained readers, with all who now know it."""
        self.known_when_pruned = 0
        self.listeners = self.everyone
        """Those who can learn a secret here: in a branch, only its player."""
        self.shuffles: Chain[tuple[int, ...]] = Chain()
        self.step_depth = 0
        self.step_outputs: tuple[Values, Mapping[Slot, Any], int | None] = (), {}, None
        """The variables and tracks that the outermost running step sets, and its end marker."""

        self.log: Chain[LogLine] = Chain()
        self.unsaid: tuple[int, Question] | None = None
        """Who has just picked cards with no line of its own, and what they were asked."""
        self.closed = 0
        """How many of the first lines cannot be read until the game ends."""
        self.inherited: tuple[int | None, int] | None = None
        """In a sample: its seat, and how many of the first lines came from the true game."""
        self.ending: Message | None = None
        self.phases: Chain[PhaseRun] = Chain()
        """The running phases, outermost first: each routine and its `me`."""
        self.phases_shown: int | None = None
        """How many come before one that a secret may have begun since the last decision."""

        self.fired: Chain[Fired] = Chain()
        self.text_faults: Chain[Fault] = Chain()
        """Faults in texts and displays. The fast build never reads those, so play goes on."""
        self.steps: int = MAX_STEPS
        """What is left of the budget that those share until the next decision."""
        self.reasons: list[Reason] | None = None
        self.explanation_log: ExplanationLog | None = None

        self.chances: tuple[tuple[int, int], ...] = ()
        """The (size, outcome) of each draw since the last move."""
        self.opening: tuple[int, ...] = ()
        """The outcomes drawn before the first move."""
        self.history: Chain[Played] = Chain()

    def clone(self) -> Trace:
        twin = Trace.__new__(Trace)
        twin.__dict__ = self.__dict__.copy()
        twin.knowledge = self.knowledge.clone()
        return twin

    def write(
        self, message: Message, audience: int | None = None, questions: tuple[Question, ...] = ()
    ) -> None:
        readers = self.everyone if audience is None else audience
        number, explaining = self.log.length, self.explanation_log
        line = LogLine(message, readers, number, self._open_phases(), self.closed, questions)
        self.log = self.log.plus(line)
        if explaining and explaining.tracker and explaining.state.trace is self:
            explaining.tracker.line_written(number, explaining.state.running)

    def _open_phases(self) -> tuple[PhaseRun, ...]:
        """The running phases, as far as the first that a secret began or gave its player."""
        depths = [region.phases for regions in self.outlines.values() for region in regions]
        depths += [] if self.phases_shown is None else [self.phases_shown]
        runs = self.phases.since()[: min(depths, default=None)]
        return tuple(takewhile(lambda run: not isinstance(run[1], Secret), runs))

    def readable(self, reader: int | None, start: int) -> list[tuple[LogLine, int | None]]:
        """A reader's lines from `start` on, closed or not, each with its viewer. None sees all.

        A sample's past was another game, so it shows no more of it than its own seat saw.
        """
        spectator = self.everyone.bit_length() - 1
        seat, inherited = self.inherited or (None, 0)
        past_viewer = seat if seat is not None and reader in (seat, None) else spectator
        lines = self.log.since(start)
        paired = ((line, past_viewer if line.number < inherited else reader) for line in lines)
        return [
            (line, viewer)
            for line, viewer in paired
            if viewer is None or line.audience >> viewer & 1
        ]


def with_new_trace(state: State, seats: int) -> State:
    state.trace = trace = Trace(seats)
    state.knowledge = trace.knowledge
    return state
