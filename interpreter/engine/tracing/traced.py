"""The traced build's moves and durations: those that keep knowledge, plus their log lines."""

from collections.abc import Sequence

from attrs import evolve

from dsl import typed
from interpreter.engine.tracing.messages import Message, Phrase, Seat
from interpreter.engine.tracing.references import reference_to
from interpreter.engine.tracing.secrets import Secret
from interpreter.engine.tracing.sight import TracedVisibility, trace_of
from interpreter.kernel.dealing import Lists
from interpreter.kernel.knowing.durations import KnowingDurations
from interpreter.kernel.knowing.moves import KnowingMoves, routes_of
from interpreter.kernel.knowing.witness import cards_in
from interpreter.kernel.state import Grant, State, Values


class TracedMoves(KnowingMoves):
    _visibility: TracedVisibility

    def create(
        self,
        state: State,
        faces: Sequence[int],
        zone: int,
        down: bool,
        disguise: Lists = (),
        knower: int | None = None,
    ) -> tuple[int, ...]:
        cards = super().create(state, faces, zone, down, disguise, knower)
        cards, pile = tuple(map(reference_to, cards)), state.zones[zone]
        pile[len(pile) - len(cards) :] = cards
        trace = trace_of(state)
        if trace.making_for == trace.everyone:
            self._hide_branch(state, faces)
        blind, trace.making_for = trace.everyone & ~trace.making_for, trace.everyone
        if cards and (blind := blind & ~self._visibility.card_readers(state, cards[0])):
            trace.knowledge.conceal(cards, ~(len(trace.made) - 1), blind)
        if cards and not self._declared(state, zone).quiet:
            made = self._visibility.cards(state, cards)
            trace.write(Message(Phrase.CREATED, (made, self._visibility.zone(state, zone))))
        return cards

    @staticmethod
    def about_to_create(state: State, faces: Secret | Values, readers: int) -> None:
        """Only these readers know the faces, beside those who will see the cards."""
        trace = trace_of(state)
        if trace.everyone & ~readers:
            trace.made, trace.making_for = (*trace.made, faces), trace.making_for & readers

    def _hide_branch(self, state: State, faces: Sequence[int]) -> None:
        """To those who cannot tell which branch is running, another's cards may have been made."""
        trace, possible = trace_of(state), set(faces)
        readers = trace.everyone
        for alternatives, knowers in trace.alternatives.values():
            possible.update(alternatives)
            readers &= knowers
        self.about_to_create(state, tuple(sorted(possible)), readers)

    def arrange(self, state: State, zone: int, order: Sequence[int], shuffle: bool) -> None:
        if shuffle and len(state.zones[zone]) > 1 and not self._declared(state, zone).quiet:
            trace_of(state).write(Message(Phrase.SHUFFLED, (self._visibility.zone(state, zone),)))
        super().arrange(state, zone, order, shuffle)

    def trade_faces(self, state: State, card: int, spare: int) -> None:
        super().trade_faces(state, card, spare)
        if not self._declared(state, state.place[card]).quiet:
            old, new = self._visibility.cards(state, (spare, card))
            old = evolve(old, face_down=new.face_down)
            trace_of(state).write(Message(Phrase.TURNED, (old, new)))

    def _declared(self, state: State, zone: int) -> typed.Zone:
        return self._layout.program.zones[state.kinds[zone]]

    def _carry(
        self, state: State, trips: Sequence[tuple[int, int]], down: bool, bottom: bool
    ) -> None:
        """With one log line for each pair of zones."""
        visibility, routes = self._visibility, routes_of(state, trips)
        origins = {origin: visibility.zone(state, origin) for origin, _ in routes}
        super()._carry(state, trips, down, bottom)
        trace = trace_of(state)
        for (origin, zone), cards in routes.items():
            if not self._declared(state, zone).quiet:
                parts = (
                    visibility.cards(state, cards),
                    origins[origin],
                    visibility.zone(state, zone),
                    down,
                )
                unsaid, trace.unsaid = trace.unsaid, None
                is_picked = (
                    unsaid and len(routes) == 1 and origins[origin].holder == Seat(unsaid[0])
                )
                asked = unsaid[1:] if unsaid and is_picked else ()
                trace.write(Message(Phrase.MOVED, parts), None, asked)


class TracedDurations(KnowingDurations):
    _visibility: TracedVisibility

    def give(
        self, state: State, card: int | None, player: int | None, trait: Values | None, term: Values
    ) -> None:
        super().give(state, card, player, trait, term)
        if trait is not None:
            self._write(state, Phrase.GIVEN, state.grants[-1])

    def show(
        self, state: State, cards: Sequence[int | None], seats: Sequence[int | None], term: Values
    ) -> None:
        super().show(state, cards, seats, term)
        if shown := self._visibility.cards(state, cards_in(cards)):
            audience = tuple(Seat(seat) for seat in seats if seat is not None)
            trace_of(state).write(Message(Phrase.SHOWN, (shown, audience)))

    def eliminate(self, state: State, player: int, phase: int | None = None) -> None:
        if phase is None and player in state.contenders():
            trace_of(state).write(Message(Phrase.ELIMINATED, (Seat(player),)))
        elif phase is not None and player in state.alive:
            name = self._layout.program.routines[phase].name
            trace_of(state).write(Message(Phrase.OUT_UNTIL, (Seat(player), name)))
        super().eliminate(state, player, phase)

    def _bring_back(self, state: State, phase: int) -> None:
        before = state.alive
        super()._bring_back(state, phase)
        for seat in state.alive:
            if seat not in before:
                trace_of(state).write(Message(Phrase.BACK_IN, (Seat(seat),)))

    def _revoke(self, state: State, grants: Sequence[Grant]) -> None:
        super()._revoke(state, grants)
        for grant in grants:
            self._write(state, Phrase.LAPSED, grant)

    def _write(self, state: State, phrase: Phrase, grant: Grant) -> None:
        visibility = self._visibility
        bearer = visibility.bearer(state, grant.card, grant.player)
        message = Message(phrase, (bearer, visibility.part(state, grant.trait, typed.TRAIT)))
        trace_of(state).write(
            message, visibility.holder_readers(state, typed.Holder.CARD, grant.card)
        )
