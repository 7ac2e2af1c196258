"""For a sample: deals new faces to the cards that a seat does not see, with what they carry.

Cards keep their ids and their zones. What a hidden card really carries is never read, since it
could tell what the card is. The loads that the seat has noted are dealt in its place.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from dsl.typed import Holder
from interpreter.engine.listing import as_listed, unplaced_cards
from interpreter.engine.machine import Machine
from interpreter.kernel.driver import own_state
from interpreter.kernel.state import State, Values
from interpreter.model import carried
from interpreter.model.knowledge import Draw, Load
from interpreter.model.places import cards_by_place
from interpreter.model.secrets import Secret, replaced
from interpreter.model.sight import trace_of


class _Unseen:
    """What every deal for one seat at one moment has in common."""

    def __init__(self, machine: Machine, true: State, seat: int) -> None:
        layout, known = machine.layout, own_state(true, seat)
        trace = trace_of(known)
        self.marks = [
            layout.track_base[number]
            for number, track in enumerate(layout.program.tracks)
            if track.holder is Holder.CARD
        ]
        self.unplaced = unplaced_cards(machine, true, seat)
        self.places = cards_by_place(layout, as_listed(known, self.unplaced))
        # What a face-down card on the table carries stays where everyone sees it.
        self.hidden = [
            card
            for card in self.places
            if not carried.followers(machine.eyes, known, card) >> seat & 1
        ]
        among = [
            ([n for n, card in enumerate(self.hidden) if load.places >> card & 1], load)
            for load in trace.knowledge.loads[seat]
        ]
        among.sort(key=lambda pair: (len(pair[0]), pair[0], carried.sort_key(pair[1])))
        self.loads = [([self.hidden[n] for n in positions], load) for positions, load in among]
        """Each with the cards that may carry it, those with the fewest first."""
        self.shuffled_piles: dict[int, list[int]] = {}
        for card in filter(trace.shuffled_owners.__contains__, self.places):
            self.shuffled_piles.setdefault(known.place[card], []).append(card)


# A bot draws dozens of samples of one moment, whose traced state never changes. This was a third
# of the cost of each.
_unseen = lru_cache(maxsize=1)(_Unseen)


class Redeal:
    """One deal, which serves both the game and the seat's own branch of a `together`.

    `faces` is whole once `finish` has run.
    """

    def __init__(self, machine: Machine, true: State, seat: int, below: Draw) -> None:
        known = own_state(true, seat)
        self._unseen = unseen = _unseen(machine, true, seat)
        self._layout, self._trace = machine.layout, trace_of(known)
        self._below = below
        self.hidden, self.places = unseen.hidden, unseen.places
        self.faces = self._trace.knowledge.deal(seat, self.places, known.face, below)
        self._made: dict[int, list[int]] = {}
        for card in self.places if self._trace.made else ():
            if self.faces[card] < 0:
                self._made.setdefault(~self.faces[card], []).append(card)
                self.faces[card] = 0
        self.made: list[Values] = [()] * len(self._trace.made)
        """The sample's own `Trace.made`."""
        self._loads: list[tuple[int, Load]] = []
        self._owners = self._mix_owners(self._trace.shuffled_owners)
        self._hands = {
            zone: self._with_shown_anywhere(known.zones[zone], shown)
            for zone, shown in unseen.unplaced.items()
        }

    def finish(self, value: Callable[[Secret], Any]) -> None:
        """Deals what depends on secrets. `value` gives each as this sample has it."""
        for number, cards in sorted(self._made.items()):
            self.made[number] = faces = replaced(self._trace.made[number], value)
            left: list[int] = []
            for card in cards if faces else ():
                left = left or list(faces)
                self.faces[card] = left.pop(self._below(len(left)))
        for cards, load in self._unseen.loads:
            if load.face is not None:  # The deal may have put another copy in this one's place.
                copies = [card for card in self.hidden if self.faces[card] == load.face]
                cards = [card for card in cards if card in copies] or copies
            laden = {card for card, _ in self._loads}
            if cards := [card for card in cards if card not in laden] or cards:
                tracks = {number: replaced(held, value) for number, held in load.tracks.items()}
                load = load._replace(tracks=tracks, grants=replaced(load.grants, value))
                self._loads.append((cards[self._below(len(cards))], load))

    @property
    def noted(self) -> tuple[Load, ...]:
        """The seat's loads, with this sample's secrets in place of the true ones."""
        return tuple(load for _, load in self._loads)

    def apply(self, state: State) -> None:
        """Changes a copy of the true game."""
        faces = tuple(self.faces)
        if state.acts == state.face:
            state.acts = faces
        else:
            pairs = zip(state.face, state.acts, faces, strict=True)
            state.acts = tuple([acts if face == new else new for face, acts, new in pairs])
        state.face = faces
        for card, owner in self._owners.items():
            if state.keepers[state.place[card]] is None:
                state.owner[card] = owner
        for zone, order in self._hands.items():
            if set(order) == set(state.zones[zone]):
                state.zones[zone] = order.copy()
        layout, hidden = self._layout, set(self.hidden)
        for mark in self._unseen.marks:
            for card in self.hidden:
                state.marks[card * layout.stride + mark] = layout.marks[mark]
        state.grants = tuple(grant for grant in state.grants if grant.card not in hidden)
        state.spent = tuple(use for use in state.spent if not use[2] or use[2][0] not in hidden)
        for card, load in self._loads:
            self._put_on(state, card, load)

    def _put_on(self, state: State, card: int, load: Load) -> None:
        layout = self._layout
        for number, value in load.tracks.items():
            track = layout.program.tracks[number]
            slot = card * layout.stride + layout.track_base[number]
            if number in load.added:
                value += state.marks[slot] - track.start
            if not track.while_in or state.kinds[state.place[card]] in track.while_in:
                state.marks[slot] = value
        for grant in load.grants:
            if any(other.serial == grant.serial for other in state.grants):
                state.serial += 1
                grant = grant._replace(serial=state.serial)
            grants = (*state.grants, grant._replace(card=card))
            state.grants = tuple(sorted(grants, key=lambda each: each.serial))
        state.spent += tuple(
            (use[0], use[1], (card, use[2])) for use in sorted(load.spent, key=repr)
        )

    def _with_shown_anywhere(self, hand: list[int], shown: list[int]) -> list[int]:
        order = [card for card in hand if card not in shown]
        for card in shown:
            order.insert(self._below(len(order) + 1), card)
        return order

    def _mix_owners(self, owners: Mapping[int, int | None]) -> dict[int, int | None]:
        """Who last held each card of a shuffled pile would tell the pile's order."""
        mixed: dict[int, int | None] = {}
        for cards in self._unseen.shuffled_piles.values():
            left = [owners[card] for card in cards]
            mixed |= {card: left.pop(self._below(len(left))) for card in cards}
        return mixed
