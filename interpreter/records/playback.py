"""A move as one reader can watch it: a step for each line of their log, with the table as it was.

A step's table is the reader's view of that moment, less what neither their log nor their views
before and after the move would tell:

- a face that none of those names;
- how many unseen cards lie in a `quiet` zone, or have left for one;
- where in another's hand a revealed card lies;
- a display that reads a secret.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from attrs import define

from dsl.typed import Sight
from interpreter.engine.machine import Machine
from interpreter.engine.snapshots import Snapshot
from interpreter.engine.tracing.messages import CardSeen, Message, Part, Phrase, Seat, ZoneSeen
from interpreter.engine.tracing.sight import trace_of
from interpreter.kernel.state import State
from interpreter.records.log import ReaderLog
from interpreter.records.reader_state import Evaluation, ReaderState
from interpreter.records.story import Story
from interpreter.records.views import Json, ViewBuilder, unseen_card
from interpreter.records.wording import capitalised

TEXT = "text"
"""The kind of a line that the rulebook words itself."""

_CHOICES = (Phrase.TOOK, Phrase.CHOSE, Phrase.PASSED)
_CLEARING_UP = tuple(each.value for each in (Phrase.MOVED, Phrase.SHUFFLED, Phrase.LAPSED))
_UNSEEN: Json = {"name": None, "stands_for": None, "columns": [], "traits": [], "tracks": []}


@define
class Step:
    """`cards`, `seats` and `zones` are what the line names. `table` has part of a view's keys."""

    text: str
    kind: str
    cards: list[str]
    seats: list[int]
    zones: list[str]
    table: Json
    phases: int
    """How many of the phases that were running before the move still are."""
    hold: bool = False
    """Whether it stays until it has been seen."""
    joins: bool = False
    """Whether it has the same line of the story, and so the same text, as the step before."""


@define
class Ends:
    """A reader's view, and the traced state, before a move and after it."""

    view_before: Json
    view_after: Json
    state_before: State
    state_after: State


def steps_of(
    machine: Machine,
    snapshots: Sequence[Snapshot],
    reader_log: ReaderLog,
    ends: Ends,
    finish: Callable[[Json], Json],
) -> list[Step]:
    """The steps of the lines that are still open. `finish` is applied to each table built."""
    formatter, after = reader_log.formatter, ends.state_after
    closed = 0 if formatter.reader is None or after.result else trace_of(after).closed
    read = [s for s in snapshots if formatter.is_among(s.readers) and s.line.number >= closed]
    steps = [_step(each, reader_log, ends) for each in read]
    _caption(steps, read, reader_log.story, after)
    named = {name for step in steps for name in step.cards}
    named |= _faces(ends.view_before) | _faces(ends.view_after)
    built: tuple[State, Json] | None = None
    gains = Counter[Part]()
    for number, (step, (line, _, state)) in enumerate(zip(steps, read, strict=True)):
        gains.update(_gains(line.message))
        if number == 0 and line.message.template in _CHOICES:
            continue  # The choice comes before anything that it does.
        if step is steps[-1] and _open_cards(machine, state) == _open_cards(machine, after):
            step.table = ends.view_after
            continue
        if built is None or _contents(built[0]) != _contents(state):
            builder = _StepBuilder(machine, state, reader_log, ends, named, finish)
            built = state, builder.table(gains)
        step.table = built[1]
    return steps


def _gains(message: Message) -> dict[Part, int]:
    """How many cards each zone gains, as the line tells."""
    match message.template, message.arguments:
        case Phrase.MOVED, (tuple(cards), origin, destination, _) if origin != destination:
            return {origin: -len(cards), destination: len(cards)}
        case Phrase.CREATED, (tuple(cards), destination):
            return {destination: len(cards)}
    return {}


def _caption(steps: Sequence[Step], read: Sequence[Snapshot], story: Story, after: State) -> None:
    """Gives each step its line of the story, as that reads once the move is over."""
    story.follow(trace_of(after))
    known = bisect_left(story.numbers, trace_of(after).log.length)
    last = None
    for step, snapshot in zip(steps, read, strict=True):
        index = bisect_left(story.numbers, snapshot.line.number)
        line, step.text, _ = story.tellings[min(story.end_of(index), known) - 1]
        step.joins, last = line == last, line


def hold_showdown(steps: Sequence[Step], after: Json) -> bool:
    """Holds revealed cards that the same move takes away again. Says whether there were any."""
    revealed = {name for s in steps if s.kind == Phrase.REVEALED.value for name in s.cards}
    if not revealed or (revealed <= _faces(after, piles=False) and after["result"] is None):
        return False
    first = next(n for n, step in enumerate(steps) if step.kind == Phrase.REVEALED.value)
    shown = [len(revealed & _faces(step.table, piles=False)) for step in steps[first:]]
    start = end = shown.index(max(shown))
    while end + 1 < len(shown) and shown[end + 1] == shown[start]:
        end += 1
    _hold_last(steps[first + start : first + end + 1])
    return True


def hold_round(steps: Sequence[Step], depth: int) -> None:
    """Holds the outcome of the phase at that depth, which the move has ended."""
    _hold_last([step for step in steps if step.phases > depth])


def shared_phases(before: State, after: State) -> int:
    """How many phases ran in both states. Each run of a phase has a tuple of its own."""
    pairs = zip(trace_of(before).phases.since(), trace_of(after).phases.since(), strict=False)
    return sum(one is other for one, other in pairs)


def _hold_last(steps: Sequence[Step]) -> None:
    """Holds the last step before the cards are cleared away."""
    if steps:
        next((s for s in reversed(steps) if s.kind not in _CLEARING_UP), steps[0]).hold = True


def _step(snapshot: Snapshot, reader_log: ReaderLog, ends: Ends) -> Step:
    message, formatter = snapshot.line.message, reader_log.formatter
    text, parts = reader_log.text_of(snapshot.line), _parts(message.arguments)
    faces = (formatter.face(part) for part in parts if isinstance(part, CardSeen))
    # A long list is only counted, and a line keeps the order of its unseen cards to itself.
    cards = [name for name in faces if name is not None and name in text]
    return Step(
        text,
        message.template.value if isinstance(message.template, Phrase) else TEXT,
        cards,
        [p.seat for p in parts if isinstance(p, Seat) and formatter.part(p) in text],
        [capitalised(formatter.place(p)) for p in message.arguments if isinstance(p, ZoneSeen)],
        ends.view_before,
        shared_phases(ends.state_before, snapshot.state),
    )


def _parts(arguments: tuple[Part, ...]) -> list[Part]:
    found: list[Part] = []
    for each in arguments:
        inner = each.arguments if isinstance(each, Message) else each
        found += _parts(inner) if isinstance(inner, tuple) else (inner,)
    return found


def _faces(table: Json, piles: bool = True) -> set[str]:
    zones = (zone for zone in table["zones"] if piles or not zone["stacked"])
    return {card["name"] for zone in zones for card in zone["cards"] if card["name"] is not None}


def _open_cards(machine: Machine, state: State) -> tuple[object, ...]:
    """What lies in the public zones, and what is held up for all to see."""
    declared = machine.program.zones
    piles = zip(state.zones, state.kinds, strict=True)
    lying = [pile for pile, kind in piles if declared[kind].sight is Sight.PUBLIC]
    return lying, trace_of(state).knowledge.held_up


def _contents(state: State) -> tuple[object, ...]:
    """All that a table is built from."""
    cards = state.zones, state.face, state.acts, state.marks, state.grants
    return *cards, state.tracks, state.alive, _shown(state), trace_of(state).revealed_tracks


def _shown(state: State) -> tuple[object, ...]:
    known = trace_of(state).knowledge
    return known.face_down, known.held_up, known.showings


class _StrictReaderState(ReaderState):
    """A quiet track may hold a secret until the move is over, so none is shown."""

    def evaluate(self, function: str, *arguments: object, shows_quiet: bool = True) -> Evaluation:
        return super().evaluate(function, *arguments, shows_quiet=False)


class _StepBuilder(ViewBuilder):
    """`named` are the faces that may be shown, and `finish` is applied to what is built anew."""

    _reader_state_class = _StrictReaderState

    def __init__(
        self,
        machine: Machine,
        state: State,
        reader_log: ReaderLog,
        ends: Ends,
        named: set[str],
        finish: Callable[[Json], Json],
    ) -> None:
        super().__init__(machine, state, reader_log)
        self._named_faces, self._finish = named, finish
        self._piles_before = ends.state_before.zones
        self._zones_before = {zone["key"]: zone for zone in ends.view_before["zones"]}
        self._shows_the_same = _shown(state) == _shown(ends.state_before)
        self._closed_hands: list[str] = []

    def table(self, gains: Counter[Part]) -> Json:
        """`gains` has how many cards each zone has gained, by the lines so far."""
        self._gains = gains
        zones = self.zones()
        # The key of a card's own zone would give the place of that card in the hand.
        in_hands = tuple(f"{key}[" for key in self._closed_hands)
        return {
            "players": [self.player(seat) for seat in self._layout.seats],
            "traits": self.given_traits(None, None),
            "tracks": self.tracks(),
            "zones": [zone for zone in zones if not zone["key"].startswith(in_hands)],
        }

    def _zone(self, zone: int) -> Json:
        state, declared = self._state, self._program.zones[self._state.kinds[zone]]
        heading, in_sight = self._headings.get(zone) or self._heading(zone)
        key = heading["key"]
        before = self._zones_before.get(key, {"cards": []})
        is_closed_hand = declared.sight is Sight.PRIVATE and not in_sight
        self._closed_hands += [key] * is_closed_hand
        # To save time, hands and piles that no card has entered or left are not read again.
        is_put_away = declared.stacked or not (declared.active or declared.sight is Sight.PUBLIC)
        is_fixed = zone < len(self._layout.kinds) and is_put_away and self._shows_the_same
        if is_fixed and state.zones[zone] == self._piles_before[zone]:
            cards = before["cards"]
        else:
            [built] = self._finish({"zones": [super()._zone(zone)]})["zones"]
            cards = [_if_named(card, self._named_faces) for card in built["cards"]]
        if declared.quiet and self._formatter.reader is not None:
            cards = _with_backs_of(before["cards"], cards)
        elif not in_sight and zone < len(self._layout.kinds):
            told = len(before["cards"]) + self._gains[self._visibility.zone(state, zone)]
            cards = [*cards, *[unseen_card(key)] * (told - len(cards))]
        if is_closed_hand:
            cards = sorted(cards, key=lambda card: card["name"] or "")
        if cards != before["cards"]:
            cards = [card | {"key": f"{key}[{n}]"} for n, card in enumerate(cards, 1)]
        return heading | {"cards": cards}

    def _displayed(self, formula: int, holder: int | None) -> Any:
        name = self._machine.compiled.tables.formulas[formula]
        return self._reader_state.evaluate(name, (holder,)).value


def _if_named(card: Json, named: set[str]) -> Json:
    return (
        card
        if card["name"] is None or card["name"] in named
        else card | _UNSEEN | {"look": {}, "face": None}
    )


def _with_backs_of(earlier: list[Json], cards: list[Json]) -> list[Json]:
    """The named cards, with the unseen ones that lay there before the move."""
    backs = [card for card in earlier if card["name"] is None]
    if backs == [card for card in cards if card["name"] is None]:
        return cards
    return [*backs, *(card for card in cards if card["name"] is not None)]
