"""Works out simple expressions of the typed form, from what one seat knows."""

from collections.abc import Mapping
from typing import Any

from dsl import typed
from dsl.typed import Op, Sight
from dsl.typed.operations import OPERATIONS
from interpreter.compiler.passes.nodes import FaceOf
from interpreter.engine.machine import Machine
from interpreter.engine.tracing.secrets import bare
from interpreter.records.reader_state import ReaderState

Locals = Mapping[int, Any]


class UnknownValue(Exception):
    """The seat cannot tell, or the expression is of a kind that is not worked out here."""


class KnownValues:
    """Reads the game as it stands. What the caller says has changed since becomes unknown."""

    def __init__(self, machine: Machine, reader_state: ReaderState, seat: int) -> None:
        self._machine, self._reader_state, self._seat = machine, reader_state, seat
        self._state = reader_state.own
        self.tracks: dict[tuple[int, int | None], Any] = {}
        """The tracks that have changed. One whose value is not known holds UnknownValue."""
        self.cards_moved = False

    def value(self, node: typed.Expression | None, locals: Locals) -> Any:
        """Raises UnknownValue."""
        program, state = self._machine.program, self._state
        match node:
            case None:
                return None
            case typed.Constant(value=value):
                return value
            case typed.Read(local=local) if local.number in locals:
                return locals[local.number]
            case typed.Operation():
                return self._operation(node, locals)
            case typed.ZoneOf(zone=kind, holder=holder) if not program.zones[kind].groups:
                [zone] = state.zones_of(self._machine.layout, kind, self._holder(holder, locals))
                return zone
            case typed.ReadTrack(track=track, holder=holder):
                return self.track(track, self._holder(holder, locals))
            case FaceOf(card=card, own=own):
                return (state.face if own else state.acts)[self._known_card(card, locals)]
            case typed.ReadColumn():
                return self._column(node, locals)
            case typed.CallValue(function=number, arguments=arguments):
                facts = self._machine.compiled.facts
                if not (self._may_have_changed(node) or facts.reads_secrets(node)):
                    return self._call(f"value{number}", *(self.value(a, locals) for a in arguments))
        raise UnknownValue

    def _operation(self, node: typed.Operation, locals: Locals) -> Any:
        state, operands = self._state, (self.value(each, locals) for each in node.operands)
        match node.op, node.operands:
            case Op.AND, _:
                return all(operands)
            case Op.OR, _:
                return any(operands)
            case Op.IF, (condition, then, otherwise):
                return self.value(then if self.value(condition, locals) else otherwise, locals)
            case Op.COUNT | Op.ANY, (typed.Operation(op=Op.CARDS, operands=(zone,)),):
                size = len(self._pile(zone, locals))
                return size if node.op is Op.COUNT else size > 0
            case Op.CARDS, (zone,):
                kind = self._machine.program.zones[state.kinds[self._holder(zone, locals) or 0]]
                if kind.sight is Sight.PUBLIC:
                    return self._pile(zone, locals)
            case Op.RIVAL, (player,) if len(state.alive) == 2:
                me = self._holder(player, locals)
                return next(seat for seat in state.alive if seat != me)
            case Op.OWNER | Op.PLACE, (card,) if not self.cards_moved:
                places = state.owner if node.op is Op.OWNER else state.place
                return places[self._known_card(card, locals)]
        declared = OPERATIONS[node.op]
        if declared.value is None:
            raise UnknownValue
        values = list(operands)
        has_none = any(each is None or (type(each) is tuple and None in each) for each in values)
        if has_none and node.op not in (Op.EQUAL, Op.NOT_EQUAL):
            raise UnknownValue
        if node.op is Op.RANGE or not (declared.has_value is None or declared.has_value(*values)):
            raise UnknownValue
        return declared.value(*values)

    def _pile(self, zone: typed.Expression, locals: Locals) -> tuple[int, ...]:
        if self.cards_moved:
            raise UnknownValue
        return tuple(map(int, self._state.zones[self._holder(zone, locals) or 0]))

    def _holder(self, node: typed.Expression | None, locals: Locals) -> int | None:
        """None only where the rule names no holder."""
        holder: int | None = self.value(node, locals)
        if node is not None and (holder is None or holder < 0):
            raise UnknownValue
        return holder

    def _known_card(self, node: typed.Expression, locals: Locals) -> int:
        card = self._holder(node, locals)
        if card is None or not self._reader_state.knows(card):
            raise UnknownValue
        return card

    def track(self, track: int, holder: int | None) -> Any:
        if (track, holder) in self.tracks:
            if (value := self.tracks[track, holder]) is UnknownValue:
                raise UnknownValue
            return value
        machine, state = self._machine, self._reader_state.state
        with machine.traced.runtime.secrets.watching(state) as readers:
            value = state.track(machine.layout, track, holder)
        if not readers[0] >> self._seat & 1:
            raise UnknownValue
        return bare(value)

    def _column(self, node: typed.ReadColumn, locals: Locals) -> Any:
        cells, function = self._machine.program.columns[node.column].cells, f"column{node.column}"
        is_altered = not node.printed and function in self._machine.traced.runtime.names
        if node.subject.type != typed.CARD:
            if is_altered:
                raise UnknownValue
            return cells[self._holder(node.subject, locals) or 0]
        card = self._known_card(node.subject, locals)
        if not is_altered:
            return cells[(self._state.face if node.printed else self._state.acts)[card]]
        if self.cards_moved or self.tracks:
            raise UnknownValue
        return self._call(function, card)

    def _may_have_changed(self, node: typed.CallValue) -> bool:
        if not (self.cards_moved or self.tracks):
            return False
        facts, changed = self._machine.compiled.facts, {track for track, _ in self.tracks}
        for part in facts.reach(node):
            match part:
                case typed.ReadTrack(track=track) if track in changed:
                    return True
                case typed.ReadColumn(column=column) if column in facts.modified_columns:
                    return True
                case typed.CallValue(function=function) if function in facts.modified_functions:
                    return True
                case typed.ZoneOf() | typed.Operation(op=Op.PLACE | Op.OWNER) if self.cards_moved:
                    return True
        return False

    def _call(self, function: str, *arguments: object) -> Any:
        result = self._reader_state.evaluate(function, *arguments, shows_quiet=False)
        if result.withheld or result.fault is not None:
            raise UnknownValue
        return bare(result.value)
