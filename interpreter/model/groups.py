"""Groups: zones made in play, bound to a pattern, in which wild cards stand for other faces."""

from collections.abc import Callable, Sequence

from dsl.typed import Holder
from interpreter.model.faults import Cause, Fault
from interpreter.model.layout import Layout
from interpreter.model.patterns import PatternMatcher
from interpreter.model.state import State

ReadCards = Callable[[State, Sequence[int]], tuple[PatternMatcher, Sequence[int]]]
"""Reads a pattern's terms on some cards. It gives a matcher, and that matcher's id for each."""


def add_zone(state: State, kind: int, holder: int | None, keeper: int | None) -> int:
    state.zones.append([])
    state.kinds += (kind,)
    state.holders += (holder,)
    state.keepers += (keeper,)
    return len(state.zones) - 1


def stand_ins(state: State, cards: Sequence[int]) -> list[int | None]:
    """For each card, the other face that it stands for, if any."""
    acts, face = state.acts, state.face
    return [None if card < 0 or acts[card] == face[card] else acts[card] for card in cards]


class Groups:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.kinds = frozenset(n for n, zone in enumerate(layout.program.zones) if zone.groups)
        # Filled in by the engine: a pattern's terms are compiled code.
        self.matchers: list[ReadCards] = []

    def new_group(self, state: State, kind: int, holder: int | None) -> int:
        """An empty group, listed once it has a card. Old ones are reused, so state stays small."""
        sort = self._layout.program.zones[kind].holder
        if holder is None and sort is not Holder.TABLE:
            raise Fault(Cause.NONE)
        for zone in range(len(self._layout.kinds), len(state.zones)):
            if not state.zones[zone] and (state.kinds[zone], state.holders[zone]) == (kind, holder):
                return zone
        if sort is Holder.CARD and holder is not None:
            return add_zone(state, kind, holder, state.owner[holder])
        return add_zone(state, kind, holder, holder if sort is Holder.PLAYER else None)

    def forms(self, state: State, cards: Sequence[int], pattern: int) -> bool:
        matcher, ids = self.matchers[pattern](state, cards)
        return matcher.fits(ids, stand_ins(state, cards), state.spend)

    def bind_group(self, state: State, group: int, patterns: Sequence[int]) -> None:
        cards = state.zones[group]
        for pattern in patterns:
            matcher, ids = self.matchers[pattern](state, cards)
            reading = matcher.written_reading(ids)
            if reading is not None:
                state.patterns = {**state.patterns, group: pattern}
                meant = matcher.faces_meant(reading, [state.face[card] for card in cards])
                for card, face in zip(cards, meant, strict=True):
                    _stand_for(state, card, face)
                return
        raise Fault(Cause.NO_PATTERN)

    def left(self, state: State, card: int, group: int) -> None:
        _stand_for(state, card, state.face[card])
        if not state.zones[group]:
            self._list(state, group, listed=False)
            state.patterns = {zone: n for zone, n in state.patterns.items() if zone != group}

    def entered(self, state: State, card: int, group: int) -> None:
        self._list(state, group, listed=True)
        if card not in state.intent:
            return
        pattern, face = state.intent[card]
        state.intent = {other: meant for other, meant in state.intent.items() if other != card}
        state.patterns = {group: pattern, **state.patterns}
        _stand_for(state, card, face)
        cards = state.zones[group]
        matcher, ids = self.matchers[pattern](state, cards)
        pairs = zip(ids, stand_ins(state, cards), strict=True)
        order = matcher.laid_out([own if meant is None else meant for own, meant in pairs])
        cards[:] = [cards[index] for index in order]

    def _list(self, state: State, group: int, listed: bool) -> None:
        layout, kind = self._layout, state.kinds[group]
        sort = layout.program.zones[kind].holder
        values, index = state.slot(layout, sort, layout.zone_base[kind], state.holders[group])
        if not listed:
            values[index] = tuple(other for other in values[index] if other != group)
        elif group not in values[index]:
            values[index] += (group,)


def _stand_for(state: State, card: int, face: int) -> None:
    if state.acts[card] != face:
        state.acts = (*state.acts[:card], face, *state.acts[card + 1 :])
