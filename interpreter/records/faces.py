"""What is printed on a face reads the same in every view, so it is worded once for a rulebook."""

from collections.abc import Callable, Hashable
from typing import Any
from weakref import WeakKeyDictionary

from dsl import typed
from dsl.typed import Op, Sort
from interpreter.compiler.facts import Facts
from interpreter.compiler.nodes import AsCard
from interpreter.engine.machine import Machine

_READS_PLAY = (
    *(typed.ReadTrack, typed.ZoneOf, typed.Allowed, typed.CanTake),
    *(typed.Bearers, typed.Unbeaten, typed.Beats),
)
_OPS_OF_PLAY = (Op.CLOCK, Op.FIND_CARD, Op.GAME_OVER, Op.SCORE, Op.TRAITS)
_SORTS_OF_PLAY = (Sort.PLAYER, Sort.TEAM, Sort.ZONE)


class Faces:
    """`fixed_looks` says whether play can never change how a face looks."""

    def __init__(self, program: typed.Program) -> None:
        self._facts = Facts(program)
        self._worded: dict[Hashable, Any] = {}
        self.fixed_looks = all(map(self._is_fixed, program.looks))

    def once(self, key: Hashable, word: Callable[[], Any]) -> Any:
        """Shared between views: copy it before handing it out."""
        if key not in self._worded:
            self._worded[key] = word()
        return self._worded[key]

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


_BY_MACHINE: WeakKeyDictionary[Machine, Faces] = WeakKeyDictionary()


def faces_of(machine: Machine) -> Faces:
    if machine not in _BY_MACHINE:
        _BY_MACHINE[machine] = Faces(machine.program)
    return _BY_MACHINE[machine]
