"""For a sample: gathers what a seat knows of the unseen cards, for the kernel to deal."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from interpreter.engine.listing import as_listed, unplaced_cards
from interpreter.engine.machine import Machine
from interpreter.engine.redirecting import Redirection, whereabouts_for
from interpreter.engine.tracing import carried
from interpreter.engine.tracing.knowledge import Load
from interpreter.engine.tracing.places import cards_by_place
from interpreter.engine.tracing.secrets import Secret, replaced
from interpreter.engine.tracing.sight import trace_of
from interpreter.kernel.dealing import Carried, Draw, Unseen, deal_load, new_deal
from interpreter.kernel.driver import own_state
from interpreter.kernel.state import State, Values


# A bot draws many samples of one moment, whose traced state never changes.
@lru_cache(maxsize=1)
def unseen_by(machine: Machine, true: State, seat: int) -> tuple[Unseen, list[Load]]:
    """It comes with the loads as the seat noted them. Both may hold Secrets."""
    known, unplaced = own_state(true, seat), unplaced_cards(machine, true, seat)
    trace = trace_of(known)
    places = cards_by_place(machine.layout, as_listed(known, unplaced))
    # What a face-down card on the table carries stays where everyone sees it.
    blind = [not machine.eyes.zone_readers(known, n) >> seat & 1 for n in range(len(known.zones))]
    seen = trace.knowledge.seen
    hidden = [card for card in places if blind[known.place[card]] and not seen[card] >> seat & 1]
    among = [
        ([n for n, card in enumerate(hidden) if load.places >> card & 1], load)
        for load in trace.knowledge.loads[seat]
    ]
    among.sort(key=lambda pair: (len(pair[0]), pair[0], carried.sort_key(pair[1])))
    piles: dict[int, list[int]] = {}
    for card in filter(trace.shuffled_owners.__contains__, places):
        piles.setdefault(known.place[card], []).append(card)
    unseen = Unseen(
        places,
        trace.knowledge.clues(seat, places),
        hidden,
        [_carried([hidden[n] for n in positions], load) for positions, load in among],
        [(cards, [trace.shuffled_owners[card] for card in cards]) for cards in piles.values()],
        [
            (zone, [card for card in known.zones[zone] if card not in shown], shown)
            for zone, shown in unplaced.items()
        ],
    )
    return unseen, [load for _, load in among]


def _carried(cards: list[int], load: Load) -> Carried:
    tracks = tuple((number, value, number in load.added) for number, value in load.tracks.items())
    return Carried(cards, load.face, tracks, load.grants, tuple(sorted(load.spent, key=repr)))


class Redeal:
    """One deal of a traced game, with the cards and loads that depend on secrets.

    `deal` is whole once `finish` has run.
    """

    def __init__(self, machine: Machine, true: State, seat: int, below: Draw) -> None:
        known = own_state(true, seat)
        self.unseen, self._loads = unseen_by(machine, true, seat)
        self._true_made, self._below = trace_of(known).made, below
        self.deal = new_deal(self.unseen, known.face, below)
        self.redirect = Redirection(
            whereabouts_for(machine, true, seat), self.unseen.places, self.deal.faces, below
        )
        self._made: dict[int, list[int]] = {}
        for card in self.unseen.places if self._true_made else ():
            if (face := self.deal.faces[card]) < 0:
                self._made.setdefault(~face, []).append(card)
                self.deal.faces[card] = 0
        self.made: list[Values] = [()] * len(self._true_made)
        """The sample's own `Trace.made`."""
        self.noted: list[Load] = []
        """The seat's loads, with this sample's secrets in place of the true ones."""

    def finish(self, value: Callable[[Secret], Any]) -> None:
        """Deals what depends on secrets. `value` gives each as this sample has it."""
        for number, cards in sorted(self._made.items()):
            self.made[number] = faces = replaced(self._true_made[number], value)
            left: list[int] = []
            for card in cards if faces else ():
                left = left or list(faces)
                self.deal.faces[card] = left.pop(self._below(len(left)))
        for true, load in zip(self.unseen.loads, self._loads, strict=True):
            tracks = {number: replaced(held, value) for number, held in load.tracks.items()}
            load = load._replace(tracks=tracks, grants=replaced(load.grants, value))
            if deal_load(self.unseen, self.deal, _carried(list(true.cards), load), self._below):
                card, dealt = self.deal.loads[-1]
                grants = tuple(self.redirect.on_bearer(grant, card) for grant in load.grants)
                self.deal.loads[-1] = card, dealt._replace(grants=grants)
                self.noted.append(load._replace(grants=grants))
