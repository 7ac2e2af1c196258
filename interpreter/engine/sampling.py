"""A traced game and a seat in, a playable copy out, with all that the seat cannot know redrawn.

Every draw depends on places and on what the seat has observed, never on a card's id or on a hidden
face. So two games that the seat cannot tell apart give the same sample for the same seed.
"""

from contextlib import suppress

from dsl.limits import MOST_STEPS
from interpreter.compiler.flow import local_numbers
from interpreter.compiler.tables import APPLIES, Asking
from interpreter.engine.driver import own_state
from interpreter.engine.guessing import Guesser
from interpreter.engine.machine import Machine
from interpreter.engine.redealing import Redeal
from interpreter.model.chance import MASK, SAMPLE, derive, outputs
from interpreter.model.faults import PLAY_ERRORS
from interpreter.model.knowledge import Draw
from interpreter.model.sight import trace_of
from interpreter.model.state import OPTIONS, Ask, State, Values
from interpreter.model.trace import Chain

MOST_TRIES = 50
"""Hidden things are redrawn until each player could have been asked what they were asked."""


def sample(machine: Machine, state: State, seat: int, seed: int) -> State:
    numbers, unlikely = outputs(derive(seed, SAMPLE)), None

    def below(size: int) -> int:
        """As `Stream.below`, from numbers that are worked out in batches."""
        return next(numbers) * size >> 64 if size > 1 else 0

    for _ in range(MOST_TRIES):
        sampler = _Sampler(machine, state, seat, below)
        with suppress(*PLAY_ERRORS):
            drawn = sampler.draw()
            if sampler.plausible:
                return drawn
            unlikely = drawn
    try:
        return unlikely or _Sampler(machine, state, seat, below).draw()
    except PLAY_ERRORS as error:
        raise machine.traced.runtime.fault(error) from None


class _Sampler:
    """One try. It is `plausible` if the open questions could have come up in it."""

    def __init__(self, machine: Machine, true: State, seat: int, below: Draw) -> None:
        self._machine = machine
        self._runtime = machine.traced.runtime
        self._true = true
        self._seat = seat
        self._below = below
        self._deal = Redeal(machine, own_state(true, seat), seat, below)
        self._guesser = Guesser(machine, seat, self._deal.places, below)
        self.plausible = True

    def draw(self) -> State:
        state = self._redraw(self._true)
        if state.fork is not None:
            self._redraw_branches(state)
        elif state.ask is not None:
            state.ask = self._ask(self._true, state, state.ask)
        return state

    def _seed(self) -> int:
        return self._below(MASK + 1)

    def _redraw(self, true: State) -> State:
        state = true.clone()
        state.seed, state.drawn, state.script = self._seed(), 0, ()
        state.value, state.steps = None, MOST_STEPS
        self._deal.apply(true, state)
        self._forget(state)
        self._guesser.redraw_tracks(state)
        if self._machine.program.traits:
            self._runtime.bearers.rebuild(state)
        state.frame = self._guesser.frame(true, state, state.frame)
        return state

    def _forget(self, state: State) -> None:
        trace, eyes = trace_of(state), self._machine.eyes
        seen, own = trace.knowledge.seen, 1 << self._seat
        special = trace.face_down.union(*(showing.cards for showing in trace.showings))
        for zone, pile in enumerate(state.zones):
            if unseen := [card for card in pile if not seen[card] & own]:
                usual = eyes.zone_readers(state, zone)
                for card in unseen:
                    seen[card] = ~own & (
                        eyes.card_readers(state, card) if card in special else usual
                    )
        trace.knowledge = trace.knowledge.for_sample(self._seat, state.face)
        was_other = trace.inherited is not None and trace.inherited[0] != self._seat
        trace.inherited = (None if was_other else self._seat, trace.log.length)
        trace.fired, trace.history, trace.slips = Chain(), Chain(), Chain()
        trace.secrets, trace.missed, trace.chances, trace.opening = {}, {}, (), ()

    def _ask(self, true: State, state: State, ask: Ask) -> Ask:
        """Another seat's question starts again, with the options that it has in this sample.

        One that would have none keeps its true options, so that play can go on.
        """
        number, player, options, _, captured = ask
        if player == self._seat:
            self.plausible &= self._options(state, ask) == options
            return ask
        if numbers := self._machine.compiled.tables.sites[number].captured:
            captured = self._guesser.values(true, state, numbers, captured)
        state.intent = {}
        redrawn = self._options(state, (number, player, (), (), captured))
        self.plausible &= bool(redrawn)
        return (number, player, redrawn, (), captured) if redrawn else ask

    def _options(self, state: State, ask: Ask) -> Values:
        number, player, _, _, captured = ask
        site, runtime = self._machine.compiled.tables.sites[number], self._runtime
        if site.options is not None:
            return tuple(runtime.formulas[site.options](state, captured))
        if site.asking is Asking.FORMS:
            return runtime.picker.reopened(state, ask)[OPTIONS]
        if site.asking is Asking.MAY:
            applies = runtime.hooks.applies(state, *captured) == APPLIES
            return (True, False) if applies else (False,)
        return runtime.hooks.answers(state, player, captured) or (None,)

    def _redraw_branches(self, state: State) -> None:
        """The seat keeps its own branch. The others start again, and choose at random if done."""
        assert state.fork is not None
        function, players, captured, rehearses, draws = state.fork
        numbers = local_numbers(self._machine.compiled.parameters(function)[1:])
        captured = self._guesser.values(self._true, state, numbers, captured)
        state.fork = function, players, captured, rehearses, draws
        branches = list(state.branches)
        for number, branch in enumerate(branches):
            if branch.player == self._seat and branch.scratch is not None:
                scratch = self._redraw(branch.scratch)
                ask = branch.ask and self._ask(branch.scratch, scratch, branch.ask)
                branches[number] = branch._replace(
                    scratch=scratch, frame=scratch.frame, ask=ask, seed=self._seed(), drawn=0
                )
        state.branches = tuple(branches)
        # Finished branches go first: one that is waiting may now have nothing to ask, and the
        # `together` must not land while it still holds a true answer.
        others = [n for n, branch in enumerate(branches) if branch.player != self._seat]
        for number in sorted(others, key=lambda n: branches[n].ask is not None):
            waiting = branches[number].ask is not None
            self._machine.traced.redo_branch(
                state, number, self._seed(), None if waiting else self._below
            )
        self.plausible &= _waiting(state) == _waiting(self._true)


def _waiting(state: State) -> list[int]:
    return [branch.player for branch in state.branches if branch.ask is not None]
