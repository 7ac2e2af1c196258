"""Who can see what in a traced state, and how a value looks at this moment."""

from collections.abc import Iterable, Sequence
from typing import Any

from dsl import typed
from dsl.typed import Holder, Sort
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
from interpreter.engine.tracing.references import (
    Mix,
    Reference,
    Use,
    is_old,
    lost_and_knew,
    name_hosts,
    now,
    redirected,
    reference_to,
    renew,
)
from interpreter.engine.tracing.secrets import bare
from interpreter.engine.tracing.trace import Trace
from interpreter.kernel.faults import Fault
from interpreter.kernel.knowing.knowledge import Knowledge
from interpreter.kernel.knowing.visibility import Visibility
from interpreter.kernel.state import State

MAX_PARTS = 2_000
"""A text that holds itself twice over doubles with each step, so its wording is cut."""


def trace_of(state: State) -> Trace:
    assert isinstance(state.trace, Trace), "only a traced state knows who has seen what"
    return state.trace


class TracedVisibility(Visibility):
    def marks_of(self, state: State, card: int) -> list[tuple[int, Any, int]]:
        """A secret is noted with its record, so that a sample can draw it afresh."""
        found, secrets = [], trace_of(state).secret_tracks
        for number in self.card_tracks:
            track, value = self.program.tracks[number], state.track(self.layout, number, card)
            secret = secrets.get((number, card))
            is_secret = secret is not None and secret.value == value
            if is_secret or value != track.start:
                readers = self.track_readers(state, number, card) if track.private else -1
                found.append((number, secret if is_secret else value, readers))
        return found

    def before_mix(
        self, state: State, cards: Sequence[int], readers: int, followed: Sequence[int]
    ) -> None:
        trace = trace_of(state)
        seen = {int(card): trace.knowledge.seen[card] for card in cards}
        trace.mixes = trace.mixes.plus(Mix(now(), readers, seen))
        name_hosts(self.layout, state, seen)
        renew(state, seen)

    def follow(self, state: State, card: int, readers: int) -> None:
        if readers and type(card) is Reference and is_old(state, card):
            trace = trace_of(state)
            trace.mixes = trace.mixes.plus(Use(now(), readers, card))

    placed = staticmethod(reference_to)

    def pass_over(self, state: State, fault: Fault) -> None:
        trace = trace_of(state)
        trace.text_faults = trace.text_faults.plus(fault.with_traceback(None))

    def holder_readers(self, state: State, sort: Holder, holder: int | None) -> int:
        """Those who may see a holder's public tracks: a hidden card's would give it away."""
        if sort is not Holder.CARD or holder is None:
            return self.everyone
        return self.followers(state, holder)

    def track_readers(self, state: State, number: int, holder: int | None) -> int:
        track = self.program.tracks[number]
        if track.private and (number, holder) not in trace_of(state).revealed_tracks:
            return self.holders(state, track.holder, holder)
        return self.holder_readers(state, track.holder, holder)

    def card(self, state: State, card: int) -> CardSeen:
        known: Knowledge = state.knowledge
        return CardSeen(state.face[card], known.seen[card], card in known.face_down)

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

    def kept(self, state: State, value: Any, type: typed.Type) -> Part:
        """As `part`, for the value of a track."""
        is_cards = typed.CARD in (type, type.item)
        return self.part(state, _as_remembered(state, bare(value)) if is_cards else value, type)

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
                arguments = _as_remembered(state, value[1:])
                return TraitSeen(trait.name, several(arguments, (p.type for p in trait.parameters)))
            case Sort.CARD if isinstance(value, CardSeen):
                return value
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


def _as_remembered(state: State, held: Any) -> Any:
    """A card that was named before a mix is not named to those who only see it again."""

    def remembered(card: Reference) -> Any:
        trace = trace_of(state)
        lost, knew = lost_and_knew(card, trace.mixes.since() if is_old(state, card) else ())
        readers = knew | trace.knowledge.seen[card] & ~lost
        return CardSeen(state.face[card], readers, False) if lost else card

    return redirected(held, remembered)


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
