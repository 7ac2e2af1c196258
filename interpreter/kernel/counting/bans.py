"""Tells which options use a card, so that a game can be played again with that card banned."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from interpreter.kernel.counting.subjects import Picking, WatchedSite, WatchPlan
from interpreter.kernel.faults import Fault
from interpreter.kernel.picker import Picker
from interpreter.kernel.picking import ITEM, Cursor
from interpreter.kernel.plans import Asking
from interpreter.kernel.state import OPTIONS, PATH, PLAYER, SITE, Ask, State

NO_FACE: Final = -1
MAX_LOOKAHEAD: Final = 3
"""Steps of one choice."""


class Ban(NamedTuple):
    """From that `decision` on, the seat uses no card of that face while it has another option."""

    face: int
    seat: int
    decision: int


class Bans:
    def __init__(self, plan: WatchPlan, picker: Picker) -> None:
        self._plan, self._picker = plan, picker
        self._has_steps = any(site.asking is Asking.FORMS for site in plan.sites)

    def allowed(self, state: State, ask: Ask, face: int) -> list[int]:
        """The options that do without that face."""
        return [n for n in range(len(ask[OPTIONS])) if self.face_used(state, ask, n) != face]

    def face_used(self, state: State, ask: Ask, index: int) -> int:
        """The face of the card, not a rival's, that an option picks or must go on to pick."""
        intent, depth = state.intent, state.depth
        state.steps = state.budget
        try:
            face = self._needed(state, ask, index, MAX_LOOKAHEAD)
        except Fault:
            face = NO_FACE
        state.intent, state.depth = intent, depth
        return face

    def _needed(self, state: State, ask: Ask, index: int, steps: int) -> int:
        site: WatchedSite = self._plan.sites[ask[SITE]]
        if site.asking is Asking.ITEM:
            return _face(state, ask[PLAYER], site.forms[0].picks[0], ask[OPTIONS][index])
        if site.asking is not Asking.FORMS:
            return NO_FACE
        form, step, item = ask[OPTIONS][index]
        path: Sequence[Cursor] = ask[PATH]
        if step == ITEM:
            picking = site.forms[form].picks[len(path[-1].values) if path else 0]
            face = _face(state, ask[PLAYER], picking, item)
            if face != NO_FACE:
                return face
        following: Ask | None = None
        if self._has_steps and steps:
            following = self._picker.advance(state, ask, ask[OPTIONS][index])[0]
        if following is None or not following[OPTIONS]:
            return NO_FACE
        face = self._needed(state, following, 0, steps - 1)
        for other in range(1, len(following[OPTIONS])):
            if face == NO_FACE or self._needed(state, following, other, steps - 1) != face:
                return NO_FACE
        return face


def _face(state: State, seat: int, picking: Picking, card: int | None) -> int:
    if picking is Picking.NO_CARD or card is None:
        return NO_FACE
    keeper = state.keepers[state.place[card]]
    return state.face[card] if keeper is None or keeper == seat else NO_FACE
