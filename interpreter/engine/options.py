"""An open question of a fast state in, a key for each option out, for a bot's tree.

A key means the same in every sample, and tells no more than the chooser sees: a card is its zone
and its face, or its zone alone where they cannot see it. Alike options have equal keys.
"""

from collections.abc import Hashable, Sequence

from dsl.typed import Holder, Sight, Sort
from interpreter.compiler import Compiled
from interpreter.compiler.tables import Asking, PickPlan
from interpreter.engine.picking import ITEM, READING
from interpreter.model.state import Ask, State


class OptionKeys:
    def __init__(self, compiled: Compiled) -> None:
        self._layout = layout = compiled.layout
        sites = compiled.tables.sites
        self._asking = [site.asking for site in sites]
        self._of_cards = [[list(map(_is_of_cards, f.picks)) for f in site.forms] for site in sites]
        self._zones = layout.program.zones
        self._marks = [
            layout.track_base[number]
            for number, track in enumerate(layout.program.tracks)
            if track.holder is Holder.CARD
        ]

    def keys(self, state: State, ask: Ask, face_down: frozenset[int]) -> Sequence[Hashable]:
        site, seat, options, path, _ = ask
        asking, of_cards = self._asking[site], self._of_cards[site]
        if asking is Asking.MAY:
            return options
        if asking is Asking.ANSWER:
            return [each and (each[0], each[1].trait) for each in options]
        if asking is Asking.ITEM:
            if not of_cards[0][0]:
                return options
            return [self._card(state, seat, card, face_down) for card in options]
        depth = len(path[-1].values) if path else 0
        keys: list[Hashable] = []
        for option in options:
            form, step, value = option
            if step == ITEM and of_cards[form][depth]:
                keys.append((form, self._card(state, seat, value, face_down)))
            elif step == READING:
                keys.append((form, step, value[0], *[face for _, face in value[1]]))
            else:
                keys.append(option)
        return keys

    def _card(
        self, state: State, seat: int, card: int | None, face_down: frozenset[int]
    ) -> Hashable:
        if card is None:
            return None
        zone = state.place[card]
        sight = self._zones[state.kinds[zone]].sight
        if sight is Sight.PUBLIC:
            is_seen = card not in face_down
        else:
            is_own = state.keepers[zone] in (seat, None)
            is_seen = sight is not Sight.HIDDEN and is_own == (sight is Sight.PRIVATE)
        return (zone, state.face[card]) if is_seen else (zone,)


def _is_of_cards(pick: PickPlan) -> bool:
    type = pick.node.local.type
    return (type if pick.node.least is None else type.item or type).sort is Sort.CARD
