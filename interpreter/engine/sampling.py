"""A traced game and a seat in, a playable copy out, with all that the seat cannot know redrawn.

Every draw depends on places and on what the seat has observed, never on a card's id or on a hidden
face. So two games that the seat cannot tell apart give the same sample for the same seed.
"""

from collections.abc import Sequence
from typing import Any

from dsl import typed
from dsl.typed import Holder, Sight, Sort
from interpreter.compiler.flow import local_numbers
from interpreter.compiler.tables import Asking
from interpreter.engine.machine import Machine
from interpreter.model.chance import MASK, SAMPLE, Stream, derive
from interpreter.model.faults import Fault
from interpreter.model.sight import trace_of
from interpreter.model.state import Ask, Frame, State, Values
from interpreter.model.trace import Chain, Secret

MOST_TRIES = 50
"""Hidden cards are redrawn until the others could have been asked what they were asked."""


def sample(machine: Machine, state: State, seat: int, seed: int) -> State:
    stream = Stream(derive(seed, SAMPLE))
    for _ in range(MOST_TRIES - 1):
        try:
            if (drawn := _Sampler(machine, seat, stream).draw(state, strict=True)) is not None:
                return drawn
        except Fault:
            continue
    drawn = _Sampler(machine, seat, stream).draw(state, strict=False)
    assert drawn is not None
    return drawn


def own_state(state: State, seat: int | None) -> State:
    """The game as a seat has it: inside a `together`, with its own changes."""
    for branch in state.branches:
        if branch.player == seat and branch.scratch is not None:
            return branch.scratch
    return state


def cards_by_place(machine: Machine, state: State) -> list[int]:
    """The id of a card's zone follows that card's own id, so those zones go by its place."""
    zones, layout = machine.program.zones, machine.layout
    of_cards = [kind for kind, zone in enumerate(zones) if zone.holder is Holder.CARD]
    cards = [
        c for n, pile in enumerate(state.zones) if state.kinds[n] not in of_cards for c in pile
    ]
    for host in cards:  # grows as it goes
        for kind in of_cards:
            cards += [
                card for zone in state.zones_of(layout, kind, host) for card in state.zones[zone]
            ]
    return list(dict.fromkeys([*cards, *range(len(state.face))]))


class _Sampler:
    def __init__(self, machine: Machine, seat: int, stream: Stream) -> None:
        self._machine = machine
        self._runtime = machine.traced.runtime
        self._seat = seat
        self._below = stream.below
        self._tracks: dict[tuple[int, int | None], Any] = {}
        self._redrawn: dict[int, Any] = {}

    def draw(self, true: State, strict: bool) -> State | None:
        known = own_state(true, self._seat)
        places = cards_by_place(self._machine, known)
        faces = trace_of(known).knowledge.deal(self._seat, places, known.face, self._below)
        heirs = self._heirs(known, places, faces)
        state = self._redraw(true, places, faces, heirs)
        if state.fork is not None:
            self._redraw_branches(true, state, places, faces, heirs)
        elif state.ask is not None:
            state.ask = self._ask(true, state, state.ask)
            if not state.ask[2]:
                # As a last resort the question keeps its true options, so that play can go on.
                state.ask = true.ask
                return None if strict else state
        return state

    def _redraw(
        self, true: State, places: Sequence[int], faces: Sequence[int], heirs: dict[int, int]
    ) -> State:
        state = true.clone()
        state.face = tuple(faces)
        pairs = zip(true.face, true.acts, faces, strict=True)
        state.acts = tuple(acts if face == new else new for face, acts, new in pairs)
        state.seed, state.drawn, state.script, state.value = self._seed(), 0, (), None
        self._carry_histories(true, state, heirs)
        self._forget(state)
        self._redraw_tracks(state, places)
        self._runtime.bearers.rebuild(state)
        state.frame = self._frame(true, state, state.frame)
        return state

    def _seed(self) -> int:
        return self._below(MASK + 1)

    def _heirs(self, true: State, places: Sequence[int], faces: Sequence[int]) -> dict[int, int]:
        """For each card out of sight, the place that its face went to.

        What a face-down card on the table carries stays where everyone sees it.
        """
        seen, zones = trace_of(true).knowledge.seen, self._machine.program.zones
        unseen = [
            card
            for card in places
            if not seen[card] >> self._seat & 1
            and zones[true.kinds[true.place[card]]].sight is not Sight.PUBLIC
        ]
        vacant: dict[int, list[int]] = {}
        for card in unseen:
            vacant.setdefault(faces[card], []).append(card)
        for cards in vacant.values():
            cards[:] = [cards.pop(self._below(len(cards))) for _ in range(len(cards))]
        heirs = dict.fromkeys(unseen, -1)
        for card in sorted(unseen, key=lambda card: self._history(true, card)):
            if vacant.get(true.face[card]):
                heirs[card] = vacant[true.face[card]].pop()
        return heirs

    def _card_tracks(self) -> list[int]:
        layout = self._machine.layout
        tracks = enumerate(layout.program.tracks)
        return [layout.track_base[n] for n, track in tracks if track.holder is Holder.CARD]

    def _history(self, state: State, card: int) -> str:
        """Tells copies of one face apart by what they carry, and not by their ids."""
        first = card * self._machine.layout.stride
        marks = [state.marks[first + mark] for mark in self._card_tracks()]
        given = [grant.trait for grant in state.grants if grant.card == card]
        spent = sorted(use[1] for use in state.spent if use[2] and use[2][0] == card)
        owner = state.owner[card] if state.keepers[state.place[card]] is None else None
        return repr((marks, given, spent, owner))

    def _carry_histories(self, true: State, state: State, heirs: dict[int, int]) -> None:
        """A hidden card's tracks, given traits and spent uses go with its face."""
        layout, marks = self._machine.layout, self._card_tracks()
        sources = {heir: card for card, heir in heirs.items()}
        for heir in heirs:
            card = sources.get(heir)
            for mark in marks:
                value = (
                    layout.marks[mark] if card is None else true.marks[card * layout.stride + mark]
                )
                state.marks[heir * layout.stride + mark] = value
            if state.keepers[state.place[heir]] is None:
                was_loose = card is not None and true.keepers[true.place[card]] is None
                state.owner[heir] = true.owner[card] if card is not None and was_loose else None
        state.grants = tuple(
            grant if grant.card not in heirs else grant._replace(card=heirs[grant.card])
            for grant in state.grants
            if grant.card is None or heirs.get(grant.card) != -1
        )
        state.spent = frozenset(
            (phase, once, key and (heirs.get(key[0], key[0]), key[1]))
            for phase, once, key in state.spent
            if not key or heirs.get(key[0]) != -1
        )

    def _forget(self, state: State) -> None:
        trace, eyes = trace_of(state), self._machine.eyes
        seen = trace.knowledge.seen
        for card, readers in enumerate(seen):
            if not readers >> self._seat & 1:
                seen[card] = eyes.card_readers(state, card)
        trace.knowledge = trace.knowledge.for_sample(self._seat, state.face)
        was_other = trace.inherited is not None and trace.inherited[0] != self._seat
        trace.inherited = (None if was_other else self._seat, trace.log.length)
        trace.fired, trace.history, trace.slips = Chain(), Chain(), Chain()
        trace.secrets, trace.chances, trace.opening = {}, (), ()

    def _redraw_tracks(self, state: State, places: Sequence[int]) -> None:
        layout, eyes = self._machine.layout, self._machine.eyes
        for number, track in enumerate(layout.program.tracks):
            if not track.private:
                continue
            holders = places if track.holder is Holder.CARD else layout.holders_of(track.holder)
            for holder in holders:
                if not eyes.track_readers(state, number, holder) >> self._seat & 1:
                    values, index = state.slot(
                        layout, track.holder, layout.track_base[number], holder
                    )
                    if (number, holder) not in self._tracks:
                        drawn = self._guess(state, track, track.type, values[index], places)
                        self._tracks[number, holder] = drawn
                    values[index] = self._tracks[number, holder]

    def _guess(
        self, state: State, track: typed.Track, type: typed.Type, true: Any, places: Sequence[int]
    ) -> Any:
        """Everyone can see how long a private list is, and whether a private track is empty."""
        if true is None:
            return None
        if type.sort is Sort.LIST and type.item is not None:
            domain = self._domain(state, track, type.item, places)
            return self._several(domain, len(true)) if domain else track.start
        domain = self._domain(state, track, type, places)
        return domain[self._below(len(domain))] if domain else track.start

    def _domain(
        self, state: State, track: typed.Track, type: typed.Type, places: Sequence[int]
    ) -> Sequence[Any]:
        program = self._machine.program
        match type.sort:
            case Sort.NUMBER if track.range is not None:
                return range(track.range[0], track.range[1] + 1)
            case Sort.TRUTH:
                return False, True
            case Sort.PLAYER:
                return state.alive
            case Sort.TEAM:
                return range(program.teams)
            case Sort.CARD:
                return places
            case Sort.FACE if type.of is not None:
                return program.tables[type.of].faces
            case Sort.FACE:
                return sorted(set(state.face))
        return ()

    def _several(self, domain: Sequence[Any], count: int) -> Values:
        if count > len(domain):
            return tuple(domain[self._below(len(domain))] for _ in range(count))
        chosen: dict[int, None] = {}
        while len(chosen) < count:
            chosen[self._below(len(domain))] = None
        return tuple(domain[index] for index in sorted(chosen))

    def _local(self, state: State, secret: Secret | None, true: Any) -> Any:
        if secret is None or secret.readers >> self._seat & 1:
            return true
        if id(secret) not in self._redrawn:
            inputs = zip(secret.inputs, secret.captured, strict=True)
            captured = tuple(self._local(state, source, value) for source, value in inputs)
            value = self._runtime.attempt(state, secret.formula, captured)
            if secret.picked and value:
                value = self._several(value, len(true) if isinstance(true, tuple) else 1)
                value = value if isinstance(true, tuple) else value[0]
            elif secret.picked:
                value = None
            self._redrawn[id(secret)] = true if value is None else value
        return self._redrawn[id(secret)]

    def _values(self, true: State, state: State, numbers: Sequence[int], values: Values) -> Values:
        secrets = trace_of(true).secrets
        pairs = zip(numbers, values, strict=True)
        return tuple(self._local(state, secrets.get(number), value) for number, value in pairs)

    def _frame(self, true: State, state: State, frame: Frame | None) -> Frame | None:
        if not trace_of(true).secrets:
            return frame
        stack = []
        while frame is not None:
            stack.append(frame)
            frame = frame[1]
        for run, _, *values in reversed(stack):
            numbers = local_numbers(self._runtime.module.runs[run].needs)
            frame = (run, frame, *self._values(true, state, numbers, tuple(values)))
        return frame

    def _ask(self, true: State, state: State, ask: Ask) -> Ask:
        """Another seat's question starts again, with the options that it has in this sample."""
        number, player, options, path, captured = ask
        site, runtime = self._machine.compiled.tables.sites[number], self._runtime
        if site.captured:
            captured = self._values(true, state, site.captured, captured)
        if player == self._seat:
            return number, player, options, path, captured
        state.intent = {}
        if site.options is not None:
            options = runtime.formulas[site.options](state, captured)
        elif site.asking is Asking.FORMS:
            options = runtime.picker.first_steps(state, number, captured)
        elif site.asking is Asking.MAY:
            options = (True, False) if runtime.hooks.applies(state, *captured) == 1 else (False,)
        else:
            options = runtime.hooks.answers(state, player, captured) or (None,)
        return number, player, options, (), captured

    def _redraw_branches(
        self,
        true: State,
        state: State,
        places: Sequence[int],
        faces: Sequence[int],
        heirs: dict[int, int],
    ) -> None:
        """The seat keeps its own branch. The others start again, and choose at random if done."""
        assert state.fork is not None
        driver = self._machine.traced
        function, players, captured, rehearses, draws = state.fork
        numbers = local_numbers(self._machine.compiled.parameters(function)[1:])
        captured = self._values(true, state, numbers, captured)
        state.fork = function, players, captured, rehearses, draws
        branches = list(state.branches)
        for number, branch in enumerate(branches):
            if branch.player == self._seat and branch.scratch is not None:
                scratch = self._redraw(branch.scratch, places, faces, heirs)
                ask = branch.ask and self._ask(branch.scratch, scratch, branch.ask)
                branches[number] = branch._replace(
                    scratch=scratch, frame=scratch.frame, ask=ask, seed=self._seed(), drawn=0
                )
        state.branches = tuple(branches)
        for number, branch in enumerate(branches):
            if branch.player != self._seat:
                driver.redo_branch(state, number, self._seed(), None if branch.ask else self._below)
