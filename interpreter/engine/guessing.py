"""For a sample: the private tracks and secret locals that a seat cannot know, drawn afresh."""

from collections.abc import Sequence
from typing import Any

from dsl import typed
from dsl.typed import Holder, Sort
from interpreter.compiler.flow import local_numbers
from interpreter.engine.machine import Machine
from interpreter.model.knowledge import Draw
from interpreter.model.sight import trace_of
from interpreter.model.state import PLAYER, SITE, Frame, State, Values
from interpreter.model.trace import Secret


class Guesser:
    """It guesses each thing once, so that a game and a branch of it agree."""

    def __init__(self, machine: Machine, seat: int, places: Sequence[int], below: Draw) -> None:
        self._machine = machine
        self._runtime = machine.traced.runtime
        self._seat = seat
        self._places = places
        self._below = below
        self._tracks: dict[tuple[int, int | None], Any] = {}
        self._locals: dict[object, Any] = {}

    def redraw_tracks(self, state: State) -> None:
        layout, eyes = self._machine.layout, self._machine.eyes
        for number, track in enumerate(layout.program.tracks):
            if not track.private:
                continue
            of_cards, base = track.holder is Holder.CARD, layout.track_base[number]
            for holder in self._places if of_cards else layout.holders_of(track.holder):
                if not eyes.track_readers(state, number, holder) >> self._seat & 1:
                    values, index = state.slot(layout, track.holder, base, holder)
                    if (number, holder) not in self._tracks:
                        self._tracks[number, holder] = self._guess(state, track, values[index])
                    values[index] = self._tracks[number, holder]

    def values(self, true: State, state: State, numbers: Sequence[int], values: Values) -> Values:
        """The values of those locals in `state`, a sample of `true`."""
        secrets = trace_of(true).secrets
        known = self._known(true)
        pairs = zip(numbers, values, strict=True)
        return tuple(self._local(state, secrets.get(n), value, known) for n, value in pairs)

    def frame(self, true: State, state: State, frame: Frame | None) -> Frame | None:
        if not trace_of(true).secrets:
            return frame
        stack = []
        while frame is not None:
            stack.append(frame)
            frame = frame[1]
        for run, _, *values in reversed(stack):
            numbers = local_numbers(self._runtime.module.runs[run].needs)
            frame = (run, frame, *self.values(true, state, numbers, tuple(values)))
        return frame

    def _guess(self, state: State, track: typed.Track, true: Any) -> Any:
        """Everyone can see how long a private list is, and whether a private track is empty."""
        if true is None:
            return None
        domain = self._domain(state, track, track.type.item or track.type)
        if not domain:
            return track.start
        if track.type.sort is Sort.LIST:
            return self._several(domain, len(true))
        return domain[self._below(len(domain))]

    def _domain(self, state: State, track: typed.Track, type: typed.Type) -> Sequence[Any]:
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
                return self._places
            case Sort.ZONE:
                return range(len(self._machine.layout.kinds))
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

    def _known(self, true: State) -> set[object]:
        """The secrets that the seat has been told, or that its own open question reads."""
        secrets, ask = trace_of(true).secrets, true.ask
        asked = ask is not None and ask[PLAYER] == self._seat
        read = self._machine.compiled.tables.sites[ask[SITE]].captured if ask and asked else ()
        return {
            secret.token
            for number, secret in secrets.items()
            if secret.readers >> self._seat & 1 or number in read
        }

    def _local(self, state: State, secret: Secret | None, true: Any, known: set[object]) -> Any:
        if secret is None or secret.readers >> self._seat & 1 or secret.token in known:
            return true
        if secret.token not in self._locals:
            inputs = zip(secret.inputs, secret.captured, strict=True)
            captured = tuple(self._local(state, source, value, known) for source, value in inputs)
            self._locals[secret.token] = self._work_out(state, secret, captured, true)
        return self._locals[secret.token]

    def _work_out(self, state: State, secret: Secret, captured: Values, true: Any) -> Any:
        """Play may since have relied on there being a value, so one never turns into none."""
        trace = trace_of(state)
        slips = trace.slips
        value = self._runtime.attempt(state, secret.formula, captured)
        trace.slips, trace.chances = slips, ()
        if not secret.picked:
            return true if value is None else value
        if not value:
            return true
        if isinstance(true, tuple) and not isinstance(value[0], tuple):
            return self._several(value, len(true))
        return value[self._below(len(value))]
