"""What lasts a while, as readers know it: shown cards, and the marks on those that are hidden."""

from collections.abc import Sequence
from typing import Any

from interpreter.kernel.bearers import Bearers
from interpreter.kernel.durations import Durations, is_due
from interpreter.kernel.faults import Fault
from interpreter.kernel.knowing.knowledge import Knowledge, Load, Showing
from interpreter.kernel.knowing.loads import change_all, change_unseen, with_track, without_tracks
from interpreter.kernel.knowing.tracking import draw_out, look, lose_track, mix, zones_holding
from interpreter.kernel.knowing.visibility import Visibility, mask_of
from interpreter.kernel.state import Bearer, Formula, Grant, State, Term, Values


class KnowingDurations(Durations):
    """A state that keeps no knowledge plays as it does in `Durations`."""

    def __init__(
        self,
        visibility: Visibility,
        bearers: Bearers,
        formulas: Sequence[Formula],
        conditions: Sequence[tuple[int, int]],
    ) -> None:
        super().__init__(visibility.layout, bearers, formulas, conditions)
        self._visibility = visibility

    def show(
        self, state: State, cards: Sequence[int | None], seats: Sequence[int | None], term: Values
    ) -> None:
        """Play does not read these lists, so a `none` in one is passed over, and is no fault."""
        known: Knowledge = state.knowledge
        shown = [card for card in cards if card is not None]
        lasting = Term(term[0], term[1], term[2], term[3])
        showing = Showing(tuple(sorted(dict.fromkeys(shown))), mask_of(seats), lasting)
        if not lasting.waiting:
            draw_out(self._visibility, state, shown, showing.readers)
        if showing not in known.showings:
            known.showings = (*known.showings, showing)
        look(self._visibility, state, shown)

    def begin_phase(self, state: State, phase: int) -> None:
        def begun(load: Load) -> Load:
            grants = [grant._replace(term=_begun(grant.term, phase)) for grant in load.grants]
            return load._replace(grants=tuple(grants))

        Durations.begin_phase(self, state, phase)
        known: Knowledge | None = state.knowledge
        if known is None:
            return
        change_all(state, begun)
        for showing in known.showings:
            if showing.term.waiting and showing.term.phase == phase:
                draw_out(self._visibility, state, showing.cards, showing.readers)
        known.showings = tuple([n._replace(term=_begun(n.term, phase)) for n in known.showings])
        shown = [card for showing in known.showings for card in showing.cards]
        look(self._visibility, state, shown)

    def end_phase(self, state: State, phase: int) -> None:
        def expired(load: Load) -> Load:
            grants = [grant for grant in load.grants if not is_due(grant.term, phase)]
            return without_tracks(load._replace(grants=tuple(grants)), self._expiring[phase])

        Durations.end_phase(self, state, phase)
        known: Knowledge | None = state.knowledge
        if known is not None:
            change_all(state, expired)
            self._stop_showing(state, [n for n in known.showings if is_due(n.term, phase)])

    def renew_uses(self, state: State, phase: int) -> None:
        def renewed(load: Load) -> Load:
            return load._replace(spent=tuple([use for use in load.spent if use[0] != phase]))

        Durations.renew_uses(self, state, phase)
        if state.knowledge is not None:
            change_all(state, renewed)

    def watch(self, state: State) -> None:
        before = state.grants
        Durations.watch(self, state)
        known: Knowledge | None = state.knowledge
        if known is None:
            return
        if len(state.grants) < len(before):
            _drop_lapsed(state, before)
        if known.showings:
            over = [n for n in known.showings if self._ends_showing(state, n.term)]
            self._stop_showing(state, over)

    def _ends_showing(self, state: State, term: Term) -> bool:
        """Play does not read the `while` of a `show`, so a fault in it only ends the showing."""
        steps, list_cost = state.steps, state.list_cost
        try:
            return self._fails(state, term)
        except Fault as fault:
            self._visibility.pass_over(state, fault)
            return True
        finally:
            state.steps, state.list_cost = steps, list_cost

    def _stop_showing(self, state: State, over: Sequence[Showing]) -> None:
        """The cards leave the view. A mix of one card keeps the memory of it, for samples."""
        known: Knowledge = state.knowledge
        known.showings = tuple([showing for showing in known.showings if showing not in over])
        visibility, place = self._visibility, state.place
        for showing in over:
            cards = sorted(showing.cards, key=lambda n: (place[n], state.zones[place[n]].index(n)))
            for zone in zones_holding(state, cards):
                if visibility.is_hand(state, zone):
                    lose_track(visibility, state, state.zones[zone], showing.readers)
            for card in cards:
                losing = showing.readers & ~visibility.card_readers(state, card)
                mix(visibility, state, (card,), losing)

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

        def change(load: Load) -> Load:
            return with_track(load, number, self._starts[number], value, adds)

        change_unseen(self._visibility, state, card, readers, by_place, change)

    def gains_trait(
        self, state: State, card: int, readers: int, by_place: bool, trait: Values | None
    ) -> None:
        """Called just after `give`."""

        def change(load: Load) -> Load:
            return load._replace(grants=(*load.grants, state.grants[-1]))

        if trait is not None:
            change_unseen(self._visibility, state, card, readers, by_place, change)

    def loses_traits(
        self, state: State, card: int, readers: int, by_place: bool, traits: Sequence[int]
    ) -> None:
        def change(load: Load) -> Load:
            return load._replace(grants=tuple([n for n in load.grants if n.trait[0] not in traits]))

        change_unseen(self._visibility, state, card, readers, by_place, change)


def knowers(state: State, bearer: Bearer | None) -> int:
    """The readers who can tell that this bearer's trait is at work."""
    known: Knowledge = state.knowledge
    return known.everyone if bearer is None or bearer.card is None else known.seen[bearer.card]


def _begun(term: Term, phase: int) -> Term:
    return term._replace(waiting=False) if term.phase == phase else term


def _drop_lapsed(state: State, before: Sequence[Grant]) -> None:
    """A `while` about the card itself is left to a sample, since it could tell of the card."""
    lasting = [grant.serial for grant in state.grants]
    lapsed = [n.serial for n in before if n.serial not in lasting and n.card not in n.term.captured]

    def without_lapsed(load: Load) -> Load:
        return load._replace(grants=tuple([n for n in load.grants if n.serial not in lapsed]))

    change_all(state, without_lapsed)
