"""What readers learn and forget as cards are picked and revealed, and as play pauses."""

from collections.abc import Sequence
from typing import Any

from dsl import typed
from interpreter.kernel.knowing.hands import keep_shown_copies
from interpreter.kernel.knowing.knowledge import Knowledge, but
from interpreter.kernel.knowing.tracking import (
    draw_out,
    look,
    lose_track,
    put_away,
    zones_holding,
)
from interpreter.kernel.knowing.visibility import Visibility
from interpreter.kernel.plans import Tables
from interpreter.kernel.state import State, Values


class Witness:
    def __init__(self, visibility: Visibility, tables: Tables) -> None:
        self._visibility = visibility
        self._card_picks = [
            [
                [
                    (index, site.secret or pick.node.secret)
                    for index, pick in enumerate(form.picks)
                    if typed.CARD in (pick.node.local.type, pick.node.local.type.item)
                ]
                for form in site.forms
            ]
            for site in tables.sites
        ]

    def reveal(self, state: State, revealed: Any) -> Sequence[int]:
        """Gives those of the cards that were not already face up and known to all."""
        known: Knowledge = state.knowledge
        cards = cards_in(revealed)
        draw_out(self._visibility, state, cards, known.everyone)
        news = [n for n in cards if n in known.face_down or known.seen[n] != known.everyone]
        known.face_down = but(known.face_down, cards)
        known.held_up = (*but(known.held_up, cards), *cards)
        look(self._visibility, state, cards, known.everyone)
        return news

    def chose(
        self, state: State, number: int, captured: Values, answer: Values, in_branch: bool
    ) -> None:
        for index, is_secret in self._card_picks[number][answer[0]]:
            self._blur_picks(state, captured[0], cards_in(answer[1][index]), is_secret, in_branch)

    def _blur_picks(
        self, state: State, player: int, cards: Sequence[int], secret: bool, in_branch: bool
    ) -> None:
        """Others cannot tell which card was picked from where they cannot see.

        An open pick of a card that the player does not see points at a place, which all follow.
        """
        known: Knowledge = state.knowledge
        visibility, others = self._visibility, known.everyone & ~(1 << player)
        unseen = [
            card for card in cards if secret or visibility.card_readers(state, card) >> player & 1
        ]
        for zone in zones_holding(state, unseen):
            if secret or visibility.zone_readers(state, zone) != known.everyone:
                lose_track(visibility, state, state.zones[zone], others)
                if in_branch:
                    known.picked_from = (*known.picked_from, (zone, others))
        if known.showings:
            own = [
                n for n in unseen if visibility.zone_readers(state, state.place[n]) >> player & 1
            ]
            keep_shown_copies(visibility, state, own)
            known.pointed_at = (*known.pointed_at, *but(cards, own))

    def pause(self, state: State) -> None:
        """Play stops for a decision."""
        known: Knowledge = state.knowledge
        if known.held_up:
            put_away(self._visibility, state, known.held_up)
        known.held_up = known.pointed_at = ()

    def join(self, state: State) -> None:
        """The branches of a `together` are about to land. Their picks were made out of sight."""
        for branch in state.branches:
            own: Knowledge = (branch.scratch or state).knowledge
            for zone, readers in own.picked_from:
                lose_track(self._visibility, state, state.zones[zone], readers)


def cards_in(value: Any) -> list[int]:
    """Of a card or a list of cards, without any `none`."""
    if value is None:
        return []
    return [value] if isinstance(value, int) else [card for card in value if card is not None]
