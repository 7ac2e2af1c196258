"""Makes a playable copy of a traced game, with all that one seat cannot know redrawn.

Every draw depends on places and on what the seat has observed, never on a card's id or on a hidden
face. So two games that the seat cannot tell apart give the same sample for the same seed.
"""

from contextlib import suppress

from attrs import evolve

from dsl.limits import MAX_STEPS
from dsl.typed import Holder
from interpreter.engine.learnt import learnt_by
from interpreter.engine.machine import Machine
from interpreter.engine.redealing import Redeal
from interpreter.engine.redrawing import Redraw, drawing
from interpreter.engine.trials import UNRECORDED
from interpreter.kernel.chance import MASK, SAMPLE, derive
from interpreter.kernel.faults import PLAY_ERRORS
from interpreter.kernel.plans import APPLIES, Asking
from interpreter.kernel.state import OPTIONS, PATH, Ask, Branch, State, Values
from interpreter.model.knowledge import Draw
from interpreter.model.secrets import (
    Landing,
    Output,
    Secret,
    bare,
    replace_in_frames,
    replace_secrets,
    replaced,
)
from interpreter.model.sight import trace_of
from interpreter.model.trace import Chain

MAX_TRIES = 50
"""Hidden things are redrawn until each player could have been asked what they were asked."""

_UNANSWERED: Ask = (0, 0, (), (), ())


def sample(machine: Machine, state: State, seat: int, seed: int) -> State:
    """No variable of the sample holds a Secret."""
    below, unlikely = drawing(derive(seed, SAMPLE)), None
    for _ in range(MAX_TRIES):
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
        self._deal = Redeal(machine, true, seat, below)
        self._learnt = learnt = learnt_by(machine, true, seat)
        self._secrets = Redraw(machine, learnt, self._deal.faces, self._deal.places, below)
        self._deal.finish(self._secrets.value)
        self.plausible = True

    def draw(self) -> State:
        state = self._redraw(self._true)
        if state.fork is not None:
            self._redraw_branches(state)
        elif self._true.ask is not None:
            state.ask = self._ask(state, self._true.ask)
        self.plausible &= self._secrets.plausible
        return state

    def _seed(self) -> int:
        return self._below(MASK + 1)

    def _redraw(self, true: State) -> State:
        state = true.clone()
        state.seed, state.drawn, state.script = self._seed(), 0, ()
        state.value, state.steps = None, MAX_STEPS
        state.ask, state.branches = None, ()
        self._redraw_tracks(true, state)
        self._forget(state)
        if true is not self._true or self._learnt.is_in_variables:
            state.frame = replace_in_frames(state.frame, self._pending_in_frame)
            replace_secrets(state, self._secrets.value)
        if self._machine.program.traits:
            self._runtime.bearers.rebuild(state)
        return state

    def _redraw_tracks(self, true: State, state: State) -> None:
        """Deals the cards too: after the quiet tracks, which it clears on hidden cards."""
        layout, tracks = self._machine.layout, self._machine.program.tracks
        held = {number for number, _ in trace_of(true).secret_tracks}

        def redraw(number: int) -> None:
            track, base = tracks[number], layout.track_base[number]
            of_cards = track.holder is Holder.CARD
            for holder in self._deal.places if of_cards else layout.holders_of(track.holder):
                values, index = state.slot(layout, track.holder, base, holder)
                secret = self._runtime.provenance.secret_in(true, (number, holder))
                if track.private:
                    if self._machine.eyes.track_readers(true, number, holder) >> self._seat & 1:
                        continue
                    secret = secret or self._learnt.first_read_by_view((number, holder))
                    if secret is None or (of_cards and holder in self._deal.hidden):
                        values[index] = self._secrets.guess(state, (number, holder), values[index])
                        continue
                if secret is not None:
                    values[index] = self._secrets.value(secret)

        quiet = [number for number in sorted(held) if not tracks[number].private]
        for number in quiet:
            redraw(number)
        self._deal.apply(state)
        for number, track in enumerate(tracks):
            if track.private:
                redraw(number)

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
        trace.knowledge.loads[self._seat] = self._deal.noted
        was_other = trace.inherited is not None and trace.inherited[0] != self._seat
        trace.inherited = (None if was_other else self._seat, trace.log.length)
        trace.fired, trace.history, trace.slips = Chain(), Chain(), Chain()
        trace.made, trace.chances, trace.opening = tuple(self._deal.made), (), ()
        trace.alternatives, trace.outlines = {}, {}
        trace.secret_tracks, trace.known, trace.shuffles = {}, {}, Chain()

    def _ask(self, state: State, ask: Ask) -> Ask:
        """Another seat's question starts again, with the options that it has in this sample.

        One that would have none keeps its true options, so that play can go on.
        """
        number, player, options, _, captured = ask
        ask = number, player, options, ask[PATH], replaced(captured, bare)
        if player == self._seat:
            self.plausible &= self._options(state, ask) == options
            return ask
        captured = replaced(captured, self._secrets.value)
        state.intent = ()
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
        branches = list(self._true.branches)
        for number, branch in enumerate(branches):
            if branch.player == self._seat and branch.scratch is not None:
                scratch = self._redraw(branch.scratch)
                ask = branch.ask and self._ask(scratch, branch.ask)
                effects = replaced(self._pending(branch.effects), self._secrets.value)
                branches[number] = evolve(
                    branch,
                    scratch=scratch,
                    frame=scratch.frame,
                    ask=ask,
                    effects=effects,
                    seed=self._seed(),
                    drawn=0,
                )
        state.branches = tuple(branches)
        # Finished branches go first: one that is waiting may now have nothing to ask, and the
        # `together` must not land while it still holds a true answer.
        others = [n for n, branch in enumerate(branches) if branch.player != self._seat]
        trace_of(state).step_depth = UNRECORDED
        for number in sorted(others, key=lambda n: branches[n].ask is not None):
            waiting = branches[number].ask is not None
            self._machine.traced.redo_branch(
                state, number, self._seed(), None if waiting else self._below
            )
        trace_of(state).step_depth = 0
        self.plausible &= _waiting(state) == _waiting(self._true)

    def _pending_in_frame(self, variables: Values) -> Values:
        """Redraws the effects of a `together` that have yet to land.

        A split loop keeps how many items it has done in the variable after its items.
        """
        for index, effects in enumerate(variables):
            if type(effects) is Landing:
                redrawn = self._landing(effects, variables[index + 1])
                return (*variables[:index], redrawn, *variables[index + 1 :])
        return variables

    def _pending(self, true: Values) -> Values:
        """The effects that follow the marker of a secret step are replaced by its new ones."""
        redrawn, index = [], 0
        while index < len(true):
            redrawn.append(effect := true[index])
            index += 1
            if len(effect) > 1 and type(effect[1]) is Secret and effect[1].key is Output.EFFECTS:
                redrawn += self._secrets.value(effect[1])
                index += len(effect[1])
        return tuple(redrawn)

    def _landing(self, true: Landing, done: int) -> Values:
        """Another seat's branch that has not begun to land is played again."""
        redrawn, start = [None] * done, 0
        for branch in sorted(true.before.branches, key=lambda branch: branch.player):
            end = start + len(branch.effects)
            if start >= done and branch.player != self._seat:
                redrawn += self._played_again(true.before, branch)
            else:
                redrawn += self._pending(true[max(start, done) : end])
            start = end
        return tuple(redrawn)

    def _played_again(self, before: State, branch: Branch) -> Values:
        state = self._secrets.game_as_it_was(before)
        state.fork = replaced(state.fork, self._secrets.value)
        state.branches = branch, evolve(branch, ask=_UNANSWERED)  # so that nothing lands
        self._machine.traced.redo_branch(state, 0, self._seed(), self._below)
        return state.branches[0].effects


def _waiting(state: State) -> list[int]:
    return [branch.player for branch in state.branches if branch.ask is not None]
