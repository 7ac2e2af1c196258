"""What the table database holds of a table, beside its rules and its seating."""

from typing import NamedTuple

from attrs import field, frozen

from dsl import Deck
from interpreter.players.web.storage.seating import TableSeating


@frozen
class Playtest:
    """Marks a table of the studio. `example` is the line of the one that it starts from."""

    open_hands: bool = False
    example: int | None = None


@frozen
class Setup:
    """What never changes at a table, but for its rules.

    `timed` is whether moves carry the real clock, and `seeded` whether somebody chose the seed.
    `one_screen` is whether its people share a device, or None if nobody said.
    """

    title: str
    kinds: tuple[str, ...]
    preset: str | None
    options: dict[str, str]
    pace: int
    timed: bool
    seeded: bool
    seed: int = field(repr=False)
    opening: tuple[int, ...] = field(repr=False)
    secret: str = field(repr=False)
    playtest: Playtest | None = None
    one_screen: bool | None = None
    decks: tuple[Deck | None, ...] = field(default=(), repr=False)

    @property
    def open_hands(self) -> bool:
        return self.playtest is not None and self.playtest.open_hands


class StoredMove(NamedTuple):
    """A choice by its key, or with None, an undo; and the chance outcomes that followed it."""

    seat: int
    key: str | None
    seconds: int
    chances: tuple[int, ...] = ()


class ChatMessage(NamedTuple):
    """One with no `name` tells of something that happened at the table.

    Its `text` is English, and `event` is the JSON from which it is worded in any language.
    """

    seat: int | None
    name: str
    text: str
    event: str = ""


@frozen
class Note:
    """A note on the position after the table's first `step` moves, and then those `taken_back`."""

    seat: int | None
    name: str
    text: str
    step: int
    taken_back: tuple[StoredMove, ...] = ()


class Listing(NamedTuple):
    """`rulebook` is a file's name. `winners` are None until the table is known to have ended."""

    id: str
    created: str
    over: bool
    seating: TableSeating
    setup: Setup
    rulebook: str
    version: str
    played: str
    winners: tuple[int, ...] | None
    notes: int
