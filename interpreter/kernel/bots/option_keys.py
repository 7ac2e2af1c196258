"""Gives a key to each option of an open question, for a bot's tree.

A key means the same in every sample, and tells no more than the chooser sees: a card is its zone
and its face, or its zone alone where they cannot see it. Alike options have equal keys.
"""

from collections.abc import Sequence
from typing import Any

from dsl import typed
from dsl.typed import Holder, Role, Sight, Sort
from interpreter.kernel.chance import GAMMA
from interpreter.kernel.layout import Layout
from interpreter.kernel.picking import ITEM, READING, Cursor
from interpreter.kernel.plans import Asking, Tables
from interpreter.kernel.state import Ask, State, Values

_KEY_BITS = (1 << 61) - 1


def mixed(key: int, part: int) -> int:
    """A hash of both, which is the same in every back end."""
    return (key * GAMMA + part + 1) & _KEY_BITS


def _hashed(value: Any) -> int:
    if not isinstance(value, tuple):
        return -1 if value is None else int(value)
    key = len(value)
    for item in value:
        key = mixed(key, _hashed(item))
    return key


class OptionKeys:
    def __init__(self, layout: Layout, tables: Tables) -> None:
        program, sites = layout.program, tables.sites
        self._asking = [site.asking for site in sites]
        self._is_secret = [site.secret for site in sites]
        picks = [[form.picks for form in site.forms] for site in sites]
        self._of_cards = [[[n.item_type.sort is Sort.CARD for n in f] for f in s] for s in picks]
        self._is_secret_pick = [[[n.node.secret for n in f] for f in s] for s in picks]
        self._sights = [zone.sight for zone in program.zones]
        self._is_a_teams = [zone.holder is Holder.TEAM for zone in program.zones]
        self._teams = [layout.team_of(seat) for seat in layout.seats]
        bodies = [routine.body for routine in program.routines if routine.role is not Role.PHASE]
        bodies += [hook.body for hook in program.hooks]
        inside = {node.span for body in bodies for node in typed.walk(*body)}
        self.follow_ups = [site.span in inside or not site.forms for site in sites]
        """By site, whether it asks in the middle of an action, an event or a hook."""

    def keys(self, state: State, ask: Ask, face_down: Sequence[int]) -> list[int]:
        site, seat, options, path, _ = ask
        asking = self._asking[site]
        if asking is Asking.ANSWER:
            return [-1 if turn is None else mixed(turn[0], _hashed(turn[1][4])) for turn in options]
        if asking is Asking.ITEM and self._of_cards[site][0][0]:
            return [self._card(state, seat, card, face_down) for card in options]
        if asking is not Asking.FORMS:
            return [_hashed(option) for option in options]
        keys: list[int] = []
        depth = _depth(path)
        for form, step, value in options:
            if step == ITEM and self._of_cards[site][form][depth]:
                key = self._card(state, seat, value, face_down)
            elif step == READING:
                key = _hashed((value[0], *[face for _, face in value[1]]))
            else:
                key = _hashed(value)
            keys.append(mixed(4 * form + step, key))
        return keys

    def is_open(self, state: State, ask: Ask, index: int) -> bool:
        """Whether the other seats know which option was taken, given the state that it led to."""
        site, _, options, path, _ = ask
        asking = self._asking[site]
        if self._is_secret[site] or asking is Asking.MAY or asking is Asking.ANSWER:
            return not self._is_secret[site]
        form, step, value = (0, ITEM, options[index]) if asking is Asking.ITEM else options[index]
        if step != ITEM or value is None:
            return True
        if self._is_secret_pick[site][form][_depth(path)]:
            return False
        if not self._of_cards[site][form][_depth(path)]:
            return True
        return self._sights[state.kinds[state.place[value]]] is Sight.PUBLIC

    def _card(self, state: State, seat: int, card: int | None, face_down: Sequence[int]) -> int:
        if card is None:
            return -1
        zone = state.place[card]
        kind, keeper = state.kinds[zone], state.keepers[zone]
        sight = self._sights[kind]
        if sight is Sight.PUBLIC:
            is_seen = card not in face_down
        else:
            is_teams = self._is_a_teams[kind] and state.holders[zone] == self._teams[seat]
            is_own = is_teams if keeper is None else keeper == seat
            is_seen = sight is not Sight.HIDDEN and is_own == (sight is Sight.PRIVATE)
        return zone << 32 | (state.face[card] + 1 if is_seen else 0)


def _depth(path: Values) -> int:
    """How many picks have been made."""
    if not path:
        return 0
    cursor: Cursor = path[-1]
    return len(cursor.values)
