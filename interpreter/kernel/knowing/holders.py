"""What can hold a secret value or the name of a card, and how the readers lose track of that card.

A *holder* is the number that the compiler gave a variable, or one of those below.
"""

from collections.abc import Sequence
from typing import Final

from dsl.typed import Holder, holds_cards
from interpreter.kernel.knowing.knowledge import Doubt, Knowledge, NamedCard
from interpreter.kernel.knowing.visibility import Visibility
from interpreter.kernel.knowing.witness import cards_in
from interpreter.kernel.layout import Layout
from interpreter.kernel.state import State

LASTING: Final = -1
"""A track, a result or anything else that may outlast a variable."""
LANDING: Final = -2
"""The effects of a `together` until they have landed, or the hooks that an `at once` holds back."""
REGION: Final = -3
"""The test of a secret region, until it is handed to the tracks that the region may set."""
TRACK: Final = -4
"""Less a track's number: that track."""
GIVEN: Final = -(1 << 24)
"""Less a grant's serial number: that grant."""


class DoubtingVisibility(Visibility):
    """Notes which cards, of those that variables and tracks name, the readers lose track of."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._card_parameters = [
            [n for n, local in enumerate(trait.parameters, 1) if holds_cards(local.type)]
            for trait in layout.program.traits
        ]
        self._naming = [
            (n, layout.track_base[n], track.holder, len(layout.holders_of(track.holder)))
            for n, track in enumerate(layout.program.tracks)
            if holds_cards(track.type)
        ]

    def in_tracks(self, state: State) -> list[tuple[int, int]]:
        """Each card that a track or a given trait names, after its holder."""
        found = [
            (GIVEN - grant.serial, card)
            for grant in state.grants
            for index in self._card_parameters[grant.trait[0]]
            for card in cards_in(grant.trait[index])
        ]
        for number, base, sort, holders in self._naming:
            for holder in range(len(state.face) if sort is Holder.CARD else holders):
                values, index = state.slot(self.layout, sort, base, holder)
                found.extend([(TRACK - number, card) for card in cards_in(values[index])])
        return found

    def before_mix(
        self, state: State, cards: Sequence[int], readers: int, followed: Sequence[int]
    ) -> None:
        known: Knowledge = state.knowledge
        names = [*known.names, *[NamedCard(n, card, 0) for n, card in self.in_tracks(state)]]
        for index, name in enumerate(names):
            if name.card in cards and name.card not in followed:
                names[index] = name._replace(lost=name.lost | readers)
        known.names = tuple(dict.fromkeys(names))
        doubts = [after_sightings(known, doubt) for doubt in known.doubts]
        for index, doubt in enumerate(doubts):
            if doubt.card in cards and doubt.blind & readers:
                doubts[index] = doubt._replace(card=None)
        for kind in self.card_zones:  # What a card holds names it too.
            zones = [n for card in cards for n in state.zones_of(self.layout, kind, card)]
            if any(state.zones[zone] for zone in zones):
                doubts.append(Doubt(LASTING, readers))
        known.doubts = tuple(doubts)


def after_sightings(known: Knowledge, doubt: Doubt) -> Doubt:
    return (
        doubt if doubt.card is None else doubt._replace(blind=doubt.blind & ~known.seen[doubt.card])
    )
