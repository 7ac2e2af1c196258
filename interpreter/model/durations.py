"""Things that last a while: given traits, tracks that go back to their start, `once`, seats."""

from collections.abc import Callable, Sequence
from typing import Any

from dsl.typed import Holder
from interpreter.model.bearers import Bearers
from interpreter.model.layout import Layout
from interpreter.model.state import Grant, State, Term, Values

Formula = Callable[[State, Values], Any]
"""A compiled expression. It takes the values of the locals that it reads."""


class Durations:
    """`conditions` pairs each track that has a `while` with its formula, which takes the holder."""

    def __init__(
        self,
        layout: Layout,
        bearers: Bearers,
        formulas: Sequence[Formula],
        conditions: Sequence[tuple[int, int]],
    ) -> None:
        self._layout = layout
        self._bearers = bearers
        self._formulas = formulas
        self._conditions = conditions
        self._holders = [layout.holders_of(track.holder) for track in layout.program.tracks]
        self._expiring: dict[int | None, list[int]] = {}
        for number, track in enumerate(layout.program.tracks):
            self._expiring.setdefault(track.until, []).append(number)

    def give(
        self, state: State, card: int | None, player: int | None, trait: Values | None, term: Values
    ) -> None:
        """Copying the trait of a card that has none gives nothing."""
        if trait is None:
            return
        state.spend(1 + len(state.grants))
        state.serial += 1
        grant = Grant(state.serial, card, player, trait, Term(*term))
        state.grants += (grant,)
        if not grant.term.waiting:
            self._bearers.start(state, grant)

    def remove_traits(
        self, state: State, card: int | None, player: int | None, traits: Sequence[int]
    ) -> None:
        held = (grant for grant in state.grants if (grant.card, grant.player) == (card, player))
        self._revoke(state, [grant for grant in held if grant.trait[0] in traits])

    def eliminate(self, state: State, player: int) -> None:
        state.alive = tuple(seat for seat in state.alive if seat != player)
        if state.bearers:
            self._bearers.rebuild(state)

    def begin_phase(self, state: State, phase: int) -> None:
        for index, grant in enumerate(state.grants):
            if grant.term.waiting and grant.term.phase == phase:
                begun = grant._replace(term=grant.term._replace(waiting=False))
                state.grants = (*state.grants[:index], begun, *state.grants[index + 1 :])
                self._bearers.start(state, begun)

    def end_phase(self, state: State, phase: int) -> None:
        if state.grants:
            self._revoke(state, [grant for grant in state.grants if self._due(grant.term, phase)])
        self.renew_uses(state, phase)
        for track in self._expiring.get(phase, ()):
            for holder in self._changed_holders(state, track):
                self._reset(state, track, holder)

    @staticmethod
    def renew_uses(state: State, phase: int) -> None:
        """At both ends of a phase, so that a use between two rounds takes nothing from either."""
        if state.spent:
            state.spent = frozenset(use for use in state.spent if use[0] != phase)

    def watch(self, state: State) -> None:
        """Ends all whose `while` fails, again and again, since one ending can cause another."""
        while self._lapse(state):
            pass

    def _lapse(self, state: State) -> bool:
        failed = state.grants and [g for g in state.grants if self._fails(state, g.term)]
        if lapsed := bool(failed):
            self._revoke(state, failed)
        for track, condition in self._conditions:
            for holder in self._changed_holders(state, track):
                if not self._formulas[condition](state, (holder,)):
                    self._reset(state, track, holder)
                    lapsed = True
        return lapsed

    @staticmethod
    def _due(term: Term, phase: int) -> bool:
        return term.phase == phase and not term.waiting

    def _fails(self, state: State, term: Term) -> bool:
        if term.condition is None:
            return False
        return not self._formulas[term.condition](state, term.captured)

    def _revoke(self, state: State, grants: Sequence[Grant]) -> None:
        self._bearers.revoke(state, grants)

    def _changed_holders(self, state: State, number: int) -> list[int | None]:
        layout = self._layout
        track = layout.program.tracks[number]
        base, start = layout.track_base[number], track.start
        if track.holder is Holder.CARD:
            values = state.marks[base :: layout.stride]
            if values.count(start) == len(values):
                return []
            return [card for card, value in enumerate(values) if value != start]
        holders = self._holders[number]
        return [holder for holder in holders if state.tracks[base + (holder or 0)] != start]

    def _reset(self, state: State, number: int, holder: int | None) -> None:
        layout = self._layout
        track = layout.program.tracks[number]
        values, index = state.slot(layout, track.holder, layout.track_base[number], holder)
        values[index] = track.start
