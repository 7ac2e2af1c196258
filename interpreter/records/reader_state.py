"""A copy of a game's state on which formulas are evaluated for one reader."""

from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from dsl.limits import MAX_STEPS
from dsl.typed import Sight
from interpreter.engine.listing import as_listed, unplaced_cards
from interpreter.engine.machine import Machine
from interpreter.engine.secrets import Watch
from interpreter.engine.tracing.sight import trace_of
from interpreter.kernel.driver import own_state
from interpreter.kernel.faults import Fault
from interpreter.kernel.state import GIVEN, Bearer, State
from interpreter.records.wording import MessageFormatter


class Evaluation(NamedTuple):
    """A formula's value or fault. It is `withheld` if it read what the reader does not know."""

    value: Any = None
    fault: Fault | None = None
    withheld: bool = False


class ReaderState:
    """The state without the traits of cards unknown to the reader, which would give them away."""

    def __init__(self, machine: Machine, state: State, formatter: MessageFormatter) -> None:
        self._machine = machine
        self._formatter = formatter
        self.own = own_state(state, formatter.reader)
        """The game itself, only to be read."""
        self.listed = as_listed(self.own, unplaced_cards(machine, state, formatter.reader))
        """Gives the order and the keys of cards, for this reader."""
        self._seen = trace_of(self.own).knowledge.seen
        self._copy: State | None = None
        self._watches: dict[bool, Watch] = {}

    @property
    def state(self) -> State:
        """The copy, made when first needed: most views evaluate nothing on it."""
        if self._copy is None:
            self._copy = copy = self.own.clone()
            copy.bearers = tuple([n and tuple(filter(self._is_known, n)) for n in copy.bearers])
        return self._copy

    def knows(self, card: int) -> bool:
        return self._formatter.is_among(self._seen[card])

    def knows_any(self, cards: list[int]) -> bool:
        return self._formatter.is_among(reduce(or_, map(self._seen.__getitem__, cards), 0))

    def sees(self, card: int) -> bool:
        """Whether a view shows the card's face: the reader knows it, and no pile hides it."""
        if not self._formatter.is_among(self._seen[card]):
            return False
        state, machine = self.own, self._machine
        if machine.program.zones[state.kinds[state.place[card]]].sight is Sight.HIDDEN:
            return self._formatter.is_among(machine.visibility.card_readers(state, card))
        return True

    def follows(self, card: int) -> bool:
        """Whether the reader can see what the card carries, as on a face-down card in the open."""
        in_sight = self._machine.visibility.zone_readers(self.own, self.own.place[card])
        return self.sees(card) or self._formatter.is_among(in_sight)

    def evaluate(self, function: str, *arguments: object, shows_quiet: bool = True) -> Evaluation:
        """Calls a generated function, and withholds its result if it read a secret.

        `shows_quiet` lets it read quiet tracks: the rulebook asked for what a view shows.
        """
        runtime, state = self._machine.traced.runtime, self.state
        state.steps = MAX_STEPS
        if shows_quiet not in self._watches:
            self._watches[shows_quiet] = runtime.secrets.watching(state, shows_quiet)
        with self._watches[shows_quiet] as readers:
            try:
                result = Evaluation(runtime.names[function](state, *arguments))
            except Fault as fault:
                result = Evaluation(fault=fault.with_traceback(None))
        return result if self._formatter.is_among(readers[0]) else Evaluation(withheld=True)

    def _is_known(self, bearer: Bearer) -> bool:
        if bearer.card is None:
            return True
        is_printed = bearer.key[0] != GIVEN
        return self.knows(bearer.card) or (not is_printed and self.follows(bearer.card))
