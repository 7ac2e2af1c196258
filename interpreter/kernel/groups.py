"""Groups: zones made in play, bound to a pattern, in which wild cards stand for other faces."""

from collections.abc import Sequence

from dsl.typed import Holder
from interpreter.kernel.faults import Cause, Fault
from interpreter.kernel.layout import Layout
from interpreter.kernel.lists import with_item
from interpreter.kernel.matching.matchers import Matchers, stand_ins
from interpreter.kernel.state import State


def add_zone(state: State, kind: int, holder: int | None, keeper: int | None) -> int:
    state.zones.append([])
    state.kinds = (*state.kinds, kind)
    state.holders = (*state.holders, holder)
    state.keepers = (*state.keepers, keeper)
    state.patterns = (*state.patterns, None)
    return len(state.zones) - 1


class Groups:
    def __init__(self, layout: Layout, matchers: Matchers) -> None:
        self._layout = layout
        self._matchers = matchers
        self._has_patterns = bool(layout.program.patterns)

    def new_group(self, state: State, kind: int, holder: int | None) -> int:
        """An empty group, listed once it has a card. Old ones are reused, so state stays small."""
        sort = self._layout.program.zones[kind].holder
        if holder is None and sort is not Holder.TABLE:
            raise Fault(Cause.NONE)
        for zone in range(len(self._layout.kinds), len(state.zones)):
            if (
                not state.zones[zone]
                and state.kinds[zone] == kind
                and state.holders[zone] == holder
            ):
                return zone
        if sort is Holder.CARD and holder is not None:
            return add_zone(state, kind, holder, state.owner[holder])
        return add_zone(state, kind, holder, holder if sort is Holder.PLAYER else None)

    def bind_group(self, state: State, group: int, patterns: Sequence[int]) -> None:
        cards = state.zones[group]
        for pattern in patterns:
            meant = self._matchers.written_reading(state, pattern, cards)
            if meant is not None:
                state.patterns = with_item(state.patterns, group, pattern)
                for index, card in enumerate(cards):
                    _stand_for(state, card, meant[index])
                return
        raise Fault(Cause.NO_PATTERN)

    def left(self, state: State, card: int, group: int) -> None:
        _stand_for(state, card, state.face[card])
        if not state.zones[group]:
            self._list(state, group, False)
            state.patterns = with_item(state.patterns, group, None)

    def entered(self, state: State, card: int, group: int) -> None:
        if state.zones[group][0] == card:  # Otherwise it is listed already.
            self._list(state, group, True)
        if self._has_patterns:
            for picked, pattern, face in state.intent:
                if picked == card:
                    self._bind(state, card, group, pattern, face)
                    return

    def _bind(self, state: State, card: int, group: int, pattern: int, face: int) -> None:
        state.intent = tuple([intent for intent in state.intent if intent[0] != card])
        if state.patterns[group] is None:
            state.patterns = with_item(state.patterns, group, pattern)
        _stand_for(state, card, face)
        cards = state.zones[group]
        order = self._matchers.laid_out(state, pattern, cards, stand_ins(state, cards))
        for place, each in enumerate([cards[index] for index in order]):
            cards[place] = each

    def _list(self, state: State, group: int, listed: bool) -> None:
        layout = self._layout
        kind = state.kinds[group]
        sort = layout.program.zones[kind].holder
        values, index = state.slot(layout, sort, layout.zone_base[kind], state.holders[group])
        groups: tuple[int, ...] = values[index]
        if not listed:
            values[index] = tuple([other for other in groups if other != group])
        elif group not in groups:
            values[index] = (*groups, group)


def _stand_for(state: State, card: int, face: int) -> None:
    if state.acts[card] != face:
        state.acts = with_item(state.acts, card, face)
