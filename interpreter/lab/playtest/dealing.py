"""Follows shuffles and card moves, to tell which cards chance dealt and which were laid."""

from collections.abc import Sequence
from typing import NamedTuple

from dsl.typed import Sight
from interpreter.kernel.state import State
from interpreter.lab.metrics.effects import Luck
from interpreter.lab.playtest.subjects import Subject, Subjects


class Pile(NamedTuple):
    """The cards of a zone that still lie in a shuffle's order, from the bottom."""

    cards: list[int]
    shuffled: int


class Dealing:
    """The shuffled piles of one game, and each seat's luck in the cards drawn from them."""

    def __init__(self, subjects: Subjects) -> None:
        program = subjects.program
        self.luck = Luck[Subject](program.players)
        self._sights = [zone.sight for zone in program.zones]
        self._subjects = subjects
        self._places: list[int] = []
        self._piles: dict[int, Pile] = {}

    def arranged(self, state: State, zone: int, shuffle: bool) -> None:
        if shuffle:
            self._piles[zone] = Pile(state.zones[zone].copy(), len(state.zones[zone]))
        else:
            self._piles.pop(zone, None)

    def pause(self, state: State) -> None:
        """Forgets the piles that are not hidden, since a deciding player may use their order."""
        for zone in [n for n in self._piles if self._sight(state, n) is not Sight.HIDDEN]:
            del self._piles[zone]

    def picked(self, state: State, card: int) -> None:
        self._piles.pop(state.place[card], None)

    def follow(self, state: State) -> list[tuple[int, int]]:
        """Notes the moves since it last looked. Gives each (seat, card) that was laid in the open.

        It compares places, since generated code makes the plainest moves without a call.
        """
        if state.place == self._places:
            return []
        left: dict[int, list[int]] = {}
        for card, (origin, zone) in enumerate(zip(self._places, state.place, strict=False)):
            if origin != zone:
                left.setdefault(origin, []).append(card)
        self._places = state.place.copy()
        laid = []
        for origin, cards in left.items():
            if origin in self._piles:
                self._drawn(state, origin, cards)
            seat = state.keepers[origin]
            if seat is not None and self._sight(state, origin) is not Sight.PUBLIC:
                laid += [
                    (seat, c) for c in cards if self._sight(state, state.place[c]) is Sight.PUBLIC
                ]
        return laid

    def _sight(self, state: State, zone: int) -> Sight:
        return self._sights[state.kinds[zone]]

    def _drawn(self, state: State, zone: int, cards: Sequence[int]) -> None:
        pile, shuffled = self._piles[zone]
        drawn = set(cards).intersection(pile)
        if not (count := len(drawn)):
            return
        from_top = drawn.issuperset(pile[-count:])
        if not from_top and not drawn.issuperset(pile[:count]):
            del self._piles[zone]  # A rule has looked through it.
            return
        by_seat: dict[int, list[int]] = {}
        for card in sorted(drawn):
            if (seat := state.keepers[state.place[card]]) is not None:
                by_seat.setdefault(seat, []).append(card)
        # Late in a player's own deck, a card that is not drawn now soon will be. Such trials would
        # only water the effect down.
        if (keeper := state.keepers[zone]) is not None and 2 * len(pile) <= shuffled:
            by_seat.pop(keeper, None)
        if by_seat:
            among = self._subjects.counted(state, pile)
            for seat, own in by_seat.items():
                if len(own) < len(pile):
                    got = self._subjects.counted(state, own)
                    self.luck.add(seat, got, among, len(own) / len(pile))
        pile[:] = pile[:-count] if from_top else pile[count:]
        self._carry_on(state, sorted(drawn))

    def _carry_on(self, state: State, cards: Sequence[int]) -> None:
        """Treats a new hidden pile of the table as shuffled, if these cards alone make it up."""
        for zone in dict.fromkeys(state.place[card] for card in cards):
            there = state.zones[zone]
            is_stock = state.keepers[zone] is None and self._sight(state, zone) is Sight.HIDDEN
            if is_stock and len(there) > 1 and set(cards).issuperset(there):
                self.arranged(state, zone, shuffle=True)
