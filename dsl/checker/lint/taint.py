"""What a value could give away: a typed expression in, its marks out.

A hidden card may be counted, moved or named, since each reader is told only what they know. Its
face, and whatever is worked out from that, is a *fact* about it, which nothing words safely.
So is the value of a private track.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from dsl import typed
from dsl.checker.sorts import core
from dsl.typed import Op, Over, Sight, Sort


class Seat(NamedTuple):
    """The player who is the local `me`, or some `other`. With no `me`, each player in turn."""

    me: int | None
    other: bool


class Secret(NamedTuple):
    """Cards of a zone that is not public, or the value of a private track.

    `place` is an index in `Tracer.places`. `local` is the first name that was given to the cards.
    """

    place: int
    holder: Seat | None
    is_fact: bool = False
    local: int | None = None


Marks: TypeAlias = frozenset[Seat | Secret]
Names: TypeAlias = dict[int, Marks]
"""The marks of each local, by its number."""

CLEAN: Marks = frozenset()
EVERYONE = Seat(None, other=True)

_READ_FACES = (Op.FACE, Op.TRAITS, Op.FORMS)
_NEIGHBOURS = (Op.RIVAL, Op.RIVALS, Op.NEXT, Op.PREVIOUS)


def secrets(marks: Marks) -> list[Secret]:
    return [mark for mark in marks if isinstance(mark, Secret)]


def facts(marks: Marks) -> Marks:
    return frozenset(mark for mark in secrets(marks) if mark.is_fact)


def faces_of(marks: Marks) -> Marks:
    return frozenset(mark._replace(is_fact=True) for mark in secrets(marks))


def holds_cards(type_: typed.Type) -> bool:
    return core(type_).sort in (Sort.CARD, Sort.ZONE)


def named(marks: Marks, local: typed.Local) -> Marks:
    """The marks that `local` takes. Its cards can then be followed to where they are shown."""
    if not holds_cards(local.type):
        return marks - {EVERYONE}
    if local.type == typed.CARD:
        marks -= facts(marks)
    return frozenset(x._replace(local=x.local or local.number) for x in secrets(marks))


def bound(parameters: Sequence[typed.Local], arguments: Iterable[Marks]) -> Names:
    return {local.number: marks for local, marks in zip(parameters, arguments, strict=True)}


def _is_plain_to_see(node: typed.Operation) -> bool:
    """Everyone knows the length of a private list, and whether a private track is `none`."""
    match node:
        case typed.Operation(Op.COUNT | Op.ANY, (typed.ReadTrack(),)):
            return True
        case typed.Operation(Op.EQUAL | Op.NOT_EQUAL, (typed.ReadTrack(), typed.Constant(None))):
            return True
    return False


class Tracer:
    def __init__(self, program: typed.Program) -> None:
        self.program = program
        self.places: list[typed.Zone | typed.Track] = [*program.zones, *program.tracks]
        self.results: dict[tuple[int, tuple[Marks, ...]], Marks] = {}

    def marks(self, node: typed.Expression | None, names: Names) -> Marks:
        match node:
            case None | typed.Constant():
                return CLEAN
            case typed.Read():
                return names.get(node.local.number, CLEAN)
            case typed.Operation():
                return self._operation(node, names)
            case typed.ZoneOf():
                return self._zone(node, names)
            case typed.ReadTrack() if self.program.tracks[node.track].private:
                place = self.place_of_track(node.track)
                return frozenset({Secret(place, self._holder(node.holder, names), is_fact=True)})
            case typed.Query():
                return self._query(node, names)
            case typed.CallValue():
                return self._call(
                    node.function, tuple(self.marks(x, names) for x in node.arguments)
                )
            case typed.MakeText():
                shown = (argument for argument in node.arguments if argument.type != typed.CARD)
                return facts(self._all(shown, names))
            case typed.ReadColumn() | typed.BestHand() | typed.Beats():
                return faces_of(self._all(typed.children(node), names))
            case typed.Unbeaten():
                items = self.marks(node.items, names)
                return items | faces_of(items)
        return facts(self._all(typed.children(node), names))

    def place_of_track(self, track: int) -> int:
        return len(self.program.zones) + track

    def _all(self, nodes: Iterable[typed.Node], names: Names) -> Marks:
        return CLEAN.union(
            *(self.marks(x, names) for x in nodes if isinstance(x, typed.Expression))
        )

    def _operation(self, node: typed.Operation, names: Names) -> Marks:
        marks = self._all(node.operands, names)
        if node.op is Op.PLAYERS:
            return frozenset({EVERYONE})
        if not marks or _is_plain_to_see(node):
            return CLEAN
        if node.op in _READ_FACES:
            return faces_of(marks)
        if node.op in _NEIGHBOURS:
            own = (mark for mark in marks if isinstance(mark, Seat) and not mark.other)
            return facts(marks) | {Seat(seat.me, other=True) for seat in own}
        if node.op is Op.WITHOUT:
            return self.marks(node.operands[0], names) | facts(marks)
        if holds_cards(node.type) and node.op is not Op.PLACE:
            return frozenset(secrets(marks))
        return facts(marks)

    def _zone(self, node: typed.ZoneOf, names: Names) -> Marks:
        if self.program.zones[node.zone].sight is Sight.PUBLIC:
            return CLEAN
        return frozenset({Secret(node.zone, self._holder(node.holder, names))})

    def _holder(self, holder: typed.Expression | None, names: Names) -> Seat | None:
        return next((mark for mark in self.marks(holder, names) if isinstance(mark, Seat)), None)

    def _query(self, node: typed.Query, names: Names) -> Marks:
        items = self.marks(node.items, names)
        body = self.marks(node.body, names | {node.item.number: items})
        if node.over in (Over.EACH, Over.JOINED):
            return body | facts(items)
        if node.over is Over.LEFTOVER:
            return items | faces_of(items)
        return (items - {EVERYONE}) | facts(body)

    def _call(self, index: int, arguments: tuple[Marks, ...]) -> Marks:
        if (index, arguments) not in self.results:
            self.results[index, arguments] = CLEAN  # What a value that uses itself reads meanwhile.
            function = self.program.functions[index]
            names = bound(function.parameters, arguments)
            self.results[index, arguments] = self._answers(function.body, names)
        return self.results[index, arguments]

    def _answers(self, lines: typed.Block, names: Names) -> Marks:
        found = CLEAN
        for line in lines:
            if isinstance(line, typed.Let):
                names[line.local.number] = self.marks(line.value, names)
            elif isinstance(line, typed.If):
                found |= facts(self.marks(line.condition, names)) | self._answers(line.then, names)
            elif isinstance(line, typed.Return):
                found |= self.marks(line.value, names)
        return found
