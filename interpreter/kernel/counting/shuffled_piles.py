"""Follows shuffled piles, to tell which cards chance dealt to whom."""

from collections.abc import Sequence

from attrs import define

from dsl.typed import Sight
from interpreter.kernel.counting.luck import Luck, Tally
from interpreter.kernel.counting.subjects import WatchPlan
from interpreter.kernel.state import State


@define(eq=False)
class Pile:
    """The cards of a zone that still lie in a shuffle's order, from the bottom."""

    zone: int
    cards: list[int]
    shuffled: int


@define(eq=False)
class Dealing:
    """The shuffled piles of one game, and each seat's luck in the cards drawn from them.

    `got` and `among` are scratch space for one trial.
    """

    plan: WatchPlan
    luck: Luck
    got: Tally
    among: Tally
    piles: list[Pile]

    def shuffled(self, state: State, zone: int) -> None:
        self.forget(zone)
        self.piles.append(Pile(zone, state.zones[zone].copy(), len(state.zones[zone])))

    def forget(self, zone: int) -> None:
        if any(pile.zone == zone for pile in self.piles):
            self.piles = [pile for pile in self.piles if pile.zone != zone]

    def pause(self, state: State) -> None:
        """Forgets the piles that are not hidden, since a deciding player may use their order."""
        for pile in self.piles:
            if self.plan.sight(state, pile.zone) is not Sight.HIDDEN:
                self.forget(pile.zone)

    def moved(self, state: State, origins: Sequence[int]) -> None:
        """After a move that took cards from those zones."""
        for pile in self.piles.copy():
            if pile.zone in origins:
                self._drawn(state, pile)

    def count(self, state: State, cards: Sequence[int], tally: Tally) -> None:
        """Counts the cards by face, and their printed traits."""
        tally.clear()
        for card in cards:
            for subject in self.plan.of_face[state.face[card]]:
                tally.add(subject)

    def _drawn(self, state: State, pile: Pile) -> None:
        cards, place = pile.cards, state.place
        drawn = [card for card in cards if place[card] != pile.zone]
        if not drawn:
            return
        left = len(cards) - len(drawn)
        from_top = cards[left] == drawn[0]
        if not from_top and cards[len(drawn) - 1] != drawn[-1]:
            self.forget(pile.zone)  # A rule has looked through it.
            return
        self._add_trials(state, pile, drawn)
        if from_top:
            del cards[left:]
        else:
            del cards[: len(drawn)]
        self._carry_on(state, drawn)

    def _add_trials(self, state: State, pile: Pile, drawn: Sequence[int]) -> None:
        size, is_counted = len(pile.cards), False
        for seat in range(self.luck.seats):
            # Late in a player's own deck, a card that is not drawn now soon will be. Such trials
            # would only water the effect down.
            if seat == state.keepers[pile.zone] and 2 * size <= pile.shuffled:
                continue
            own = [card for card in drawn if state.keepers[state.place[card]] == seat]
            if 0 < len(own) < size:
                if not is_counted:
                    self.count(state, pile.cards, self.among)
                    is_counted = True
                self.count(state, own, self.got)
                self.luck.add(seat, self.got, self.among, len(own) / size)

    def _carry_on(self, state: State, drawn: Sequence[int]) -> None:
        """Treats a new hidden pile of the table as shuffled, if these cards alone make it up."""
        zones = [state.place[card] for card in drawn]
        for zone in dict.fromkeys(zones):
            is_stock = state.keepers[zone] is None and self.plan.sight(state, zone) is Sight.HIDDEN
            if is_stock and 1 < len(state.zones[zone]) == zones.count(zone):
                self.shuffled(state, zone)
