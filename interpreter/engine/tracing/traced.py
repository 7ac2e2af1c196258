"""The traced build's moves and durations: the same changes, plus knowledge and log lines."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import Any

from dsl import typed
from interpreter.engine.tracing import carried
from interpreter.engine.tracing.hands import is_hand, take_shown_copies
from interpreter.engine.tracing.knowledge import Load
from interpreter.engine.tracing.messages import Message, Phrase, Seat
from interpreter.engine.tracing.places import place_of
from interpreter.engine.tracing.references import (
    Mix,
    Reference,
    Use,
    is_old,
    name_hosts,
    now,
    reference_to,
    renew,
)
from interpreter.engine.tracing.secrets import Secret
from interpreter.engine.tracing.sight import Eyes, mask_of, trace_of
from interpreter.engine.tracing.trace import Showing
from interpreter.kernel.durations import Durations, is_due
from interpreter.kernel.faults import Fault
from interpreter.kernel.moves import Moves
from interpreter.kernel.state import Bearer, Grant, State, Term, Values


def look(eyes: Eyes, state: State, cards: Iterable[int], readers: int = 0) -> None:
    """Those who have each card in sight, and `readers`, now know it."""
    trace = trace_of(state)
    has_loads = any(trace.knowledge.loads)
    for card in cards:
        lookers = readers | eyes.card_readers(state, card)
        trace.knowledge.see(card, state.face[card], lookers)
        _note_use(state, card, lookers)
        if has_loads:
            carried.strike_out(eyes, state, card)


def _note_use(state: State, card: int, readers: int) -> None:
    if readers and type(card) is Reference and is_old(state, card):
        trace = trace_of(state)
        trace.mixes = trace.mixes.plus(Use(now(), readers, card))


def _mix(eyes: Eyes, state: State, cards: Sequence[int], readers: int) -> None:
    trace = trace_of(state)
    knowledge = trace.knowledge
    seen = {int(card): knowledge.seen[card] for card in cards}
    trace.mixes = trace.mixes.plus(Mix(now(), readers, seen))
    name_hosts(eyes.layout, state, seen)
    renew(state, seen)
    for card in cards:
        if losing := knowledge.seen[card] & readers:
            in_sight = eyes.zone_readers(state, state.place[card])
            carried.note_loads(eyes, state, card, losing & ~in_sight)
    knowledge.mix(cards, state.face, readers)


def lose_track(eyes: Eyes, state: State, cards: Sequence[int], readers: int) -> None:
    """`readers` no longer know which is which, of those among `cards` that they cannot see."""
    trace = trace_of(state)
    in_sight = [eyes.card_readers(state, card) for card in cards]
    if len(set(in_sight)) == 1:
        if len(cards) > 1 and (blind := readers & trace.everyone & ~in_sight[0]):
            _mix(eyes, state, tuple(cards), blind)
        return
    blind_to: dict[tuple[int, ...], int] = {}
    for reader in range(trace.everyone.bit_length()):
        if readers >> reader & 1:
            pairs = zip(cards, in_sight, strict=True)
            unseen = tuple(card for card, mask in pairs if not mask >> reader & 1)
            blind_to[unseen] = blind_to.get(unseen, 0) | 1 << reader
    for unseen, mask in blind_to.items():
        if len(unseen) > 1:
            _mix(eyes, state, unseen, mask)


def draw_out(eyes: Eyes, state: State, cards: Sequence[int], audience: int) -> None:
    """These cards are about to be shown. Nobody can tell from where in a hand each comes."""
    trace = trace_of(state)
    for zone in sorted({state.place[card] for card in cards}):
        if is_hand(eyes, state, zone):
            held = [card for card in state.zones[zone] if card not in trace.held_up]
            if not {*held} <= {*cards}:
                lose_track(eyes, state, held, trace.everyone)
    take_shown_copies(eyes, state, cards, audience)


def put_away(eyes: Eyes, state: State, cards: Sequence[int]) -> None:
    """Revealed cards go back in their hand. Their place in it would tell of the other cards."""
    trace = trace_of(state)
    for zone in sorted({state.place[card] for card in trace.held_up.intersection(cards)}):
        held = state.zones[zone]
        if is_hand(eyes, state, zone) and not trace.held_up.issuperset(held):
            lose_track(eyes, state, held, trace.everyone)


class TracedMoves(Moves):
    @cached_property
    def _eyes(self) -> Eyes:
        return Eyes(self._layout)

    def create(self, state: State, faces: Sequence[int], zone: int, down: bool) -> tuple[int, ...]:
        cards = super().create(state, faces, zone, down)
        cards, pile = tuple(map(reference_to, cards)), state.zones[zone]
        pile[len(pile) - len(cards) :] = cards
        trace = trace_of(state)
        if cards:
            trace.knowledge.add(cards[-1])
        if down:
            trace.face_down |= set(cards)
        if trace.making_for == trace.everyone:
            self._hide_branch(state, faces)
        blind, trace.making_for = trace.everyone & ~trace.making_for, trace.everyone
        if cards and (blind := blind & ~self._eyes.card_readers(state, cards[0])):
            trace.knowledge.conceal(cards, ~(len(trace.made) - 1), blind)
        if cards and not self._declared(state, zone).quiet:
            made = self._eyes.cards(state, cards)
            trace.write(Message(Phrase.CREATED, (made, self._eyes.zone(state, zone))))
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

    def put(
        self, state: State, card: int, zone: int, down: bool = False, bottom: bool = False
    ) -> None:
        self._carry(state, [(card, zone)], down, bottom)

    def put_all(
        self, state: State, cards: Sequence[int], zone: int, down: bool, bottom: bool
    ) -> None:
        state.steps -= len(cards)
        self._carry(state, [(card, zone) for card in cards], down, bottom)

    def deal(
        self, state: State, origin: int, dealing: Sequence[int], down: bool, bottom: bool
    ) -> None:
        self._carry(
            state, list(zip(state.zones[origin][::-1], dealing, strict=False)), down, bottom
        )

    def arrange(self, state: State, zone: int, order: Sequence[int], shuffle: bool) -> None:
        super().arrange(state, zone, order, shuffle)
        trace, cards = trace_of(state), state.zones[zone]
        cards[:] = map(reference_to, cards)
        if shuffle:
            if state.keepers[zone] is None:
                mixed = trace.shuffled_owners
                owners = sorted((mixed.get(card, state.owner[card]) for card in cards), key=repr)
                if any(owner is not None for owner in owners):
                    trace.shuffled_owners = {**mixed, **dict(zip(cards, owners, strict=True))}
            trace.showings = tuple(
                showing._replace(cards=showing.cards.difference(cards))
                for showing in trace.showings
                if not showing.cards.issubset(cards)
            )
            if len(cards) > 1 and not self._declared(state, zone).quiet:
                trace.write(Message(Phrase.SHUFFLED, (self._eyes.zone(state, zone),)))
        trace.held_up = trace.held_up.difference(cards)
        lose_track(self._eyes, state, cards, trace.everyone)

    def single_out(self, state: State, cards: Sequence[int]) -> None:
        """A rule is about to move these cards. Others cannot tell which of a hand they are.

        They can follow the very cards that have just been revealed, but not from where.
        """
        trace = trace_of(state)
        for zone in dict.fromkeys(state.place[card] for card in cards):
            if not is_hand(self._eyes, state, zone):
                continue
            held, taken = state.zones[zone], [card for card in cards if state.place[card] == zone]
            if held == taken:
                continue
            if trace.held_up.intersection(held) == set(taken):
                held = [card for card in held if card not in taken]
            lose_track(self._eyes, state, held, trace.everyone)

    def _hand_over(self, state: State, host: int) -> None:
        """A card's new owner sees into its private zones."""
        super()._hand_over(state, host)
        for kind in self._card_zones:
            for zone in state.zones_of(self._layout, kind, host):
                look(self._eyes, state, state.zones[zone])

    def _declared(self, state: State, zone: int) -> typed.Zone:
        return self._layout.program.zones[state.kinds[zone]]

    def _carry(
        self, state: State, trips: Sequence[tuple[int, int]], down: bool, bottom: bool
    ) -> None:
        """Moves each card to its zone, with one log line for each pair of zones."""
        trace, eyes = trace_of(state), self._eyes
        routes: dict[tuple[int, int], list[int]] = {}
        for card, zone in dict.fromkeys(trips):
            routes.setdefault((state.place[card], zone), []).append(card)
        origins = {origin: eyes.zone(state, origin) for origin, _ in routes}
        moved = [card for card, _ in trips]
        if down:
            put_away(eyes, state, moved)
        for (_, zone), cards in routes.items() if trace.showings and not down else ():
            take_shown_copies(eyes, state, cards, eyes.zone_readers(state, zone), moved)
        # Only a face-down card can be followed by somebody who does not know it.
        turned = trace.face_down.intersection(moved)
        followed = [(c, carried.followers(eyes, state, c)) for c in moved if c in turned]
        for card, zone in trips:
            _note_use(state, card, trace.everyone)
            super().put(state, reference_to(card), zone, down, bottom)
        trace.held_up = trace.held_up.difference(moved)
        if mixed := trace.shuffled_owners:
            held = {card for card, zone in trips if state.keepers[zone] is not None}
            trace.shuffled_owners = {card: mixed[card] for card in mixed.keys() - held}
        trace.face_down = (
            trace.face_down.union(moved) if down else trace.face_down.difference(moved)
        )
        look(eyes, state, map(int, moved))
        for card, readers in followed:
            carried.note_loads(eyes, state, card, readers & ~carried.followers(eyes, state, card))
        if self._zone_bound:
            carried.leave_zones(eyes, state)
        for (origin, zone), cards in routes.items():
            if not self._declared(state, zone).quiet:
                route = (eyes.cards(state, cards), origins[origin], eyes.zone(state, zone), down)
                trace.write(Message(Phrase.MOVED, route))


class TracedDurations(Durations):
    @cached_property
    def _eyes(self) -> Eyes:
        return Eyes(self._layout)

    def give(
        self, state: State, card: int | None, player: int | None, trait: Values | None, term: Values
    ) -> None:
        super().give(state, card, player, trait, term)
        if trait is not None:
            self._write(state, Phrase.GIVEN, state.grants[-1])

    def show(
        self, state: State, cards: Sequence[int], audience: Sequence[int], term: Values
    ) -> None:
        """Play does not read these lists, so a `none` in one is passed over, and is no fault."""
        trace = trace_of(state)
        cards, audience = ([n for n in each if n is not None] for each in (cards, audience))
        showing = Showing(frozenset(cards), mask_of(audience), Term(*term))
        if not showing.term.waiting:
            draw_out(self._eyes, state, cards, showing.readers)
        if showing not in trace.showings:
            trace.showings += (showing,)
        look(self._eyes, state, cards)
        if cards:
            seats = tuple(Seat(seat) for seat in audience)
            trace.write(Message(Phrase.SHOWN, (self._eyes.cards(state, cards), seats)))

    def eliminate(self, state: State, player: int) -> None:
        if player in state.alive:
            trace_of(state).write(Message(Phrase.ELIMINATED, (Seat(player),)))
        super().eliminate(state, player)

    def begin_phase(self, state: State, phase: int) -> None:
        super().begin_phase(state, phase)
        trace = trace_of(state)
        carried.begin_phase(state, phase)
        for showing in trace.showings:
            if showing.term.waiting and showing.term.phase == phase:
                draw_out(self._eyes, state, tuple(showing.cards), showing.readers)
        trace.showings = tuple(
            showing._replace(term=showing.term._replace(waiting=False))
            if showing.term.phase == phase
            else showing
            for showing in trace.showings
        )
        look(self._eyes, state, [card for showing in trace.showings for card in showing.cards])

    def end_phase(self, state: State, phase: int) -> None:
        super().end_phase(state, phase)
        expiring = self._expiring[phase]
        carried.drop(state, lambda grant: is_due(grant.term, phase), expiring)
        self._stop_showing(state, lambda term: is_due(term, phase))

    def renew_uses(self, state: State, phase: int) -> None:
        super().renew_uses(state, phase)
        carried.renew_uses(state, phase)

    def watch(self, state: State) -> None:
        before = state.grants
        super().watch(state)
        if len(state.grants) < len(before):
            # A `while` about the card itself is left to a sample, since it could tell of the card.
            public = (each for each in before if each.card not in each.term.captured)
            lapsed = {each.serial for each in public} - {each.serial for each in state.grants}
            carried.drop(state, lambda grant: grant.serial in lapsed, ())
        self._stop_showing(state, lambda term: self._ends_showing(state, term))

    def _ends_showing(self, state: State, term: Term) -> bool:
        """Play does not read the `while` of a `show`, so a fault in it only ends the showing."""
        trace, steps, list_cost = trace_of(state), state.steps, state.list_cost
        try:
            return self._fails(state, term)
        except Fault as fault:
            trace.slips = trace.slips.plus(fault.with_traceback(None))
            return True
        finally:
            state.steps, state.list_cost = steps, list_cost

    def _stop_showing(self, state: State, ended: Callable[[Term], bool]) -> None:
        """The cards leave the view. A mix of one card keeps the memory of it, for samples."""
        trace = trace_of(state)
        over = [showing for showing in trace.showings if ended(showing.term)]
        trace.showings = tuple(showing for showing in trace.showings if showing not in over)
        eyes = self._eyes
        for showing in over:
            cards = sorted(showing.cards, key=lambda card: place_of(state, card))
            for zone in dict.fromkeys(state.place[card] for card in cards):
                if is_hand(eyes, state, zone):
                    lose_track(eyes, state, state.zones[zone], showing.readers)
            for card in cards:
                _mix(eyes, state, (card,), showing.readers & ~eyes.card_readers(state, card))

    @staticmethod
    def knowers(state: State, bearer: Bearer | None) -> int:
        return trace_of(state).knowers(bearer)

    def changes_track(
        self,
        state: State,
        card: int,
        readers: int,
        by_place: bool,
        number: int,
        value: Any,
        adds: bool,
    ) -> None:
        """These readers know of the change, even if they cannot see the card."""
        start = self._layout.program.tracks[number].start
        change = partial(carried.with_track, number=number, start=start, value=value, adds=adds)
        carried.change_unseen(self._eyes, state, card, readers, by_place, change)

    def gains_trait(
        self, state: State, card: int, readers: int, by_place: bool, trait: Values | None
    ) -> None:
        """Called just after `give`."""

        def change(load: Load) -> Load:
            return load._replace(grants=(*load.grants, state.grants[-1]))

        if trait is not None:
            carried.change_unseen(self._eyes, state, card, readers, by_place, change)

    def loses_traits(
        self, state: State, card: int, readers: int, by_place: bool, traits: Sequence[int]
    ) -> None:
        change = partial(carried.without, grants=lambda grant: grant.trait[0] in traits, tracks=())
        carried.change_unseen(self._eyes, state, card, readers, by_place, change)

    def _revoke(self, state: State, grants: Sequence[Grant]) -> None:
        super()._revoke(state, grants)
        for grant in grants:
            self._write(state, Phrase.LAPSED, grant)

    def _write(self, state: State, phrase: Phrase, grant: Grant) -> None:
        eyes = self._eyes
        bearer = eyes.bearer(state, grant.card, grant.player)
        message = Message(phrase, (bearer, eyes.part(state, grant.trait, typed.TRAIT)))
        trace_of(state).write(message, eyes.holder_readers(state, typed.Holder.CARD, grant.card))
