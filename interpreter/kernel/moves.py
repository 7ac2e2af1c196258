"""Making, moving and shuffling cards. A card is in exactly one zone."""

from collections.abc import Sequence

from dsl.limits import MAX_CARDS
from dsl.typed import Holder, Sight
from interpreter.kernel.bearers import Bearers
from interpreter.kernel.counting.watching import Watcher
from interpreter.kernel.dealing import Lists
from interpreter.kernel.faults import Cause, Fault
from interpreter.kernel.groups import Groups, add_zone
from interpreter.kernel.layout import Layout
from interpreter.kernel.lists import with_item
from interpreter.kernel.state import State

MAX_LEFT = 32
"""If more cards than this would stay in a zone, taking cards one by one beats filtering it."""


class Moves:
    """`down` (face down) changes only what is known, unless the rules ask which cards are so."""

    def __init__(self, layout: Layout, bearers: Bearers, groups: Groups) -> None:
        program = layout.program
        self._layout = layout
        self._bearers = bearers
        self._groups = groups
        self._has_traits = bool(program.traits)
        self._is_group = [zone.groups for zone in program.zones]
        self._has_groups = any(self._is_group)
        self._card_zones = [n for n, zone in enumerate(program.zones) if zone.holder is Holder.CARD]
        self._zone_bound = [
            (layout.track_base[n], track.while_in, track.start)
            for n, track in enumerate(program.tracks)
            if track.while_in
        ]
        self._plain = layout.moves_are_plain
        self._facing = layout.facing
        self._is_hidden = [zone.sight is Sight.HIDDEN for zone in program.zones]
        self._follows_cards = bool(self._has_traits or self._card_zones or self._zone_bound)
        self._fixed_zones = len(layout.kinds)
        self._has_patterns = bool(program.patterns)
        self._is_bare = not self._follows_cards and self._facing is None
        """Whether nothing follows from a move, unless it is to or from a group."""

    def create(
        self,
        state: State,
        faces: Sequence[int],
        zone: int,
        down: bool,
        disguise: Lists = (),
        knower: int | None = None,
    ) -> tuple[int, ...]:
        layout = self._layout
        first, count = len(state.face), len(faces)
        if first + count > MAX_CARDS:
            raise Fault(Cause.TOO_MANY_CARDS)
        # Each zone that a card brings copies the lists of all zones.
        zones = count * len(self._card_zones)
        copied = first + zones * (len(state.zones) + zones // 2)
        state.spend(count * (1 + layout.stride // 10) + copied // 100)
        state.note_length(first + count)
        cards = tuple(range(first, first + count))
        state.face = (*state.face, *faces)
        state.acts = (*state.acts, *faces)
        state.place.extend([zone] * count)
        state.owner.extend([state.keepers[zone]] * count)
        state.marks.extend(layout.marks * count)
        state.zones[zone].extend(cards)
        if not self._is_bare or zone >= self._fixed_zones:
            for card in cards:
                for kind in self._card_zones:
                    if not self._is_group[kind]:
                        own = add_zone(state, kind, card, state.owner[card])
                        state.marks[card * layout.stride + layout.zone_base[kind]] = (own,)
                self._lay(state, card, down)
                self._settle(state, card, None)
        return cards

    def trade_faces(self, state: State, card: int, spare: int) -> None:
        """The card keeps its place, its tracks and its given traits. Its printed ones are new."""
        old, new = state.face[card], state.face[spare]
        state.spend(1 + len(state.face) // 4)
        state.face = with_item(with_item(state.face, card, new), spare, old)
        state.acts = with_item(with_item(state.acts, card, new), spare, old)
        if self._has_traits:
            state.spent = tuple([use for use in state.spent if use[2] is None or use[2][0] != card])
            self._bearers.rebuild(state)

    def _lay(self, state: State, card: int, down: bool) -> None:
        """In a hidden zone the mark would follow the card through a shuffle, so it gets none."""
        if self._facing is not None:
            is_marked = down and not self._is_hidden[state.kinds[state.place[card]]]
            state.marks[card * self._layout.stride + self._facing] = is_marked

    def turn_up(self, state: State, cards: Sequence[int | None]) -> None:
        state.steps -= len(cards)
        for card in cards:
            if card is not None:
                self._lay(state, card, False)

    def is_laid_down(self, state: State, card: int) -> bool:
        if self._facing is None:
            return False
        return bool(state.marks[card * self._layout.stride + self._facing])

    def is_face_down(self, state: State, card: int) -> bool:
        return self._is_hidden[state.kinds[state.place[card]]] or self.is_laid_down(state, card)

    def find_card(self, state: State, face: int) -> int:
        if face not in state.face:
            raise Fault(Cause.NO_SUCH_CARD, (self._layout.program.faces[face].name,))
        return state.face.index(face)

    def put(
        self, state: State, card: int, zone: int, down: bool = False, bottom: bool = False
    ) -> None:
        if state.watcher is not None:
            watcher: Watcher = state.watcher
            origins = watcher.begin_move(state, (card,))
            self.put(state, card, zone, down, bottom)
            watcher.end_move(state, (card,), origins)
            return
        origin = state.place[card]
        pile = state.zones[origin]
        if pile[-1] == card:
            pile.pop()
        else:
            pile.remove(card)
        if bottom:
            state.zones[zone].insert(0, card)
        else:
            state.zones[zone].append(card)
        state.place[card] = zone
        keeper = state.keepers[zone]
        if keeper is not None:
            state.owner[card] = keeper
        if self._facing is not None:
            self._lay(state, card, down)
        if self._plain or origin == zone:
            return
        # The zones that are there from the start are no groups.
        if self._follows_cards or origin >= self._fixed_zones or zone >= self._fixed_zones:
            self._settle(state, card, origin)

    def put_all(
        self, state: State, cards: Sequence[int], zone: int, down: bool, bottom: bool
    ) -> None:
        if state.watcher is not None:
            watcher: Watcher = state.watcher
            cards = list(cards)  # They may be a zone's own list.
            origins = watcher.begin_move(state, cards)
            self.put_all(state, cards, zone, down, bottom)
            watcher.end_move(state, cards, origins)
            return
        state.steps -= len(cards)
        moved, done = tuple(cards), 0
        if self._is_bare and len(moved) > 1 and not bottom:
            done = self._put_together(state, moved, zone)
        for index in range(done, len(moved)):
            self.put(state, moved[index], zone, down, bottom)

    def _put_together(self, state: State, cards: tuple[int, ...], zone: int) -> int:
        """Moves the first cards at once, as far as they lie in one zone. Gives how many."""
        place, owner, keeper = state.place, state.owner, state.keepers[zone]
        origin, is_group = place[cards[0]], self._has_groups and zone >= self._fixed_zones
        pile, count = state.zones[origin], 0
        if origin == zone or origin >= self._fixed_zones or len(pile) > len(cards) + MAX_LEFT:
            return 0
        if self._has_patterns and is_group:
            return 0
        for card in cards:
            if place[card] != origin:
                break
            place[card] = zone
            if keeper is not None:
                owner[card] = keeper
            count += 1
        left = () if count == len(pile) else [card for card in pile if place[card] == origin]
        pile.clear()
        pile.extend(left)
        state.zones[zone].extend(cards if count == len(cards) else cards[:count])
        if self._has_groups and is_group:
            self._groups.entered(state, cards[0], zone)
        return count

    @staticmethod
    def displaced(
        state: State, cards: Sequence[int | None], first: Sequence[int], latest: Sequence[int]
    ) -> tuple[tuple[int, int], ...]:
        """As a `together` lands: the cards that earlier branches have moved, with their zones.

        `first` has the zone of every card before any branch, and `latest` before this one.
        """
        if first == latest:
            return ()
        state.steps -= len(cards)
        moved = [card for card in cards if card is not None and first[card] != latest[card]]
        return tuple([(card, state.place[card]) for card in moved])

    @staticmethod
    def must_stay(state: State, displaced: Sequence[tuple[int, int]]) -> None:
        for card, zone in displaced:
            if state.place[card] != zone:
                raise Fault(Cause.SAME_CARD)

    def dealing(
        self, state: State, count: int | None, up_to: bool, origin: int, zones: Sequence[int]
    ) -> tuple[int, ...]:
        """The zone that each card of a deal goes to, in turn."""
        there = len(state.zones[origin])
        wanted = there if count is None else max(0, count) * len(zones)
        if wanted > there and not up_to:
            name = self._layout.program.zones[state.kinds[origin]].name
            raise Fault(Cause.TOO_FEW_CARDS, (name, wanted, there))
        if not zones:
            return ()
        dealt = min(wanted, there)
        state.steps -= dealt
        return (tuple(zones) * (dealt // len(zones) + 1))[:dealt]

    def deal(
        self, state: State, origin: int, dealing: Sequence[int], down: bool, bottom: bool
    ) -> None:
        zones, place, owner, keepers = state.zones, state.place, state.owner, state.keepers
        pile = zones[origin]
        left = len(pile) - len(dealing)
        cards = pile[left:]
        if state.watcher is not None:
            watcher: Watcher = state.watcher
            origins = watcher.begin_move(state, cards)
            self.deal(state, origin, dealing, down, bottom)
            watcher.end_move(state, cards, origins)
            return
        if bottom or not self._plain:
            for zone in dealing:
                self.put(state, cards.pop(), zone, down, bottom)
            return
        del pile[left:]
        for zone in dealing:
            card = cards.pop()
            zones[zone].append(card)
            place[card] = zone
            if keepers[zone] is not None:
                owner[card] = keepers[zone]

    def shuffled(self, state: State, zone: int) -> tuple[int, ...]:
        """The zone's cards in a new order, by Fisher and Yates's method, from the top down."""
        cards = state.zones[zone].copy()
        last = len(cards)
        state.steps -= 3 * last
        for other in state.draw(list(range(last, 1, -1))):
            last -= 1
            cards[last], cards[other] = cards[other], cards[last]
        return tuple(cards)

    def arrange(self, state: State, zone: int, order: Sequence[int], shuffle: bool) -> None:
        """An order worked out in a `together` may miss what another branch moved."""
        cards, place = state.zones[zone], state.place
        state.steps -= len(cards)
        if len(order) != len(cards) or [card for card in order if place[card] != zone]:
            order = self.shuffled(state, zone) if shuffle else _sorted_like(cards, order)
        cards.clear()
        cards.extend(order)
        if state.watcher is not None:
            watcher: Watcher = state.watcher
            watcher.arranged(state, zone, shuffle)

    @staticmethod
    def reorder(state: State, zone: int, order: Sequence[int]) -> None:
        """Puts swapped cards in their places. Any that a hook has brought meanwhile stay on top."""
        cards = state.zones[zone]
        if len(cards) > 1:
            state.spend(len(cards))
            places: dict[int, int] = {}
            for place, card in enumerate(order):
                places[card] = place
            cards.sort(key=lambda card: places.get(card, len(order)))

    def _settle(self, state: State, card: int, origin: int | None) -> None:
        """All that follows from a card's new place."""
        zone = state.place[card]
        kind = state.kinds[zone]
        if self._has_groups:
            if origin is not None and self._is_group[state.kinds[origin]]:
                self._groups.left(state, card, origin)
            if self._is_group[kind]:
                self._groups.entered(state, card, zone)
        if self._zone_bound and origin is not None:
            for mark, kinds, start in self._zone_bound:
                if kind not in kinds:
                    state.marks[card * self._layout.stride + mark] = start
        if self._has_traits:
            self._bearers.arrive(state, card, origin)
        if self._card_zones:
            self._hand_over(state, card)

    def _hand_over(self, state: State, host: int) -> None:
        """What a card holds belongs to that card's owner."""
        owner = state.owner[host]
        for kind in self._card_zones:
            for zone in state.zones_of(self._layout, kind, host):
                if state.keepers[zone] == owner:
                    continue
                state.keepers = with_item(state.keepers, zone, owner)
                for card in state.zones[zone]:
                    state.owner[card] = owner
                    self._bearers.refresh(state, card)
                    self._hand_over(state, card)


def _sorted_like(cards: Sequence[int], order: Sequence[int]) -> list[int]:
    """Those of `order` first, and then the others as they were."""
    there, ordered = set(cards), set(order)
    return [*[n for n in order if n in there], *[n for n in cards if n not in ordered]]
