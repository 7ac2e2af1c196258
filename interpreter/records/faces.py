"""Caches what is the same in every view of a rulebook: mostly the text of card faces."""

from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from dsl import typed
from dsl.imports.translations import UNTRANSLATED, Translation
from dsl.languages import current_language
from dsl.typed import Holder, Op, Sort
from interpreter.compiler.passes.facts import Facts
from interpreter.compiler.passes.nodes import AsCard
from interpreter.engine.machine import Machine
from interpreter.records.face_layout import FaceLayout

_READS_PLAY = (
    *(typed.ReadTrack, typed.ZoneOf, typed.Allowed, typed.CanTake),
    *(typed.Bearers, typed.Working, typed.Unbeaten, typed.Beats),
)
_OPS_OF_PLAY = (
    Op.CLOCK,
    Op.FACE_DOWN,
    Op.LAID_DOWN,
    Op.FIND_CARD,
    Op.GAME_OVER,
    Op.SCORE,
    Op.TRAITS,
)
_SORTS_OF_PLAY = (Sort.PLAYER, Sort.TEAM, Sort.ZONE)


class Printed(NamedTuple):
    """What a view says of a face. Views share it."""

    name: str
    stands_for: str | None
    traits: list[dict[str, Any]]
    columns: list[dict[str, Any]]
    altered: list[tuple[int, typed.Column, str]]
    """Each column that a rule may alter, with its position and the function that reads it."""


class Drawn(NamedTuple):
    """The latest `look` and `face` of a card. Views share them."""

    look: dict[str, Any]
    face: dict[str, Any]
    inputs: object
    """The columns and looks that they were made from, or None if play can change none."""


LookLine = tuple[typed.Look, str | None, Any]
"""A line, with either its formula, if play may change it, or else its value."""


class FaceCache:
    """A cache for one rulebook in one language. Every reader at every table shares it.

    `fixed_looks` says of each `look` that play cannot change it.
    """

    def __init__(self, program: typed.Program, translation: Translation) -> None:
        self._facts = Facts(program)
        self.fixed_looks = [self._is_fixed(look) for look in program.looks]
        self.printed: dict[tuple[int, int], Printed] = {}
        """By a card's face and the face that it stands for."""
        self.looks: dict[tuple[int, int] | None, list[LookLine]] = {}
        """The same, and under None for a card that the reader does not know."""
        self.layout = FaceLayout(program, translation)
        self.drawn: dict[tuple[int, int], Drawn] = {}
        self.tracks = {
            sort: [(n, x) for n, x in enumerate(program.tracks) if x.holder is sort and not x.quiet]
            for sort in Holder
        }
        self.displays = {
            sort: [(n, each) for n, each in enumerate(program.displays) if each.holder is sort]
            for sort in Holder
        }
        """The tracks and displays that a view lists for each sort of holder, with their numbers."""
        self.zone_order: list[int] | None = None
        """The zones of a view, unless play makes some."""
        self.backs: dict[str, list[dict[str, Any]]] = {}
        """By a zone's key, an unseen card for each place that it has had."""

    def _is_fixed(self, look: typed.Look) -> bool:
        facts = self._facts
        for node in facts.reach(look):
            match node:
                case typed.ReadColumn() if node.column in facts.modified_columns:
                    return False
                case typed.CallValue() if node.function in facts.modified_functions:
                    return False
                case typed.Operation() if node.op in _OPS_OF_PLAY:
                    return False
                case AsCard(named=True):
                    return False
                case typed.MakeText() if any(part.type == typed.CARD for part in node.arguments):
                    return False
                case typed.Operation() if (node.type.item or node.type).sort in _SORTS_OF_PLAY:
                    return False
                case _ if isinstance(node, _READS_PLAY):
                    return False
        return True


_BY_MACHINE = WeakKeyDictionary[Machine, dict[tuple[str, Translation], FaceCache]]()


def face_cache(machine: Machine, translation: Translation = UNTRANSLATED) -> FaceCache:
    caches, key = _BY_MACHINE.setdefault(machine, {}), (current_language().code, translation)
    if key not in caches:
        caches[key] = FaceCache(machine.program, translation)
    return caches[key]
