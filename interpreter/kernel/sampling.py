"""Draws a playable copy of a game, with the cards that one seat does not see dealt afresh."""

from collections.abc import Sequence
from typing import Final

from dsl.limits import MAX_STEPS
from interpreter.kernel.bearers import Bearers
from interpreter.kernel.chance import Stream
from interpreter.kernel.dealing import Deal, Dealer, Unseen, deal_load, new_deal
from interpreter.kernel.decks import Decks
from interpreter.kernel.driver import Driver, own_state
from interpreter.kernel.faults import Fault
from interpreter.kernel.hooks import Hooks
from interpreter.kernel.layout import Layout
from interpreter.kernel.lists import with_item
from interpreter.kernel.picker import Picker
from interpreter.kernel.plans import APPLIES, Asking, Tables
from interpreter.kernel.state import OPTIONS, Ask, Branch, Formula, State, Values

MAX_TRIES: Final = 50
"""Hidden things are redrawn until each player could have been asked what they were asked."""


class Sampler:
    """A method that gives a truth says whether what it drew could have come up in play."""

    def __init__(
        self,
        layout: Layout,
        tables: Tables,
        formulas: Sequence[Formula],
        parts: tuple[Bearers, Hooks, Picker, Driver],
    ) -> None:
        self.dealer, self._formulas = Dealer(layout), formulas
        self.decks = Decks(layout)
        self._bearers, self._hooks, self._picker, self._driver = parts
        self._has_traits = bool(layout.program.traits)
        self._has_forks = bool(tables.branches)
        self._sites = [(site.asking, site.options) for site in tables.sites]

    def sample(self, true: State, seat: int, unseen: Unseen, stream: Stream) -> State:
        """For a game in which the seat knows every value, so that only cards need to be drawn."""
        for _ in range(MAX_TRIES):
            try:
                state, is_plausible = self._draw(true, seat, unseen, stream)
                if is_plausible:
                    return state
            except Fault:
                pass
        return self._draw(true, seat, unseen, stream)[0]

    def _draw(self, true: State, seat: int, unseen: Unseen, stream: Stream) -> tuple[State, bool]:
        def randrange(size: int) -> int:
            return stream.randrange(size)

        deal = new_deal(unseen, own_state(true, seat).face, randrange)
        for load in unseen.loads:
            deal_load(unseen, deal, load, randrange)
        state = self._dealt(true, seat, unseen, deal, stream)
        if not self._has_forks or state.fork is None:
            return state, true.ask is None or self.ask_again(state, seat, true.ask)
        state.branches, is_plausible = true.branches, True
        for number, own in enumerate(true.branches):
            if own.player == seat and own.scratch is not None:
                on = self._dealt(own.scratch, seat, unseen, deal, stream)
                is_plausible = own.ask is None or self.ask_again(on, seat, own.ask)
                branch = Branch(seat, on, on.frame, on.ask, own.effects, stream.bits(), 0)
                state.branches = with_item(state.branches, number, branch)
        return state, self.redo_rivals(state, seat, stream) and is_plausible

    def _dealt(self, true: State, seat: int, unseen: Unseen, deal: Deal, stream: Stream) -> State:
        state = reseeded(true, stream)
        self.dealer.apply(unseen, deal, state)
        self.decks.forget_decks(state, seat, stream)
        self.find_bearers(state)
        return state

    def find_bearers(self, state: State) -> None:
        if self._has_traits:
            self._bearers.rebuild(state)

    def ask_again(self, state: State, seat: int, ask: Ask) -> bool:
        """Another seat's question starts again, with the options that it has in this sample.

        One that would have none keeps its true options, so that play can go on.
        """
        site, player, options, _, captured = state.ask = ask
        if player == seat:
            return self._options(state, ask) == options
        state.intent = ()
        redrawn = self._options(state, (site, player, (), (), captured))
        if redrawn:
            state.ask = site, player, redrawn, (), captured
        return len(redrawn) > 0

    def _options(self, state: State, ask: Ask) -> Values:
        site, player, _, _, captured = ask
        asking, formula = self._sites[site]
        if formula is not None:
            return tuple(self._formulas[formula](state, captured))
        if asking is Asking.FORMS:
            return self._picker.reopened(state, ask)[OPTIONS]
        if asking is Asking.MAY:
            applies = self._hooks.applies(state, captured[0], captured[1]) == APPLIES
            return (True, False) if applies else (False,)
        return self._hooks.answers(state, player, captured) or (None,)

    def redo_rivals(self, state: State, seat: int, stream: Stream) -> bool:
        """The others' branches start again, and choose at random if they were done."""
        true = state.branches
        # Finished branches go first: one that is waiting may now have nothing to ask, and the
        # `together` must not land while it still holds a true answer.
        for number, branch in enumerate(true):
            if branch.player != seat and branch.ask is None:
                self._driver.redo_branch(
                    state, number, stream.bits(), lambda n: stream.randrange(n)
                )
        for number, branch in enumerate(true):
            if branch.player != seat and branch.ask is not None:
                self._driver.redo_branch(state, number, stream.bits(), None)
        return _waiting(state.branches) == _waiting(true)


def reseeded(true: State, stream: Stream) -> State:
    """A copy with chance of its own, and with no open question yet."""
    state = true.clone()
    state.seed, state.drawn, state.script = stream.bits(), 0, ()
    state.value, state.steps = None, MAX_STEPS
    state.ask, state.branches = None, ()
    return state


def _waiting(branches: Sequence[Branch]) -> list[int]:
    return [branch.player for branch in branches if branch.ask is not None]
