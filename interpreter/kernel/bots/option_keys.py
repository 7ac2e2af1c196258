"""Gives a key to each option of an open question, for a bot's tree.

A key means the same in every sample, and tells no more than the chooser sees: a card is its zone
and its face, or its zone alone where they cannot see it. Players' zones count from the chooser.
"""

from collections.abc import Sequence
from typing import Any

from dsl import typed
from dsl.typed import Holder, Role, Sight, Sort
from interpreter.kernel.chance import GAMMA
from interpreter.kernel.layout import Layout
from interpreter.kernel.picking import ITEM, READING, Cursor
from interpreter.kernel.plans import Asking, Tables
from interpreter.kernel.state import OPTIONS, PATH, PLAYER, SITE, Ask, State, Values

_KEY_BITS = (1 << 61) - 1


def mixed(key: int, part: int) -> int:
    """A hash of both, which is the same in every back end."""
    key = (key * GAMMA + part + 1) & _KEY_BITS
    return (key ^ key >> 29) * GAMMA & _KEY_BITS


def hashed(value: Any) -> int:
    if not isinstance(value, tuple):
        return -1 if value is None else int(value)
    key = len(value)
    for item in value:
        key = mixed(key, hashed(item))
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
        self._fixed_zones, self._stride = len(layout.kinds), layout.stride
        kept = [(track.type.item or track.type).sort for track in program.tracks]
        self._tracks_name_cards = Sort.CARD in kept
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
            return [-1 if turn is None else mixed(turn[0], hashed(turn[1][4])) for turn in options]
        if asking is Asking.ITEM and self._of_cards[site][0][0]:
            return [self._card(state, seat, card, face_down) for card in options]
        if asking is not Asking.FORMS:
            return [hashed(option) for option in options]
        keys: list[int] = []
        depth = _depth(path)
        for form, step, value in options:
            if step == ITEM and self._of_cards[site][form][depth]:
                key = self._card(state, seat, value, face_down)
            elif step == READING:
                key = hashed((value[0], *[face for _, face in value[1]]))
            else:
                key = hashed(value)
            keys.append(mixed(4 * form + step, key))
        return keys

    def firsts_alike(self, state: State, ask: Ask, face_down: Sequence[int]) -> list[int]:
        """For each option, the first that is the same to the chooser, such as another copy."""
        keys = self.keys(state, ask, face_down)
        firsts = list(range(len(keys)))
        latest: dict[int, int] = {}
        for index, key in enumerate(keys):
            if key in latest and self._are_alike(state, ask, face_down, latest[key], index):
                firsts[index] = firsts[latest[key]]
            latest[key] = index
        return firsts

    def _are_alike(
        self, state: State, ask: Ask, face_down: Sequence[int], first: int, second: int
    ) -> bool:
        """Of two options with the same key."""
        one, other = self.card_of(ask, first), self.card_of(ask, second)
        if one is None or other is None:
            return self._asking[ask[SITE]] is not Asking.ANSWER
        if not all(self._sees(state, ask[PLAYER], card, face_down) for card in (one, other)):
            return False
        pile, stride = state.zones[state.place[one]], self._stride
        if self._sights[state.kinds[state.place[one]]] is not Sight.PRIVATE and (
            self._tracks_name_cards or abs(pile.index(one) - pile.index(other)) > 1
        ):
            return False  # On the table, a card's place may count, and a rule may have marked it.
        return (
            state.acts[one] == state.acts[other]
            and state.owner[one] == state.owner[other]
            and all(
                state.marks[one * stride + n] == state.marks[other * stride + n]
                for n in range(1, stride)
            )
            and not any(grant.card == one or grant.card == other for grant in state.grants)
            and not any(n[2] is not None and n[2][0] in (one, other) for n in state.spent)
        )

    def card_of(self, ask: Ask, index: int) -> int | None:
        """The card that an option picks."""
        asking, option = self._asking[ask[SITE]], ask[OPTIONS][index]
        if asking is Asking.MAY or asking is Asking.ANSWER:
            return None
        form, step, value = (0, ITEM, option) if asking is Asking.ITEM else option
        card: int | None = value
        return card if step == ITEM and self._of_cards[ask[SITE]][form][_depth(ask[PATH])] else None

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
        if (keeper := state.keepers[zone]) is not None and zone < self._fixed_zones:
            zone += (keeper - seat) % len(self._teams) - keeper
        face = state.face[card] + 1 if self._sees(state, seat, card, face_down) else 0
        return zone << 32 | face

    def _sees(self, state: State, seat: int, card: int, face_down: Sequence[int]) -> bool:
        zone = state.place[card]
        kind, keeper = state.kinds[zone], state.keepers[zone]
        sight = self._sights[kind]
        if sight is Sight.PUBLIC:
            return card not in face_down
        is_teams = self._is_a_teams[kind] and state.holders[zone] == self._teams[seat]
        is_own = is_teams if keeper is None else keeper == seat
        return sight is not Sight.HIDDEN and is_own == (sight is Sight.PRIVATE)


def _depth(path: Values) -> int:
    """How many picks have been made."""
    if not path:
        return 0
    cursor: Cursor = path[-1]
    return len(cursor.values)
