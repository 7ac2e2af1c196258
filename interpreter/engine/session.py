"""One game: played in the fast build, and traced only when somebody looks.

Each move adds a Moment. A moment works out its traced state on demand, by playing the moves since
the last one that has it, so logs, labels and knowledge cost nothing in a game that nobody reads.
"""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.engine.machine import Machine
from interpreter.engine.questions import Question
from interpreter.engine.tracing.secrets import untraced
from interpreter.engine.tracing.sight import trace_of
from interpreter.engine.tracing.trace import Played, with_new_trace
from interpreter.kernel.chance import GAME, derive
from interpreter.kernel.driver import open_asks
from interpreter.kernel.faults import Fault
from interpreter.kernel.state import Ask, State, Values, new_state

Move = tuple[int, int | None, int | None]
"""(branch, the option's index or None to take a step back, the clock's reading or None)."""

MAX_PAST = 120
"""After so many moves it is quicker to send a module the game than to have it played again."""


def empty_table(machine: Machine, seed: int, script: Sequence[int] = ()) -> State:
    """A traced state in which nothing has run."""
    state = new_state(machine.layout, derive(seed, GAME), tuple(script))
    return with_new_trace(state, machine.program.players)


def play_traced(machine: Machine, state: State, move: Move) -> None:
    """Makes a move in a traced state, and adds it to the history."""
    branch, index, clock = move
    question = Question(machine, state, branch, is_brief=True)
    key, label = None, None
    if index is not None:
        option = question.options(index + 1)[index]
        key, label = option.key, option.label
    trace = trace_of(state)
    trace.chances = tuple[tuple[int, int], ...]()
    _set_clock(state, clock)
    machine.traced.answer(state, branch, index)
    chances = tuple(outcome for _, outcome in trace.chances)
    trace.history = trace.history.plus(Played(question.seat, key, label, clock, chances))


def _set_clock(state: State, clock: int | None) -> None:
    if clock is not None:
        state.clock, state.timed = clock, True


class Moment:
    """A point in a game. It never changes, so a decision can be read after play has moved on."""

    __slots__ = ("_before", "_traced", "step")

    def __init__(self, before: Moment | None, step: Values, traced: State | None = None) -> None:
        """`step` is the move that led here, or for the first moment, (seed, script)."""
        self._before = before
        self.step = step
        self._traced = traced

    def traced(self, machine: Machine) -> State:
        """Shared with other copies of the game: clone it before any change."""
        if self._traced is not None:
            return self._traced
        moves, moment = [], self
        while moment._traced is None and moment._before is not None:
            moves.append(moment.step)
            moment = moment._before
        if moment._traced is None:
            opening = empty_table(machine, *moment.step)
            machine.traced.launch(opening, "game")
            trace = trace_of(opening)
            trace.opening = tuple(outcome for _, outcome in trace.chances)
            moment._traced = opening  # Only now, so that Ctrl-C leaves no half-made one.
        state = moment._traced.clone()
        for move in reversed(moves):
            play_traced(machine, state, move)
        self.keep(state)
        return state

    def keep(self, traced: State) -> None:
        """Takes its traced state, unless it has one."""
        if self._traced is None:
            self._traced, self._before = traced, None


class Session:
    """`state` is the fast build's, good for the result and for counting options.

    `past` is its seed and then each branch and answer, while a module could play it from those.
    """

    __slots__ = ("machine", "moment", "past", "state")

    def __init__(
        self, machine: Machine, state: State, moment: Moment, past: tuple[int, ...] = ()
    ) -> None:
        self.past = past
        self.machine = machine
        self.state = state
        self.moment = moment

    @classmethod
    def start(cls, machine: Machine, seed: int, script: Sequence[int] = ()) -> Session:
        state = new_state(machine.layout, begun := derive(seed, GAME), tuple(script))
        machine.fast.launch(state, "game")
        return cls(machine, state, Moment(None, (seed, tuple(script))), () if script else (begun,))

    @classmethod
    def resume(cls, machine: Machine, traced: State) -> Session:
        """Goes on from a traced state, which must not be changed afterwards."""
        return cls(machine, untraced(traced), Moment(None, (), traced))

    @classmethod
    def of_sample(cls, machine: Machine, sample: State) -> Session:
        """As `resume`, but quicker, since a sample has no Secret to unwrap."""
        state = sample.clone()
        state.trace = None
        return cls(machine, state, Moment(None, (), sample))

    def asks(self) -> list[tuple[int, Ask]]:
        return open_asks(self.state)

    def traced(self) -> State:
        return self.moment.traced(self.machine)

    def clone(self) -> Session:
        return Session(self.machine, self.state.clone(), self.moment, self.past)

    def answer(self, branch: int, index: int | None, clock: int | None = None) -> None:
        """A fault leaves the game at this decision."""
        if clock is not None:
            _set_clock(self.state, clock)
        try:
            self.machine.fast.answer(self.state, branch, index)
        except Fault:
            self.state = untraced(self.traced())
            raise
        self.moment = Moment(self.moment, (branch, index, clock))
        if past := self.past:
            is_plain = index is not None and clock is None and len(past) < 2 * MAX_PAST
            self.past = (*past, branch, index) if is_plain else ()  # type: ignore[arg-type]
