"""For a sample: gathers what a seat knows of the unseen cards, for the kernel to deal."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from interpreter.engine.listing import unplaced_cards
from interpreter.engine.machine import Machine
from interpreter.engine.redirecting import Redirection, whereabouts_for
from interpreter.engine.tracing.secrets import Secret, replaced
from interpreter.engine.tracing.sight import trace_of
from interpreter.kernel.chance import Draw
from interpreter.kernel.dealing import Unseen, deal_load, new_deal
from interpreter.kernel.driver import own_state
from interpreter.kernel.knowing.knowledge import Load
from interpreter.kernel.knowing.unseen import carried, in_dealing_order, unseen_in
from interpreter.kernel.state import State, Values


# A bot draws many samples of one moment, whose traced state never changes.
@lru_cache(maxsize=1)
def unseen_by(machine: Machine, true: State, seat: int) -> Unseen:
    """Its loads may hold Secrets."""
    return unseen_in(
        machine.visibility, own_state(true, seat), seat, unplaced_cards(machine, true, seat)
    )


class Redeal:
    """One deal of a traced game, with the cards and loads that depend on secrets.

    `deal` is whole once `finish` has run.
    """

    def __init__(self, machine: Machine, true: State, seat: int, randrange: Draw) -> None:
        known = own_state(true, seat)
        self.unseen = unseen_by(machine, true, seat)
        loads = trace_of(known).knowledge.loads[seat]
        self._loads = in_dealing_order(machine.visibility, self.unseen.hidden, loads)
        self._true_made, self._randrange = trace_of(known).made, randrange
        self.deal = new_deal(self.unseen, known.face, randrange)
        self.redirect = Redirection(
            whereabouts_for(machine, true, seat), self.unseen.places, self.deal.faces, randrange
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
                self.deal.faces[card] = left.pop(self._randrange(len(left)))
        for true in self._loads:
            tracks, grants = replaced((true.tracks, true.grants), value)
            load = true._replace(tracks=tracks, grants=grants)
            if deal_load(
                self.unseen, self.deal, carried(self.unseen.hidden, load), self._randrange
            ):
                card, dealt = self.deal.loads[-1]
                grants = tuple(self.redirect.on_bearer(grant, card) for grant in load.grants)
                self.deal.loads[-1] = card, dealt._replace(grants=grants)
                self.noted.append(load._replace(grants=grants))
