"""The same moves as in plain play, with what each reader learns or forgets by them."""

from collections.abc import Sequence

from interpreter.kernel.bearers import Bearers
from interpreter.kernel.dealing import DISGUISED, Lists
from interpreter.kernel.groups import Groups
from interpreter.kernel.knowing.hands import take_shown_copies
from interpreter.kernel.knowing.knowledge import Knowledge, but
from interpreter.kernel.knowing.loads import leave_zones, note_loads
from interpreter.kernel.knowing.tracking import look, lose_track, put_away, zones_holding
from interpreter.kernel.knowing.visibility import Visibility
from interpreter.kernel.moves import Moves
from interpreter.kernel.state import State

Routes = dict[tuple[int, int], list[int]]
"""The cards that go from one zone to another."""


class KnowingMoves(Moves):
    """A state that keeps no knowledge, such as a bot's sample, plays as it does in `Moves`."""

    def __init__(self, visibility: Visibility, bearers: Bearers, groups: Groups) -> None:
        super().__init__(visibility.layout, bearers, groups)
        self._visibility = visibility

    def create(
        self,
        state: State,
        faces: Sequence[int],
        zone: int,
        down: bool,
        disguise: Lists = (),
        knower: int | None = None,
    ) -> tuple[int, ...]:
        cards = Moves.create(self, state, faces, zone, down)
        known: Knowledge | None = state.knowledge
        if known is not None and cards:
            known.add(cards[-1])
            if down:
                known.face_down = (*known.face_down, *cards)
            if disguise:
                readers = self._visibility.card_readers(state, cards[0])
                readers |= 0 if knower is None else 1 << knower
                known.conceal(cards, DISGUISED - len(known.disguises), known.everyone & ~readers)
                known.disguises = (*known.disguises, (knower, disguise))
        return cards

    def put(
        self, state: State, card: int, zone: int, down: bool = False, bottom: bool = False
    ) -> None:
        if state.knowledge is None:
            Moves.put(self, state, card, zone, down, bottom)
        else:
            self._carry(state, [(card, zone)], down, bottom)

    def put_all(
        self, state: State, cards: Sequence[int], zone: int, down: bool, bottom: bool
    ) -> None:
        if state.knowledge is None:
            Moves.put_all(self, state, cards, zone, down, bottom)
        else:
            state.steps -= len(cards)
            self._carry(state, [(card, zone) for card in cards], down, bottom)

    def deal(
        self, state: State, origin: int, dealing: Sequence[int], down: bool, bottom: bool
    ) -> None:
        if state.knowledge is None:
            Moves.deal(self, state, origin, dealing, down, bottom)
        else:
            cards = state.zones[origin][::-1]
            self._carry(state, [(cards[n], zone) for n, zone in enumerate(dealing)], down, bottom)

    def arrange(self, state: State, zone: int, order: Sequence[int], shuffle: bool) -> None:
        Moves.arrange(self, state, zone, order, shuffle)
        known: Knowledge | None = state.knowledge
        if known is None:
            return
        cards = state.zones[zone]
        for index, card in enumerate(cards):
            cards[index] = self._visibility.placed(card)
        if shuffle:
            if state.keepers[zone] is None:
                _mix_owners(state, known, cards)
            showings = [each._replace(cards=but(each.cards, cards)) for each in known.showings]
            known.showings = tuple([showing for showing in showings if showing.cards])
        known.held_up = but(known.held_up, cards)
        lose_track(self._visibility, state, cards, known.everyone)

    def trade_faces(self, state: State, card: int, spare: int) -> None:
        known: Knowledge | None = state.knowledge
        if known is not None:
            self.single_out(state, (card,))
            self._visibility.follow(state, card, known.everyone)
            known.trade_faces(card, spare)
        Moves.trade_faces(self, state, card, spare)
        if known is not None:
            look(self._visibility, state, (card,))

    def put_back(self, state: State, cards: Sequence[int]) -> None:
        """These cards have taken the places of others. Where in a hand would tell of those."""
        for zone in zones_holding(state, cards):
            if self._visibility.is_hand(state, zone):
                lose_track(self._visibility, state, state.zones[zone], self._visibility.everyone)

    def single_out(self, state: State, cards: Sequence[int]) -> None:
        """A rule is about to move these cards. Others cannot tell which of a hand they are.

        They can follow the very cards that have just been revealed, but not from where.
        """
        known: Knowledge = state.knowledge
        for zone in zones_holding(state, cards):
            if not self._visibility.is_hand(state, zone):
                continue
            held, taken = state.zones[zone], [card for card in cards if state.place[card] == zone]
            if held == taken:
                continue
            if all((card in known.held_up) == (card in taken) for card in held):
                held = [card for card in held if card not in taken]
            lose_track(self._visibility, state, held, known.everyone, taken)

    def _hand_over(self, state: State, host: int) -> None:
        """A card's new owner sees into its private zones."""
        Moves._hand_over(self, state, host)
        if state.knowledge is not None:
            for kind in self._card_zones:
                for zone in state.zones_of(self._layout, kind, host):
                    look(self._visibility, state, state.zones[zone])

    def _carry(
        self, state: State, trips: Sequence[tuple[int, int]], down: bool, bottom: bool
    ) -> None:
        """Moves each card to its zone."""
        known: Knowledge = state.knowledge
        visibility, moved = self._visibility, [int(card) for card, _ in trips]
        if down:
            put_away(visibility, state, moved)
        elif known.showings:
            routes = routes_of(state, trips)
            for route in routes:
                readers = visibility.zone_readers(state, route[1])
                take_shown_copies(visibility, state, routes[route], readers, moved)
        # Only a face-down card can be followed by somebody who does not know it.
        followed = [(n, visibility.followers(state, n)) for n in moved if n in known.face_down]
        for card, zone in trips:
            visibility.follow(state, card, known.everyone)
            Moves.put(self, state, visibility.placed(card), zone, down, bottom)
        known.held_up = but(known.held_up, moved)
        if known.shuffled_owners:
            held = [card for card, zone in trips if state.keepers[zone] is not None]
            known.shuffled_owners = tuple([n for n in known.shuffled_owners if n[0] not in held])
        if down or followed:
            lying = but(known.face_down, moved)
            known.face_down = (*lying, *dict.fromkeys(moved)) if down else lying
        look(visibility, state, moved)
        for card, readers in followed:
            note_loads(visibility, state, card, readers & ~visibility.followers(state, card))
        if self._zone_bound:
            leave_zones(visibility, state)


def routes_of(state: State, trips: Sequence[tuple[int, int]]) -> Routes:
    routes: Routes = {}
    for card, zone in dict.fromkeys(trips):
        route = state.place[card], zone
        if route not in routes:
            routes[route] = []
        routes[route].append(card)
    return routes


def _mix_owners(state: State, known: Knowledge, cards: Sequence[int]) -> None:
    """Who last held each card of a shuffled pile would tell the pile's order."""
    owners = state.owner.copy()
    for card, owner in known.shuffled_owners:
        owners[card] = owner
    held = sorted([owner for owner in [owners[card] for card in cards] if owner is not None])
    if held:
        others = [pair for pair in known.shuffled_owners if pair[0] not in cards]
        mixed = [(card, held[n] if n < len(held) else None) for n, card in enumerate(cards)]
        known.shuffled_owners = (*others, *mixed)
