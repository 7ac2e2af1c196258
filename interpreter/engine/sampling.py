"""Makes a playable copy of a traced game, with all that one seat cannot know redrawn.

Every draw depends on places and on what the seat has observed, never on a card's id or on a hidden
face. So two games that the seat cannot tell apart give the same sample for the same seed.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from attrs import evolve

from dsl.typed import Holder
from interpreter.engine.branches import checkpoint_for
from interpreter.engine.learnt import learnt_by
from interpreter.engine.machine import Machine
from interpreter.engine.redealing import Redeal, unseen_by
from interpreter.engine.redirecting import (
    keeps_card_zones_of,
    mix_empty_zones,
    named_hosts,
    noting,
    redirect_grant,
    redirect_hosts,
    redirect_variables,
    whereabouts_for,
)
from interpreter.engine.redrawing import Redraw
from interpreter.engine.tracing.references import Reference, redirected
from interpreter.engine.tracing.secrets import (
    Landing,
    Output,
    Secret,
    Slot,
    bare,
    is_landing,
    replace_in_frames,
    replace_secrets,
    replaced,
)
from interpreter.engine.tracing.sight import trace_of
from interpreter.engine.tracing.trace import Chain
from interpreter.engine.trials import UNRECORDED
from interpreter.kernel.chance import SAMPLE, Stream, derive
from interpreter.kernel.dealing import DISGUISED, Unseen
from interpreter.kernel.driver import own_state
from interpreter.kernel.faults import Fault
from interpreter.kernel.plans import Asking
from interpreter.kernel.sampling import MAX_TRIES, reseeded
from interpreter.kernel.state import CAPTURED, Ask, Branch, State, Values

_UNANSWERED: Ask = (0, 0, (), (), ())


def sample(machine: Machine, state: State, seat: int, seed: int) -> State:
    """No variable of the sample holds a Secret."""
    stream, unlikely = Stream(derive(seed, SAMPLE)), None
    for _ in range(MAX_TRIES):
        sampler = _Sampler(machine, state, seat, stream)
        with suppress(Fault):
            drawn = sampler.draw()
            if sampler.plausible:
                return drawn
            unlikely = drawn
    return unlikely or _Sampler(machine, state, seat, stream).draw()


def cards_to_sample(machine: Machine, true: State, seat: int) -> tuple[State, Unseen] | None:
    """What the kernel needs to draw samples by itself. None if the seat lacks some value."""
    learnt, trace = learnt_by(machine, true, seat), trace_of(true)
    if (
        checkpoint_for(true, seat)
        or keeps_card_zones_of(machine)
        or any(
            not machine.visibility.track_readers(true, *n) >> seat & 1
            for n in _private(machine, true)
        )
    ):
        return None
    secrets: list[Secret] = [
        *trace_of(own_state(true, seat)).secret_tracks.values(),
        *trace.secret_tracks.values(),
    ]

    def noted(secret: Secret) -> Any:
        secrets.append(secret)
        return secret.value

    unseen = unseen_by(machine, true, seat)
    if any(DISGUISED < face < 0 for clue in unseen.clues for face in clue.faces):
        return None
    unseen = unseen._replace(loads=replaced(tuple(unseen.loads), noted))
    state = true.clone()
    state.branches = tuple(
        each
        if each.player == seat
        else Branch(each.player, None, None, each.ask and _UNANSWERED, (), 0, 0)
        for each in true.branches
    )
    if is_landing(state):
        return None
    replace_secrets(state, noted)
    if not all(map(learnt.knows, secrets)):
        return None
    named = _references(machine, state, seat, unseen)
    if named and any(map(whereabouts_for(machine, true, seat).is_in_doubt, named)):
        return None
    return portable(state), unseen


def _references(machine: Machine, state: State, seat: int, unseen: Unseen) -> list[Reference]:
    """Those that a sample would take over from this copy of the game."""
    found: list[Reference] = []
    note, hidden = noting(found), set(unseen.hidden)
    for each in {state, own_state(state, seat)}:
        redirect_variables(each, machine.layout.stride, unseen.places, note, but=hidden)
        found += named_hosts(each).values()
    redirected(state.ask and state.ask[CAPTURED], note)
    for branch in state.branches:
        redirected((branch.ask and branch.ask[CAPTURED], branch.effects), note)
    for load in unseen.loads:
        redirected((load.tracks, *((grant.trait, grant.term) for grant in load.grants)), note)
    return found


def _private(machine: Machine, state: State) -> Iterator[Slot]:
    tracks = [number for number, track in enumerate(machine.program.tracks) if track.private]
    return machine.traced.runtime.provenance.slots_of(state, tracks)


def portable(state: State) -> State:
    """A copy with no trace, even in its branches, which a module can be sent."""
    twin = state.clone()
    twin.trace = twin.knowledge = twin.turns = twin.turns_for = None
    twin.zones = [list(map(int, pile)) for pile in twin.zones]
    twin.branches = tuple(
        evolve(n, scratch=n.scratch and portable(n.scratch)) for n in twin.branches
    )
    return twin


class _Sampler:
    """One try. It is `plausible` if the open questions could have come up in it."""

    def __init__(self, machine: Machine, true: State, seat: int, stream: Stream) -> None:
        self._machine = machine
        self._runtime = machine.traced.runtime
        self._true = true
        self._seat = seat
        self._stream, randrange = stream, stream.randrange
        self._kernel = machine.sampler
        self._deal = Redeal(machine, true, seat, randrange)
        self._learnt = learnt = learnt_by(machine, true, seat)
        self._secrets = Redraw(machine, learnt, self._deal, randrange)
        self._deal.finish(self._secrets.value)
        self.plausible = True

    def draw(self) -> State:
        state = self._redraw(self._true)
        if state.fork is not None:
            self._redraw_branches(state)
        elif self._true.ask is not None:
            self._ask(state, self._true.ask)
        self.plausible &= self._secrets.plausible and self._deal.redirect.plausible
        return state

    def _redraw(self, true: State) -> State:
        state = reseeded(true, self._stream)
        self._redraw_tracks(true, state)
        self._kernel.decks.forget_decks(state, self._seat, self._stream)
        self._forget(state)
        if true is not self._true or self._learnt.is_in_variables:
            state.frame = replace_in_frames(state.frame, self._pending_in_frame)
            replace_secrets(state, self._secrets.value)
        self._redirect(state)
        self._kernel.find_bearers(state)
        return state

    def _redirect(self, state: State) -> None:
        redirect, knowledge = self._deal.redirect, trace_of(state).knowledge
        redirect_variables(state, self._machine.layout.stride, self._deal.unseen.places, redirect)
        redirect_hosts(self._machine.layout, state, redirect)
        if keeps_card_zones_of(self._machine):
            hidden = self._deal.unseen.hidden
            mix_empty_zones(self._machine.layout, state, hidden, self._stream.randrange)
        knowledge.loads[self._seat] = tuple(
            load._replace(
                tracks=redirected(load.tracks, redirect),
                grants=tuple(redirect_grant(grant, redirect) for grant in load.grants),
            )
            for load in self._deal.noted
        )

    def _redraw_tracks(self, true: State, state: State) -> None:
        """Deals the cards too: after the quiet tracks, which it clears on hidden cards."""
        layout, tracks = self._machine.layout, self._machine.program.tracks
        held = {number for number, _ in trace_of(true).secret_tracks}

        def redraw(number: int) -> None:
            track, base = tracks[number], layout.track_base[number]
            of_cards = track.holder is Holder.CARD
            for holder in self._deal.unseen.places if of_cards else layout.holders_of(track.holder):
                values, index = state.slot(layout, track.holder, base, holder)
                secret = self._runtime.provenance.secret_in(true, (number, holder))
                if track.private:
                    if (
                        self._machine.visibility.track_readers(true, number, holder) >> self._seat
                        & 1
                    ):
                        continue
                    secret = secret or self._learnt.first_read_by_view((number, holder))
                    if secret is None or (of_cards and holder in self._deal.unseen.hidden):
                        values[index] = self._secrets.guess(state, (number, holder), values[index])
                        continue
                if secret is not None:
                    values[index] = self._secrets.value(secret)

        quiet = [number for number in sorted(held) if not tracks[number].private]
        for number in quiet:
            redraw(number)
        self._kernel.dealer.apply(self._deal.unseen, self._deal.deal, state)
        for number, track in enumerate(tracks):
            if track.private:
                redraw(number)

    def _forget(self, state: State) -> None:
        trace, visibility = trace_of(state), self._machine.visibility
        known, own = trace.knowledge, 1 << self._seat
        seen = known.seen
        special = set(known.face_down).union(*(showing.cards for showing in known.showings))
        for zone, pile in enumerate(state.zones):
            if unseen := [card for card in pile if not seen[card] & own]:
                usual = visibility.zone_readers(state, zone)
                for card in unseen:
                    seen[card] = ~own & (
                        visibility.card_readers(state, card) if card in special else usual
                    )
        known.keep_only(self._seat, state.face)
        was_other = trace.inherited is not None and trace.inherited[0] != self._seat
        trace.inherited = (None if was_other else self._seat, trace.log.length)
        trace.fired, trace.history, trace.text_faults = Chain(), Chain(), Chain()
        trace.made, trace.chances, trace.opening = tuple(self._deal.made), (), ()
        trace.alternatives, trace.outlines, trace.mixes = {}, {}, Chain()
        trace.checkpoints = {}
        trace.secret_tracks, trace.known, trace.shuffles = {}, {}, Chain()

    def _ask(self, state: State, ask: Ask) -> None:
        site, player, options, path, captured = ask
        is_of_hook = self._machine.compiled.tables.sites[site].asking in (Asking.MAY, Asking.ANSWER)
        value = bare if player == self._seat and not is_of_hook else self._secrets.value
        captured = redirected(replaced(captured, value), self._deal.redirect)
        ask = site, player, options, path, captured
        self.plausible &= self._kernel.ask_again(state, self._seat, ask)

    def _redraw_branches(self, state: State) -> None:
        """The seat keeps its own branch. The others start again, and choose at random if done."""
        branches = list(self._true.branches)
        for number, branch in enumerate(branches):
            if branch.player == self._seat and branch.scratch is not None:
                scratch = self._redraw(branch.scratch)
                if branch.ask is not None:
                    self._ask(scratch, branch.ask)
                effects = replaced(self._pending(branch.effects), self._secrets.value)
                effects = redirected(effects, self._deal.redirect)
                seed = self._stream.bits()
                branches[number] = Branch(
                    self._seat, scratch, scratch.frame, scratch.ask, effects, seed, 0
                )
        state.branches = tuple(branches)
        trace_of(state).step_depth = UNRECORDED
        self.plausible &= self._kernel.redo_rivals(state, self._seat, self._stream)
        trace_of(state).step_depth = 0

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
        self._machine.traced.redo_branch(state, 0, self._stream.bits(), self._stream.randrange)
        return state.branches[0].effects
