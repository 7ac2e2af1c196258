"""What each reader knows of the cards, as plain data.

Readers are the seats, then a spectator. A set of readers is a bit mask.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from attrs import define

from interpreter.kernel.dealing import Clue, Lists, Mark
from interpreter.kernel.knowing.clues import (
    Clues,
    after_exchange,
    after_mix,
    after_sighting,
    exchanged,
)
from interpreter.kernel.knowing.limits import (
    Limits,
    limits_after_exchange,
    limits_after_mix,
    limits_after_sighting,
)
from interpreter.kernel.quotas import Quota
from interpreter.kernel.state import Grant, Term
from interpreter.wasm.bits import Bits, bits_of, common, has, union, words_of

Use: TypeAlias = tuple[int | None, int, int]
"""A used `once` of a printed trait: its phase, its number and the trait's index."""


class Load(NamedTuple):
    """What one card among `places` carries, with its face if the reader knew that."""

    places: Bits
    face: int | None
    tracks: tuple[Mark, ...] = ()
    """Each value that is not the starting one."""
    grants: tuple[Grant, ...] = ()
    spent: tuple[Use, ...] = ()


class Showing(NamedTuple):
    cards: tuple[int, ...]
    """Sorted."""
    readers: int
    term: Term


class Doubt(NamedTuple):
    """What `holder` has may be a secret from the `blind` readers, until they see any `card`."""

    holder: int
    blind: int
    card: int | None = None
    origin: int = 0
    """Unless 0, the number of the value that the secret came from. Showing that value ends it."""
    is_origin: bool = False
    """Whether `holder` has that very value."""
    region: int = -1
    """Unless -1, the key of a secret region at whose end it begins."""
    is_telling: bool = False
    """Whether a question before that end would show everyone the region's test."""


class NamedCard(NamedTuple):
    """`holder` names a card, and these readers have `lost` track of that card since."""

    holder: int
    card: int
    lost: int


@define(eq=False)
class Knowledge:
    """Only its lists are changed in place."""

    everyone: int
    seen: list[int]
    """By card, the readers who know which card lies at that place."""
    clues: list[Clues]
    limits: list[Limits]
    loads: list[tuple[Load, ...]]

    face_down: tuple[int, ...] = ()
    showings: tuple[Showing, ...] = ()
    held_up: tuple[int, ...] = ()
    """The cards revealed since the last decision, and not moved since."""
    pointed_at: tuple[int, ...] = ()
    """The cards picked since the last pause by a player who does not see into their zone."""
    picked_from: tuple[tuple[int, int], ...] = ()
    """In a branch: each zone that it picked from, and who could not see which card."""
    shuffled_owners: tuple[tuple[int, int | None], ...] = ()
    """The cards shuffled since a player last held them, with their owners in no true order."""
    disguises: tuple[tuple[int | None, Lists], ...] = ()
    """For each `create` of a secret list: whose it is, and the lists that others may suppose."""

    # Only for a game that has no trace to follow its secret values: see `doubts.py`.
    doubts: tuple[Doubt, ...] = ()
    names: tuple[NamedCard, ...] = ()
    origins: int = 0
    step_depth: int = 0
    looks: tuple[int, ...] = ()
    """The unknown cards whose faces the running step has read, and as `~card`, whose tracks."""
    drawn: int = 0
    """`State.drawn`, as it was when that step began."""

    def clone(self) -> Knowledge:
        return Knowledge(
            self.everyone, self.seen.copy(), self.clues.copy(), self.limits.copy(),
            self.loads.copy(), self.face_down, self.showings, self.held_up, self.pointed_at,
            self.picked_from, self.shuffled_owners, self.disguises, self.doubts, self.names,
            self.origins,
        )  # fmt: skip

    def add(self, card: int) -> None:
        """Takes in the new cards up to this one, known to all."""
        self.seen.extend([self.everyone] * (card + 1 - len(self.seen)))

    def conceal(self, cards: Sequence[int], stand_in: int, readers: int) -> None:
        """These readers do not know what the new cards are. `stand_in` is negative."""
        faces = [stand_in] * len(self.seen)
        for card in cards:
            self.mix((card,), faces, readers)

    def see(self, card: int, face: int, readers: int) -> None:
        """Shows these readers that `face` lies at this place."""
        learners = readers & ~self.seen[card]
        if learners:
            self.seen[card] |= learners
            for reader, clues in enumerate(self.clues):
                if learners >> reader & 1:
                    self.clues[reader] = after_sighting(clues, card, face)
                    if self.limits[reader]:
                        self.limits[reader] = limits_after_sighting(self.limits[reader], card, face)

    def mix(self, cards: Sequence[int], faces: Sequence[int], readers: int) -> None:
        """For these readers, each of `cards` is now only known to be among their places."""
        seen, mixed = self.seen, bits_of(cards)
        for reader, clues in enumerate(self.clues):
            if readers >> reader & 1:
                lost = [faces[card] for card in cards if seen[card] >> reader & 1]
                after = self.clues[reader] = after_mix(clues, mixed, lost)
                if self.limits[reader]:
                    self.limits[reader] = limits_after_mix(self.limits[reader], mixed, lost, after)
                if self.loads[reader]:
                    self.loads[reader] = tuple([_spread(n, mixed) for n in self.loads[reader]])
        for card in cards:
            seen[card] &= ~readers

    def exchange(self, one: int, other: int, readers: int) -> None:
        """These readers now take each of two identical cards for the other."""
        pair = bits_of((one, other))
        unlike = (self.seen[one] ^ self.seen[other]) & readers
        self.seen[one] ^= unlike
        self.seen[other] ^= unlike
        for reader, clues in enumerate(self.clues):
            if readers >> reader & 1:
                self.clues[reader] = after_exchange(clues, pair)
                self.limits[reader] = limits_after_exchange(self.limits[reader], pair)
                loads = [n._replace(places=exchanged(n.places, pair)) for n in self.loads[reader]]
                self.set_loads(reader, loads)

    def trade_faces(self, card: int, spare: int) -> None:
        """What was known of each face goes with it. What the card carries stays, on any face."""
        loads = self.loads.copy()
        self.exchange(card, spare, self.everyone)
        for reader, own in enumerate(loads):
            self.set_loads(
                reader, [n._replace(face=None) if has(n.places, card) else n for n in own]
            )

    def set_loads(self, reader: int, loads: Sequence[Load]) -> None:
        kept = [n for n in loads if n.places and (n.tracks or n.grants or n.spent)]
        self.loads[reader] = tuple(kept)

    def clues_at(self, reader: int, places: Sequence[int]) -> list[Clue]:
        """The reader's clues, narrowest first. `places` lists every card in the order of the table.

        They go by positions in that list, so that neither card ids nor hidden faces have a say.
        """
        known = self.clues[reader]
        clues = [
            Clue(
                [position for position, card in enumerate(places) if has(among, card)], known[among]
            )
            for among in known
        ]
        return sorted(clues, key=lambda clue: (len(clue.positions), clue))

    def quotas_at(self, reader: int, places: Sequence[int]) -> list[Quota]:
        """The reader's limits, by positions in `places`."""
        return [
            Quota([n for n, card in enumerate(places) if has(among, card)], words_of(faces), most)
            for among, faces, most in self.limits[reader]
        ]

    def keep_only(self, reader: int, faces: Sequence[int]) -> None:
        """The game has been dealt afresh for `reader`, and its cards now have `faces`.

        The others' clues tell of the true game, so they know only which faces they do not see.
        """
        for other in range(len(self.clues)):
            if other != reader:
                unseen = [card for card, mask in enumerate(self.seen) if not mask >> other & 1]
                self.loads[other], self.limits[other] = (), ()
                self.clues[other] = after_mix({}, bits_of(unseen), [faces[n] for n in unseen])


def new_knowledge(seats: int) -> Knowledge:
    no_clues: Clues = {}
    no_loads: tuple[Load, ...] = ()
    no_limits: Limits = ()
    readers = seats + 1
    return Knowledge(
        (1 << readers) - 1, [], [no_clues] * readers, [no_limits] * readers, [no_loads] * readers
    )


def _spread(load: Load, mixed: Bits) -> Load:
    return load._replace(places=union(load.places, mixed)) if common(load.places, mixed) else load


def but(cards: Sequence[int], others: Sequence[int]) -> tuple[int, ...]:
    """The cards that are not among `others`."""
    return tuple([card for card in cards if card not in others]) if cards else ()
