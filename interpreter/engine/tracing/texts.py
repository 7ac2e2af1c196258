"""Compares texts in play. Generated code calls `by_wording`."""

from collections.abc import Sequence
from typing import Any

from dsl import typed
from dsl.text.joining import joined
from dsl.typed import Holder, Op, Sort
from dsl.typed.wording import Wording
from interpreter.engine.tracing.sight import name_of
from interpreter.kernel.lists import face_of
from interpreter.kernel.state import State

_HOLDERS = {Holder.PLAYER: typed.PLAYER, Holder.TEAM: typed.TEAM, Holder.CARD: typed.CARD}


class Texts:
    def __init__(
        self, program: typed.Program, comparings: Sequence[tuple[Op | None, typed.Type]]
    ) -> None:
        self._program = program
        self._comparings = comparings
        self._parameters = [[each.type for each in trait.parameters] for trait in program.traits]

    def by_wording(self, state: State, number: int, *operands: Any) -> Any:
        def name(value: int, type: typed.Type) -> str:
            match type.sort:
                case Sort.ZONE:
                    return self._zone(state, value, wording)
                case Sort.CARD:
                    return self._program.faces[face_of(state, value) or 0].name
                case Sort.TRAIT:
                    return self._program.traits[value].name
            found = name_of(self._program, value, type)
            return "none" if found is None else found

        wording = Wording(self._program.texts, self._parameters.__getitem__, name, state.spend)
        op, type = self._comparings[number]
        return wording.key(operands[0], type) if op is None else wording.compare(op, type, operands)

    def _zone(self, state: State, zone: int, wording: Wording) -> str:
        declared = self._program.zones[state.kinds[zone]]
        if declared.groups:
            return joined([wording.words(card, typed.CARD) for card in state.zones[zone]])
        if declared.holder is Holder.TABLE:
            return f"the {declared.name}"
        return f"{wording.words(state.holders[zone], _HOLDERS[declared.holder])}'s {declared.name}"
