"""What a save holds: enough to play the game again, and nothing of how the engine runs it."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import field, frozen

from dsl import Deck, Source
from dsl.text.printable import printable
from interpreter.records.conceding import Concession

FORMAT = "cardwright saved game"
VERSION = 2
"""Version 2 adds `decks`, `names`, `talk`, `notes` and `translations`.

A save with none of them is written as version 1.
"""


@frozen
class SavedMove:
    """One move. `key` is None for an undo, and `label` is only for whoever reads the file."""

    seat: int
    key: str | None
    label: str = field(eq=False)
    clock: int | None = None
    chances: tuple[int, ...] = ()
    line: int | None = field(default=None, eq=False)


class Remark(NamedTuple):
    """A line of table talk. One with no `name` tells of something that happened at the table."""

    name: str
    text: str


class SavedNote(NamedTuple):
    """A note on the position after `step` moves, or on a later one that was `taken_back`."""

    step: int
    name: str
    text: str
    taken_back: bool = False


@frozen
class SavedGame:
    """A game's rulebook, settings, seed and moves.

    `rulebook` carries its parts, card lists and translations, and `options` are spelt as in a
    rulebook. `lines` says where each part stood in the file.
    """

    rulebook: Source
    preset: str | None
    options: Mapping[str, str] = field(hash=False)
    seed: int
    seats: tuple[str, ...]
    opening: tuple[int, ...] = ()
    moves: tuple[SavedMove, ...] = ()
    example: int | None = None
    """The line of the example from whose position the game started."""
    finding: str | None = None
    """The code of the fault that the game was saved to show. Its last move may be the cause."""
    concession: Concession | None = None
    decks: tuple[Deck | None, ...] = ()
    names: tuple[str, ...] = ()
    """Empty unless somebody gave a name."""
    talk: tuple[Remark, ...] = ()
    notes: tuple[SavedNote, ...] = ()
    lines: Mapping[str, int] = field(factory=dict, eq=False, repr=False)


class SaveError(Exception):
    """A save that cannot be read, replayed or written."""

    def __init__(self, problem: str, line: int | None = None) -> None:
        super().__init__(problem, line)
        self.problem = problem
        self.line = line

    def __str__(self) -> str:
        return self.problem

    def in_file(self, name: str) -> str:
        place = name if self.line is None else f"{name}:{self.line}"
        return f"{printable(place)}: {self.problem}"
