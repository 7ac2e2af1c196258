"""What the traced build calls to record how each secret value came about, and who has learnt it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from dsl import typed
from dsl.typed import Holder, holds_cards
from interpreter.compiler import Compiled
from interpreter.engine.narrator import Attempt
from interpreter.engine.secrets import Watched
from interpreter.engine.tracing.disclosure import forget_spent, readers_of
from interpreter.engine.tracing.references import current, redirected
from interpreter.engine.tracing.searches import looked_for, watch_places
from interpreter.engine.tracing.secrets import (
    Output,
    Secret,
    Slot,
    Source,
    Step,
    bare,
    replaced,
    secrets_in,
)
from interpreter.engine.tracing.sight import TracedVisibility, trace_of
from interpreter.engine.tracing.slots import Slots
from interpreter.engine.trials import Trial, snapshot, told, trial_copy
from interpreter.kernel.faults import Fault
from interpreter.kernel.knowing.visibility import mask_of
from interpreter.kernel.state import State, Values


class Provenance:
    """`run` calls a generated function by name. `exits` are the errors that end a step early."""

    def __init__(
        self, compiled: Compiled, attempt: Attempt, run: Callable[..., Any], exits: type[Exception]
    ) -> None:
        self._layout, self._program = compiled.layout, compiled.program
        self._tables = compiled.tables
        self._visibility, self.slots = TracedVisibility(compiled.layout), Slots(compiled.layout)
        self._attempt, self._run, self._errors = attempt, run, (Fault, exits)
        self._concealing_zones = compiled.facts.concealing_zones
        active = [kind for kind, zone in enumerate(self._program.zones) if zone.active]
        self._works_in = [trait.zones or active for trait in self._program.traits]

    def begin_step(
        self,
        state: State,
        number: int,
        arguments: Values,
        may_set: Sequence[int] = (),
        marker: int | None = None,
        end_marker: int | None = None,
        copies: bool = False,
        gives_cards: bool = False,
        tells: bool = False,
        gives: bool = False,
        looks: bool = False,
        for_own_branch: bool = False,
    ) -> None:
        """`may_set` are the tracks of which a secret may decide whether or whose it sets.

        In a branch, effects numbered `marker` and `end_marker` go round those that it records.
        With `gives`, it may return a value, and with `copies`, it only copies one.
        With `looks`, it may draw, or read a card or a private track.
        With `for_own_branch`, only the samples of the branch's player can need its record.
        """
        trace = trace_of(state)
        trace.step_depth += 1
        if trace.step_depth > 1:
            return
        trace.step_outputs = (), {}, None
        if not (looks or marker is not None or _may_read_secret(state, arguments)):
            return
        if for_own_branch and not (looks or _may_read_secret(state, arguments, trace.listeners)):
            return
        function = self._tables.step_functions[number]
        trial = self.try_step(state, function, arguments, gives_cards, may_set, looks)
        if trial is None:
            return
        slots = [*trial.written, *self.slots_of(state, may_set if trial.step else ())]
        tracks = self.unlogged_tracks(trial, slots, copies)
        values = [trial.output(value, n, copies) for n, value in enumerate(trial.values)]
        trace.step_outputs = tuple(values), tracks, end_marker
        if marker is not None:
            effects = trial.output(tuple(trial.after.effects), Output.EFFECTS)
            state.effects.append((marker, effects, may_set))
        if gives:
            self.make_known(state, values[0], trace.everyone)
        if tells:
            self.make_lines_known(state, trial)

    def unlogged_tracks(self, trial: Trial, slots: Iterable[Slot], copies: bool) -> dict[Slot, Any]:
        """The trial's output for each of those tracks that is private or quiet."""
        return {
            slot: trial.output(trial.after.track(self._layout, *slot), slot, copies)
            for slot in slots
            if (track := self._program.tracks[slot[0]]).private or track.quiet
        }

    def make_lines_known(self, state: State, trial: Trial) -> None:
        """Each seat learns the lines that the trial wrote for it."""
        for seat in self._layout.seats:
            lines = told(trial.after, trace_of(state).log.length, seat)
            self.make_known(state, trial.output(lines, (Output.TOLD, seat)), 1 << seat)

    def end_step(self, state: State, values: Values = ()) -> Values:
        """Gives the variables that the step set, each as a Secret if it is one."""
        outputs = self._end(state)[2:]
        return tuple(map(_if_secret, outputs, values)) if outputs else values

    def end_step_giving(self, state: State, value: Any) -> Any:
        outputs = self._end(state)
        return _if_secret(outputs[1], value) if outputs and outputs[1] == value else value

    def begin_landing(self, state: State, effects: Any, may_set: Sequence[int]) -> None:
        """The effects of a repeatable step of a branch are about to land, which is a step too."""
        self.begin_step(state, 0, (effects,), may_set, tells=True, looks=True)

    def land_openly(self, state: State, effects: Any, may_set: Sequence[int]) -> None:
        """Only a sample needs this marker, to find the secret effects that have yet to land."""

    def secret_of(
        self,
        state: State,
        number: int,
        arguments: Values,
        copies: bool = False,
        gives_cards: bool = False,
        looks: bool = False,
    ) -> Any:
        """The value that the function of a step gives, if it is secret."""
        if trace_of(state).step_depth or not (looks or _may_read_secret(state, arguments)):
            return None
        function = self._tables.step_functions[number]
        trial = self.try_step(state, function, arguments, gives_cards, looks=looks)
        return trial and trial.step and trial.output(trial.values[1], 1, copies)

    def secret_result(self, state: State, function: str, arguments: Values, copies: bool) -> Any:
        """The result of a generated function, if secret. With `copies`, it shows a track."""
        trial = self.try_step(state, function, arguments, False)
        if trial is None or trial.step is None:
            return None
        return (
            trial.output(trial.values[0], 0, copies) if copies else trial.output(trial.values, None)
        )

    def answered(
        self,
        state: State,
        number: int,
        captured: Values,
        answer: Values,
        unseen: bool,
        alike: Values,
    ) -> Any:
        """The answer with each secret pick as a Secret, or as one if its line is in `alike`."""
        trace, player, (form, values) = trace_of(state), captured[0], answer
        if trace.step_depth:
            return answer
        picks = self._tables.sites[number].forms[form].picks
        readers = [
            1 << player
            if unseen or pick.node.secret
            else _followers(state, player, pick.node, value)
            for pick, value in zip(picks, values, strict=True)
        ]
        alike = alike if form in alike else ()
        if not alike and all(mask == trace.everyone for mask in readers):
            return answer
        # The pick has mixed its zone. An older name for the same card must not be found by it.
        values = redirected(values, partial(current, state))
        answer = form, values
        action = number, answer, tuple(readers), unseen, alike
        step = Step(Source.ANSWER, action, captured, snapshot(state), secrets_in(captured), True)
        if alike:
            return Secret(answer, step, None, 1 << player)
        return form, tuple(
            value if mask == trace.everyone else Secret(value, step, place, mask)
            for place, (value, mask) in enumerate(zip(values, readers, strict=True))
        )

    def make_known(self, state: State, secret: Any, readers: int) -> None:
        trace = trace_of(state)
        if type(secret) is not Secret or trace.step_depth > 1:
            return
        before = readers_of(state, secret)
        if readers & trace.listeners & ~before:
            learnt = secret, before | readers & trace.listeners
            trace.known = {**trace.known, secret.origin: learnt}

    def list_audience(self, state: State, formula: int, captured: Values) -> int:
        return mask_of(self._peek(state, formula, captured) or ())

    def zone_audience(self, state: State, formula: int, captured: Values) -> int:
        zone = self._peek(state, formula, captured)
        return 0 if zone is None else self._visibility.zone_readers(state, zone)

    def card_audience(self, state: State, formula: int, captured: Values) -> int:
        return self._visibility.holder_readers(
            state, Holder.CARD, self._peek(state, formula, captured)
        )

    @staticmethod
    def is_trial(state: State) -> bool:
        return type(state.tracks) is not list

    def branch_begins(self, state: State, player: int) -> None:
        trace_of(state).listeners = 1 << player

    def track_shown(self, state: State, number: int, holder: int | None) -> None:
        self.make_known(state, self.secret_in(state, (number, holder)), trace_of(state).everyone)

    def tracks_expire(self, state: State, phase: int) -> None:
        trace, tracks = trace_of(state), self._program.tracks
        held = trace.secret_tracks.items()
        trace.secret_tracks = {slot: each for slot, each in held if tracks[slot[0]].until != phase}

    def cards_shuffled(self, state: State, zone: int) -> None:
        trace = trace_of(state)
        trace.shuffles = trace.shuffles.plus(tuple(state.zones[zone]))

    def secret_in(self, state: State, slot: Slot) -> Secret | None:
        """None too if a `while` has put the track back to its start."""
        secret, (number, holder) = trace_of(state).secret_tracks.get(slot), slot
        if secret is None:
            return None
        track = self._program.tracks[number]
        if track.while_in and state.kinds[state.place[holder or 0]] not in track.while_in:
            return None
        if secret.value != state.track(self._layout, number, holder):
            return None
        for each, formula in self._tables.track_conditions:
            if each == number:
                with suppress(Fault):
                    if not self._run(self._tables.formulas[formula], state.clone(), (holder,)):
                        return None
        return secret

    def prune_secrets(self, state: State) -> None:
        trace = trace_of(state)
        held = trace.secret_tracks.items()
        trace.secret_tracks = {slot: each for slot, each in held if self.secret_in(state, slot)}
        forget_spent(state, lambda number: self._program.tracks[number].private)

    def _peek(self, state: State, formula: int, captured: Values) -> Any:
        trace = trace_of(state)
        text_faults, value = trace.text_faults, self._attempt(state, formula, captured)
        trace.text_faults = text_faults  # The rule itself is about to meet any such fault.
        return value

    def _end(self, state: State) -> Values:
        trace = trace_of(state)
        trace.step_depth -= 1
        if trace.step_depth:
            return ()
        (values, tracks, end_marker), trace.step_outputs = trace.step_outputs, ((), {}, None)
        if end_marker is not None:
            state.effects.append((end_marker,))
        if any(type(new) is Secret or slot in trace.secret_tracks for slot, new in tracks.items()):
            held = {**trace.secret_tracks, **tracks}
            trace.secret_tracks = {slot: new for slot, new in held.items() if type(new) is Secret}
            for slot, new in tracks.items():
                if self._program.tracks[slot[0]].private:
                    self.make_known(state, new, self._visibility.track_readers(state, *slot))
        return values

    def slots_of(self, state: State, tracks: Iterable[int]) -> Iterator[Slot]:
        for number in tracks:
            holders = self._layout.holders_of(self._program.tracks[number].holder, len(state.face))
            yield from ((number, holder) for holder in holders)

    def try_step(
        self,
        state: State,
        function: str,
        arguments: Values,
        gives_cards: bool,
        may_set: Sequence[int] = (),
        looks: bool = True,
    ) -> Trial | None:
        """None if it meets a fault or ends the game, as play is about to."""
        trace, copy = trace_of(state), trial_copy(state)
        seen, sighted, read = trace.knowledge.seen, [trace.everyone], dict[Slot, Any]()
        cards: dict[int, None] = {}

        def face_read(card: int) -> None:
            if seen[card] != trace.everyone:
                cards[card] = None

        def trait_read(trait: int) -> None:
            # A lasting change tells only on its own card, and a reading of that card is noted.
            if not self._program.traits[trait].span.is_written:
                return
            if self._concealing_zones(trait):
                sighted[0] = 0
            for card in trace.knowledge.face_down:
                if state.kinds[state.place[card]] in self._works_in[trait]:
                    face_read(card)
            for bearer in state.bearers[trait]:
                if bearer.card is not None:
                    face_read(bearer.card)

        written, places_read = self.slots.watch(copy, read.setdefault), watch_places(copy, looks)
        copy.face, copy.acts = Watched(state.face, face_read), Watched(state.acts, face_read)  # type: ignore[assignment]
        if self._program.traits:
            copy.bearers = Watched(state.bearers, trait_read)  # type: ignore[assignment]
        try:
            values = self._run(function, copy, *replaced(arguments, bare)) or ()
        except self._errors:
            return None
        slots, inputs = written(), [*secrets_in(arguments)]
        changed = frozenset([*may_set, *(number for number, _ in slots)])
        for slot, value in list(read.items()):
            is_private = self._program.tracks[slot[0]].private
            secret = self.secret_in(state, slot)
            if secret is None and is_private and slot[0] not in changed:
                secret = self._guessed(state, slot, value)
            if secret is not None:
                inputs.append(secret)
            elif not is_private:
                sighted[0] &= self._visibility.track_readers(state, *slot)
        held = (value for slot, value in read.items() if slot not in trace.secret_tracks)
        lost = looked_for(state, arguments, tuple(held), places_read()) if looks else ()
        for card in lost:
            face_read(card)
        draws = copy.drawn != state.drawn
        readers = 0 if draws else sighted[0]
        for card in cards:
            readers &= seen[card]
        for secret in inputs:
            readers &= readers_of(state, secret)
        if readers == trace.everyone:
            return Trial(values, copy, slots, None, readers)
        for slot, secret in trace.secret_tracks.items():
            if slot[0] in may_set and slot not in read:  # With other inputs, it may keep its value.
                inputs.append(secret)
                readers &= readers_of(state, secret)
        step = Step(
            Source.CODE,
            function,
            arguments,
            snapshot(state),
            (*inputs,),
            draws,
            sighted[0],
            tuple(cards),
            gives_cards,
            changed,
            frozenset(cards).intersection(lost),
        )
        return Trial(values, copy, slots, step, readers)

    def _guessed(self, state: State, slot: Slot, value: Any) -> Secret:
        """A private track that was set in the open gets a record when a rule first reads it."""
        trace, step = trace_of(state), Step(Source.GUESS, slot, (value,), None, (), True)
        secret = Secret(value, step, 0, self._visibility.track_readers(state, *slot))
        trace.secret_tracks = {**trace.secret_tracks, slot: secret}
        return secret


def _may_read_secret(state: State, arguments: Values, readers: int = -1) -> bool:
    """Whether it may read what one of those readers does not know."""
    trace = trace_of(state)
    unknown = (readers & trace.everyone & ~readers_of(state, each) for each in arguments)
    return bool(trace.secret_tracks) or any(unknown)


def _if_secret(tried: Any, value: Any) -> Any:
    return tried if type(tried) is Secret else bare(value)


def _followers(state: State, player: int, pick: typed.Pick, value: Any) -> int:
    """Those who know an open pick. A card that its picker does not see is pointed at, for all."""
    trace = trace_of(state)
    readers, seen = trace.everyone, trace.knowledge.seen
    if holds_cards(pick.local.type):
        for card in value if isinstance(value, tuple) else (value,):
            if card is not None and seen[card] >> player & 1:
                readers &= seen[card]
    return readers
