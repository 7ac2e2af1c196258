"""Gives a key to each option of an open question in a fast state, for a bot's tree.

A key means the same in every sample, and tells no more than the chooser sees: a card is its zone
and its face, or its zone alone where they cannot see it. Alike options have equal keys.
"""

from collections.abc import Hashable, Sequence

from dsl import typed
from dsl.typed import Holder, Role, Sight, Sort
from interpreter.compiler import Compiled
from interpreter.kernel.picking import ITEM, READING
from interpreter.kernel.plans import Asking, PickPlan
from interpreter.kernel.state import Ask, Bearer, State


class OptionKeys:
    def __init__(self, compiled: Compiled) -> None:
        program, sites = compiled.program, compiled.tables.sites
        self._sites = sites
        self._layout = compiled.layout
        self._of_cards = [[list(map(_is_of_cards, f.picks)) for f in site.forms] for site in sites]
        self._sights = [zone.sight for zone in program.zones]
        bodies = [routine.body for routine in program.routines if routine.role is not Role.PHASE]
        bodies += [hook.body for hook in program.hooks]
        inside = {node.span for body in bodies for node in typed.walk(*body)}
        self.follow_ups = [site.span in inside or not site.forms for site in sites]
        """By site, whether it asks in the middle of an action, an event or a hook."""

    def keys(self, state: State, ask: Ask, face_down: frozenset[int]) -> Sequence[Hashable]:
        site, seat, options, path, _ = ask
        asking, of_cards = self._sites[site].asking, self._of_cards[site]
        if asking is Asking.MAY:
            return options
        if asking is Asking.ANSWER:
            return [turn and _hook_and_trait(*turn) for turn in options]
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
                pattern, meant = value
                keys.append((form, step, pattern, *[face for _, face in meant]))
            else:
                keys.append(option)
        return keys

    def is_open(self, state: State, ask: Ask, index: int) -> bool:
        """Whether the other seats know which option was taken, given the state that it led to."""
        site, _, options, path, _ = ask
        if self._sites[site].secret:
            return False
        match self._sites[site].asking:
            case Asking.ITEM:
                form, step, value = 0, ITEM, options[index]
            case Asking.FORMS:
                form, step, value = options[index]
            case _:
                return True
        if step != ITEM or value is None:
            return True
        depth = len(path[-1].values) if path else 0
        if self._sites[site].forms[form].picks[depth].node.secret:
            return False
        if not self._of_cards[site][form][depth]:
            return True
        return self._sights[state.kinds[state.place[value]]] is Sight.PUBLIC

    def _card(
        self, state: State, seat: int, card: int | None, face_down: frozenset[int]
    ) -> Hashable:
        if card is None:
            return None
        zone = state.place[card]
        sight = self._sights[state.kinds[zone]]
        if sight is Sight.PUBLIC:
            is_seen = card not in face_down
        else:
            keeper = state.keepers[zone]
            is_own = self._is_of_team(state, zone, seat) if keeper is None else keeper == seat
            is_seen = sight is not Sight.HIDDEN and is_own == (sight is Sight.PRIVATE)
        return (zone, state.face[card]) if is_seen else (zone,)

    def _is_of_team(self, state: State, zone: int, seat: int) -> bool:
        layout = self._layout
        is_a_teams = layout.program.zones[state.kinds[zone]].holder is Holder.TEAM
        return is_a_teams and state.holders[zone] == layout.team_of(seat)


def _hook_and_trait(hook: int, bearer: Bearer, _memory: object) -> Hashable:
    return hook, bearer.trait


def _is_of_cards(pick: PickPlan) -> bool:
    return pick.item_type.sort is Sort.CARD
