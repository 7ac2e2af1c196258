"""For a sample: a seat's knowledge in, new faces for the cards that it does not see out.

Cards keep their ids and their places. What a hidden card carries must not tell what it is, so its
tracks, given traits and spent uses go with its face only if the seat saw them put there.
"""

from collections.abc import Mapping
from functools import lru_cache

from dsl.typed import Holder
from interpreter.engine.machine import Machine
from interpreter.model.knowledge import Draw
from interpreter.model.places import cards_by_place
from interpreter.model.sight import trace_of
from interpreter.model.state import State


class _Unseen:
    """What every deal for one seat at one moment has in common."""

    def __init__(self, machine: Machine, known: State, seat: int) -> None:
        layout = self._layout = machine.layout
        trace = trace_of(known)
        self.marks = [
            layout.track_base[number]
            for number, track in enumerate(layout.program.tracks)
            if track.holder is Holder.CARD
        ]
        self.places = cards_by_place(layout, known)
        # What a face-down card on the table carries stays where everyone sees it.
        self.hidden = [
            card
            for card in self.places
            if not machine.eyes.holder_readers(known, Holder.CARD, card) >> seat & 1
        ]
        self.remembered = sorted(
            (known.face[card], history, position)
            for position, card in enumerate(self.hidden)
            if not trace.missed.get(card, 0) >> seat & 1 and (history := self._history(known, card))
        )
        """The hidden cards whose history the seat knows."""
        self.shuffled_piles: dict[int, list[int]] = {}
        for card in filter(trace.shuffled_owners.__contains__, self.places):
            self.shuffled_piles.setdefault(known.place[card], []).append(card)

    def _history(self, state: State, card: int) -> str:
        """Tells copies of one face apart by what they carry. Empty for a card that is as new."""
        layout = self._layout
        marks = [
            (mark, value)
            for mark in self.marks
            if (value := state.marks[card * layout.stride + mark]) != layout.marks[mark]
        ]
        given = [grant.trait for grant in state.grants if grant.card == card]
        spent = sorted(once for _, once, key in state.spent if key and key[0] == card)
        return repr((marks, given, spent)) if marks or given or spent else ""


# A bot draws dozens of samples of one moment, whose traced state never changes. This was a third
# of the cost of each.
_unseen = lru_cache(maxsize=1)(_Unseen)


class Redeal:
    """One deal, which serves both the game and the seat's own branch of a `together`."""

    def __init__(self, machine: Machine, known: State, seat: int, below: Draw) -> None:
        unseen = _unseen(machine, known, seat)
        self._layout = machine.layout
        self._below = below
        self._marks, self.hidden, self.places = unseen.marks, unseen.hidden, unseen.places
        self.faces = tuple(trace_of(known).knowledge.deal(seat, self.places, known.face, below))
        self._heirs = self._find_heirs(unseen)
        self._owners = self._mix_owners(unseen, trace_of(known).shuffled_owners)

    def apply(self, true: State, state: State) -> None:
        """Changes `state`, a copy of `true`."""
        state.face = self.faces
        state.acts = self.faces
        if true.acts != true.face:
            pairs = zip(true.face, true.acts, self.faces, strict=True)
            state.acts = tuple([acts if face == new else new for face, acts, new in pairs])
        for card, owner in self._owners.items():
            if state.keepers[state.place[card]] is None:
                state.owner[card] = owner
        layout, heirs = self._layout, self._heirs
        for mark in self._marks:
            for card in self.hidden:
                state.marks[card * layout.stride + mark] = layout.marks[mark]
            for card, heir in heirs.items():
                state.marks[heir * layout.stride + mark] = true.marks[card * layout.stride + mark]
        dropped = set(self.hidden).difference(heirs)
        state.grants = tuple(
            grant._replace(card=heirs[grant.card]) if grant.card in heirs else grant
            for grant in state.grants
            if grant.card not in dropped
        )
        state.spent = frozenset(
            (phase, once, key and (heirs.get(key[0], key[0]), key[1]))
            for phase, once, key in state.spent
            if not key or key[0] not in dropped
        )

    def _find_heirs(self, unseen: _Unseen) -> dict[int, int]:
        """For each hidden card whose history the seat knows, a place that its face went to."""
        heirs, vacant = {}, self.hidden.copy()
        for face, _, position in unseen.remembered:
            if alike := [card for card in vacant if self.faces[card] == face]:
                heirs[self.hidden[position]] = heir = alike[self._below(len(alike))]
                vacant.remove(heir)
        return heirs

    def _mix_owners(
        self, unseen: _Unseen, owners: Mapping[int, int | None]
    ) -> dict[int, int | None]:
        """Who last held each card of a shuffled pile would tell the pile's order."""
        mixed: dict[int, int | None] = {}
        for cards in unseen.shuffled_piles.values():
            left = [owners[card] for card in cards]
            mixed |= {card: left.pop(self._below(len(left))) for card in cards}
        return mixed
