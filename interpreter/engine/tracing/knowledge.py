"""What each reader knows of where the cards lie.

From sightings and shuffles it keeps who sees each card, and the clues from which a sample is
dealt. A card's id follows the physical card, so it also names the place where
that card lies. Readers are the seats, then a spectator. Sets of readers or places are bit masks.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from interpreter.kernel.dealing import Clue
from interpreter.kernel.state import Grant

# For each set of places, the sorted faces that lie somewhere in it: one face for each card that
# the reader does not see. Never changed once built, so that clones can share them. The order
# of the entries comes from what was observed and never from card ids, so it may settle ties.
# A negative number stands for a card made in secret, which may have any face.
Clues = dict[int, tuple[int, ...]]


class Load(NamedTuple):
    """What one card among `places` carries, with its face if the reader knew that."""

    places: int
    face: int | None
    tracks: Mapping[int, Any]
    """By track, each value that is not the starting one."""
    grants: tuple[Grant, ...] = ()
    spent: frozenset[tuple[Any, ...]] = frozenset()
    """Each used `once` of a printed trait: its phase, its number and the trait's index."""
    added: frozenset[int] = frozenset()
    """The tracks that were added to unseen, so that the card may have more."""


class Knowledge:
    """`seen[card]` holds the readers who know which card lies at that place."""

    __slots__ = ("_clues", "loads", "seen")

    def __init__(self, readers: int) -> None:
        """`readers` counts the spectator."""
        self.seen: list[int] = []
        self._clues: list[Clues] = [{}] * readers
        self.loads: list[tuple[Load, ...]] = [()] * readers

    def add(self, card: int) -> None:
        """Take in a new card, known to all."""
        everyone = (1 << len(self._clues)) - 1
        self.seen += [everyone] * (card + 1 - len(self.seen))

    def conceal(self, cards: Sequence[int], stand_in: int, readers_mask: int) -> None:
        """These readers do not know what the new cards are. `stand_in` is negative."""
        for card in cards:
            self.mix((card,), {card: stand_in}, readers_mask)

    def see(self, card: int, face: int, readers_mask: int) -> None:
        """Show these readers that `face` lies at this place."""
        learners = readers_mask & ~self.seen[card]
        if not learners:
            return
        self.seen[card] |= learners
        for reader, clues in enumerate(self._clues):
            if learners >> reader & 1:
                self._clues[reader] = _after_sighting(clues, 1 << card, face)

    def mix(
        self, cards: Sequence[int], faces: Sequence[int] | Mapping[int, int], readers_mask: int
    ) -> None:
        """For these readers, each of `cards` is now only known to be among their places."""
        seen = self.seen
        mixed = sum(1 << card for card in cards)
        for reader, clues in enumerate(self._clues):
            if readers_mask >> reader & 1:
                lost = [faces[card] for card in cards if seen[card] >> reader & 1]
                self._clues[reader] = _after_mix(clues, mixed, lost)
                if loads := self.loads[reader]:
                    self.loads[reader] = tuple(
                        load._replace(places=load.places | mixed) if load.places & mixed else load
                        for load in loads
                    )
        for card in cards:
            seen[card] &= ~readers_mask

    def exchange(self, one: int, other: int, readers_mask: int) -> None:
        """These readers now take each of two identical cards for the other."""
        pair = 1 << one | 1 << other

        def exchanged(places: int) -> int:
            return places ^ pair if (places & pair).bit_count() == 1 else places

        differing = (self.seen[one] ^ self.seen[other]) & readers_mask
        self.seen[one] ^= differing
        self.seen[other] ^= differing
        for reader, clues in enumerate(self._clues):
            if readers_mask >> reader & 1:
                self._clues[reader] = {exchanged(places): faces for places, faces in clues.items()}
                loads = self.loads[reader]
                self.set_loads(reader, (n._replace(places=exchanged(n.places)) for n in loads))

    def set_loads(self, reader: int, loads: Iterable[Load]) -> None:
        kept = (n for n in loads if n.places and (n.tracks or n.grants or n.spent))
        self.loads[reader] = tuple(kept)

    def clone(self) -> Knowledge:
        twin = Knowledge.__new__(Knowledge)
        twin.seen = self.seen.copy()
        twin._clues = self._clues.copy()
        twin.loads = self.loads.copy()
        return twin

    def clues(self, reader: int, places: Sequence[int]) -> list[Clue]:
        """The reader's clues, narrowest first. `places` lists every card in the order of the table.

        They go by positions in that list, so that neither card ids nor hidden faces have a say.
        """
        clues = [
            Clue([position for position, card in enumerate(places) if mask >> card & 1], faces)
            for mask, faces in self._clues[reader].items()
        ]
        return sorted(clues, key=lambda clue: (len(clue.positions), clue))

    def for_sample(self, reader: int, faces: Sequence[int]) -> Knowledge:
        """The knowledge in a game dealt afresh for `reader`, whose cards now have `faces`.

        The others' clues tell of the true game, so they know only which faces they do not see.
        """
        sample = self.clone()
        for other in range(len(self._clues)):
            if other != reader:
                unseen = [card for card, mask in enumerate(self.seen) if not mask >> other & 1]
                places = sum(1 << card for card in unseen)
                sample.loads[other] = ()
                sample._clues[other] = _after_mix({}, places, [faces[card] for card in unseen])
        return sample


def _note(clues: Clues, places: int, faces: tuple[int, ...]) -> None:
    if faces:
        clues[places] = tuple(sorted(clues[places] + faces)) if places in clues else faces


def _after_mix(clues: Clues, mixed: int, lost: list[int]) -> Clues:
    """`lost` are the faces that the reader saw among the mixed places."""
    after: Clues = {}
    for places, faces in clues.items():
        _note(after, places | mixed if places & mixed else places, faces)
    _note(after, mixed, tuple(sorted(lost)))
    return after


def _after_sighting(clues: Clues, place: int, face: int) -> Clues:
    """Spend the narrowest clue that explains `face` lying at `place`.

    The reader cannot tell copies apart. If this was another clue's copy, the spent clue's copy
    is still somewhere in its places, so each other explanation widens to cover them.
    """
    explaining = {
        places: face if face in faces else faces[0]
        for places, faces in clues.items()
        if places & place and (face in faces or faces[0] < 0)
    }
    # A card made in secret comes last, since it can stand for whichever card is left over.
    spent = min(explaining, key=lambda places: (explaining[places] < 0, places.bit_count()))
    after: Clues = {}
    for places, faces in clues.items():
        if places in explaining:
            index = faces.index(explaining[places])
            faces = faces[:index] + faces[index + 1 :]
            if places != spent:
                _note(after, (places | spent) & ~place, (explaining[places],))
        _note(after, places & ~place, faces)
    return after
