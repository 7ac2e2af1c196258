"""The playout policy at ordering sites: a card's odds, given the cards that it would join.

A card has a *stance* towards the pile that such cards go to, read from a column that sorts the
cards into suits and one that ranks them. What each stance is worth is learnt, so a rulebook in
which those columns mean something else only gets a policy nearer to chance.
"""

from collections.abc import Sequence
from typing import Final

from dsl.typed import Column, Holder, Sort
from interpreter.kernel.bots.option_keys import OptionKeys
from interpreter.kernel.layout import Layout
from interpreter.kernel.state import OPTIONS, Ask, State

LEADS, ASIDE, UNDER, OVER, TAKES = 0, 1, 2, 3, 4
"""The pile is empty; the card is of another suit than the best one there; it is below that one;
it beats that one; it beats that one, and is the last card of the round."""
TRUMP: Final = 5
"""Added to the stance of a card whose suit a track of the table holds."""
STANCES: Final = 10
NO_TRUMP: Final = -2
"""Not -1, which is the suit of a card that has none."""

MAX_SUITS: Final = 8
MAX_FACES: Final = 128
"""Faces past this share their odds with earlier ones."""
BANDS: Final = 3
"""Low, middle and high cards, which learn faster than single ranks do."""


class Tricks:
    """Odds come in *cells*, by stance and face: first for the card, then for one in the pile."""

    def __init__(self, layout: Layout, keys: OptionKeys) -> None:
        program, self._keys = layout.program, keys
        cards = [face for table in program.tables if table.of_cards for face in table.faces]
        columns = [n for n in program.columns if len({n.cells[face] for face in cards}) > 1]
        suits = [n for n in columns if n.type.sort is Sort.FACE]
        suit = next((n for n in suits if len({n.cells[f] for f in cards}) <= MAX_SUITS), None)
        rank = next((n for n in columns if n.type.sort is Sort.NUMBER), None)
        self._suits, self._ranks = (
            _numbers(suit, len(program.faces)),
            _numbers(rank, len(program.faces)),
        )
        self._trumps = [
            base
            for track, base in zip(program.tracks, layout.track_base, strict=True)
            if suit and track.type == suit.type and track.holder is Holder.TABLE
        ][:1]
        self._last, self._faces = len(layout.seats) - 1, max(1, min(len(cards), MAX_FACES))
        places = {face: place % MAX_FACES for place, face in enumerate(cards)}
        self._places = [places.get(face, 0) for face in range(len(program.faces))]
        self.size = 2 * STANCES * self._faces
        self.features = _features(cards[:MAX_FACES] or [0], self._suits, self._ranks)
        """By cell of a card, the features whose weights multiply to give its odds."""
        self.feature_count = 1 + max(max(each) for each in self.features)

    def cells(self, state: State, ask: Ask, pile: Sequence[int]) -> list[int]:
        """The cell of each option, or -1 where it picks no card."""
        trump, best = NO_TRUMP, -1
        for slot in self._trumps:
            trump = NO_TRUMP if state.tracks[slot] is None else state.tracks[slot]
        for card in pile:
            if best < 0 or self._beats(state.face[card], best, trump):
                best = state.face[card]
        cells: list[int] = []
        for index in range(len(ask[OPTIONS])):
            if (picked := self._keys.card_of(ask, index)) is None:
                cells.append(-1)
                continue
            face, stance = state.face[picked], LEADS
            if best >= 0 and self._beats(face, best, trump):
                stance = TAKES if len(pile) == self._last else OVER
            elif best >= 0:
                stance = UNDER if self._suits[face] == self._suits[best] else ASIDE
            stance += TRUMP * int(self._suits[face] == trump)
            cells.append(stance * self._faces + self._places[face])
        return cells

    def beside(self, state: State, cell: int, card: int) -> int:
        """The cell of a card in the pile, for an option of that `cell`."""
        return self.size // 2 + cell - cell % self._faces + self._places[state.face[card]]

    def odds(
        self, state: State, cells: Sequence[int], pile: Sequence[int], table: Sequence[float]
    ) -> list[float]:
        """The probability of each option. `table` has the odds of each cell."""
        found, total = [1.0] * len(cells), 0.0
        for index, cell in enumerate(cells):
            if cell >= 0:
                found[index] = table[cell]
                for card in pile:
                    found[index] *= table[self.beside(state, cell, card)]
            total += found[index]
        for index in range(len(found)):
            found[index] /= total
        return found

    def _beats(self, face: int, best: int, trump: int) -> bool:
        if self._suits[face] == self._suits[best]:
            return self._ranks[face] > self._ranks[best]
        return self._suits[face] == trump


def drawn_by(odds: Sequence[float], roll: float) -> int:
    """The index on which a `roll` from 0 up to 1 falls, given probabilities that add up to 1."""
    for index, chance in enumerate(odds):
        roll -= chance
        if roll < 0:
            return index
    return len(odds) - 1


def _numbers(column: Column | None, faces: int) -> list[int]:
    cells = column.cells if column else [None] * faces
    return [cell if isinstance(cell, int) else -1 for cell in cells] or [-1]


def _features(
    cards: Sequence[int], suits: Sequence[int], ranks: Sequence[int]
) -> list[tuple[int, ...]]:
    order = sorted({ranks[face] for face in cards})
    numbers: dict[object, int] = {}
    found = []
    for is_in_pile in (False, True):
        for stance in range(STANCES):
            for face in cards:
                band = BANDS * order.index(ranks[face]) // len(order)
                shared = ("any", 0), ("suit", suits[face]), ("rank", ranks[face]), ("band", band)
                names = [("face", face), *(() if is_in_pile else shared)]
                keys = ((is_in_pile, stance, name) for name in names)
                found.append(tuple(numbers.setdefault(key, len(numbers)) for key in keys))
    return found
