"""Who can see what in a traced state, and how a value looks at this moment."""

from collections.abc import Iterable, Sequence
from typing import Any

from dsl import typed
from dsl.typed import Holder, Sight, Sort
from interpreter.engine.tracing.messages import (
    CardSeen,
    Message,
    Part,
    Phrase,
    Seat,
    Team,
    TraitSeen,
    ZoneSeen,
)
from interpreter.engine.tracing.secrets import bare
from interpreter.engine.tracing.trace import Trace
from interpreter.kernel.layout import Layout
from interpreter.kernel.state import State

MAX_PARTS = 2_000
"""A text that holds itself twice over doubles with each step, so its wording is cut."""


def trace_of(state: State) -> Trace:
    assert isinstance(state.trace, Trace), "only a traced state knows who has seen what"
    return state.trace


def mask_of(seats: Iterable[int | None]) -> int:
    return sum({1 << seat for seat in seats if seat is not None})


class Eyes:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.program = layout.program

    def holders(self, state: State, sort: Holder, holder: int | None) -> int:
        """The readers who count as that holder."""
        if sort is Holder.TEAM:
            return mask_of(n for n in self.layout.seats if self.layout.team_of(n) == holder)
        if sort is Holder.CARD and holder is not None:
            return mask_of([state.owner[holder]])
        return 0 if holder is None else 1 << holder

    def zone_readers(self, state: State, zone: int) -> int:
        declared = self.program.zones[state.kinds[zone]]
        if declared.sight is Sight.PUBLIC:
            return trace_of(state).everyone
        if declared.sight is Sight.HIDDEN:
            return 0
        holders = self.holders(state, declared.holder, state.holders[zone])
        return holders if declared.sight is Sight.PRIVATE else mask_of(self.layout.seats) & ~holders

    def card_readers(self, state: State, card: int) -> int:
        """Those who have the card in sight now, rather than only remember it."""
        trace = trace_of(state)
        readers = 0 if card in trace.face_down else self.zone_readers(state, state.place[card])
        for showing in trace.showings:
            if card in showing.cards and not showing.term.waiting:
                readers |= showing.readers
        return readers

    def holder_readers(self, state: State, sort: Holder, holder: int | None) -> int:
        """Those who may see a holder's public tracks: a hidden card's would give it away."""
        trace = trace_of(state)
        if sort is not Holder.CARD or holder is None:
            return trace.everyone
        return trace.knowledge.seen[holder] | self.zone_readers(state, state.place[holder])

    def track_readers(self, state: State, number: int, holder: int | None) -> int:
        track = self.program.tracks[number]
        if track.private and (number, holder) not in trace_of(state).revealed_tracks:
            return self.holders(state, track.holder, holder)
        return self.holder_readers(state, track.holder, holder)

    def card(self, state: State, card: int) -> CardSeen:
        trace = trace_of(state)
        return CardSeen(state.face[card], trace.knowledge.seen[card], card in trace.face_down)

    def cards(self, state: State, cards: Iterable[int]) -> tuple[CardSeen, ...]:
        return tuple(self.card(state, card) for card in cards)

    def holder(
        self, state: State, sort: Holder, holder: int | None
    ) -> Seat | Team | CardSeen | None:
        if holder is None:
            return None
        if sort is Holder.CARD:
            return self.card(state, holder)
        return Seat(holder) if sort is Holder.PLAYER else Team(holder)

    def bearer(self, state: State, card: int | None, player: int | None) -> Part:
        if card is not None:
            return self.card(state, card)
        return None if player is None else Seat(player)

    def zone(self, state: State, zone: int) -> ZoneSeen:
        declared = self.program.zones[state.kinds[zone]]
        pattern = state.patterns[zone]
        return ZoneSeen(
            declared.name,
            declared.holder,
            self.holder(state, declared.holder, state.holders[zone]),
            None if pattern is None else self.program.patterns[pattern].shape.name,
            self.cards(state, state.zones[zone]) if declared.groups else None,
        )

    def part(self, state: State, value: Any, type: typed.Type) -> Part:
        value = bare(value)
        if type.sort is Sort.NUMBER and value is not None:  # most of what a view holds
            return int(value)
        return self._part(state, value, type, [MAX_PARTS])

    def parts(
        self, state: State, values: Sequence[Any], locals: Sequence[typed.Local]
    ) -> tuple[Part, ...]:
        pairs = zip(values, locals, strict=True)
        return tuple(self.part(state, value, local.type) for value, local in pairs)

    def declared_arguments(
        self, state: State, rule: typed.Routine | typed.Hook, arguments: Sequence[Any]
    ) -> tuple[Part, ...]:
        """Those that the rulebook names, without the source that comes before them."""
        first = typed.SOURCE_PARAMETERS
        return self.parts(state, arguments[first:], rule.parameters[first:])

    def _part(self, state: State, value: Any, type: typed.Type, room: list[int]) -> Part:
        def several(values: Iterable[Any], types: Iterable[typed.Type]) -> tuple[Part, ...]:
            pairs = zip(values, types, strict=False)
            return tuple(self._part(state, item, sort, room) for item, sort in pairs)

        program = self.program
        if value is None:
            return None
        room[0] -= 20 if type.sort is Sort.TEXT else 1
        if room[0] < 0:
            return Message(Phrase.CUT)
        match type.sort:
            case Sort.LIST:
                return several(value, [type.item or typed.NOTHING] * min(len(value), room[0] + 1))
            case Sort.TEXT:
                return Message(value[0], several(value[1:], program.texts[value[0]].types))
            case Sort.TRAIT:
                trait = program.traits[value[0]]
                return TraitSeen(trait.name, several(value[1:], (p.type for p in trait.parameters)))
            case Sort.CARD if value < 0:  # a face in place of a card
                return name_of(program, ~value, typed.FACE)
            case Sort.CARD:
                return self.card(state, value)
            case Sort.ZONE:
                return self.zone(state, value)
            case Sort.PLAYER:
                return Seat(value)
            case Sort.TEAM:
                return Team(value)
            case Sort.TRUTH:
                return bool(value)
            case Sort.NUMBER:
                return int(value)
        return name_of(program, value, type)


def name_of(program: typed.Program, value: int, type: typed.Type) -> str | None:
    """Of a face, a word, a pattern, or a hand of a ranking. None for no hand."""
    if type.sort is Sort.FACE:
        return program.faces[value].name
    if type.sort is Sort.WORD:
        return program.words[value]
    if type.sort is Sort.PATTERN:
        return program.patterns[value].shape.name
    line = value // typed.HAND_STEP
    return program.rankings[type.of or 0].lines[-line].name if line else None
