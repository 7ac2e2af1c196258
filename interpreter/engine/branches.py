"""What the traced build calls around code that a secret test, menu or hook decides."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from interpreter.compiler import Compiled
from interpreter.engine.provenance import Provenance
from interpreter.engine.tracing.disclosure import Knowers, readers_of
from interpreter.engine.tracing.secrets import Secret, Source, Step, bare, secrets_in
from interpreter.engine.tracing.sight import TracedVisibility, trace_of
from interpreter.kernel.driver import open_asks
from interpreter.kernel.knowing.visibility import mask_of
from interpreter.kernel.state import PLAYER, Frame, State, Values


class Checkpoint(NamedTuple):
    """A game that is about to make a secret test, and how many pauses came before."""

    state: State
    pauses: int


class Running(NamedTuple):
    """A region, with the variables and tracks as its outline set them."""

    test: Secret
    is_telling: bool
    phases: int
    """How many were under way when it began."""
    checkpoint: Checkpoint | None
    values: Values = ()
    tracks: Values = ()


class Branches:
    """Each `key` stands for one place in the generated code."""

    def __init__(self, compiled: Compiled, provenance: Provenance) -> None:
        self._layout, self._tracks = compiled.layout, compiled.program.tracks
        self._functions = compiled.tables.step_functions
        self._visibility, self._provenance = TracedVisibility(compiled.layout), provenance

    @staticmethod
    def may_create(state: State, key: int, faces: Values, readers: int) -> None:
        trace = trace_of(state)
        if trace.everyone & ~readers:
            trace.alternatives = {**trace.alternatives, key: (faces, readers)}

    @staticmethod
    def end_creating(state: State, key: int) -> None:
        trace = trace_of(state)
        trace.alternatives = {n: each for n, each in trace.alternatives.items() if n != key}

    @staticmethod
    def note_checkpoint(state: State, key: int, frame: Frame) -> None:
        trace, before = trace_of(state), state.clone()
        before.frame, before.ask, before.value = frame, None, None
        trace_of(before).checkpoints, trace_of(before).outlines = {}, {}
        trace.checkpoints = {**trace.checkpoints, key: Checkpoint(before, trace.pauses)}

    @staticmethod
    def begin_region(
        state: State, key: int, test: Any, is_telling: bool, checkpoint: int | None
    ) -> None:
        trace, run = trace_of(state), (key, state.depth)
        if _is_secret(state, test):
            begun = Running(
                test, is_telling, trace.phases.length, trace.checkpoints.get(checkpoint)
            )
            trace.outlines = {**trace.outlines, run: (begun, *trace.outlines.get(run, ()))}

    def try_outline(
        self,
        state: State,
        key: int,
        test: Any,
        number: int,
        arguments: Values,
        may_set: Sequence[int],
        own_tracks: Sequence[int],
        tells: bool,
    ) -> None:
        """Of the region that has just begun. It is the step function of that number."""
        trace, provenance, run = trace_of(state), self._provenance, (key, state.depth)
        if not _is_secret(state, test):
            return
        trial = provenance.try_step(state, self._functions[number], arguments, False, may_set)
        if trial is None or trial.step is None:
            return
        slots = [
            (track, holder)
            for track, holder in provenance.slots_of(state, may_set)
            if track not in own_tracks or trace.listeners >> (holder or 0) & 1
        ]
        values = tuple(trial.output(value, n) for n, value in enumerate(trial.values))
        tracks = tuple(provenance.unlogged_tracks(trial, slots, False).items())
        begun, *earlier = trace.outlines[run]
        tried = begun._replace(values=values[1:], tracks=tracks)
        trace.outlines = {**trace.outlines, run: (tried, *earlier)}
        if tells:
            provenance.make_lines_known(state, trial)

    def end_regions(
        self, state: State, key: int, values: Values, landing: int | None = None
    ) -> Values:
        """Makes a secret of each variable and track that they could have set.

        In a branch, the effect numbered `landing` does so again once the branch has landed.
        """
        trace, run = trace_of(state), (key, state.depth)
        if trace.step_depth or run not in trace.outlines:
            return values
        outlines = [each for each in trace.outlines[run] if _is_secret(state, each.test)]
        trace.outlines = {n: each for n, each in trace.outlines.items() if n != run}
        for region in outlines:
            values = (
                tuple(map(partial(_either, state, region.test), region.values, values)) or values
            )
        self.hide_tracks(state, outlines)
        if landing is not None:
            state.effects.append((landing, tuple(map(tuple, outlines))))
        return values

    def hide_tracks(self, state: State, outlines: Sequence[Values]) -> None:
        trace, provenance = trace_of(state), self._provenance
        for test, *_, tracks in outlines:
            for slot, tried in tracks if type(test) is Secret else ():  # A sample has none.
                actual = provenance.secret_in(state, slot) or state.track(self._layout, *slot)
                secret = _either(state, test, tried, actual)
                trace.secret_tracks = {**trace.secret_tracks, slot: secret}
                if self._tracks[slot[0]].private:
                    provenance.make_known(
                        state, secret, self._visibility.track_readers(state, *slot)
                    )

    def questions_put(self, state: State) -> None:
        """With no checkpoint, a sample has to go on as if the tests had come out as they did."""
        trace = trace_of(state)
        trace.pauses += 1
        asked = mask_of([ask[PLAYER] for _, ask in open_asks(state)]) if trace.outlines else 0
        for region in (region for regions in trace.outlines.values() for region in regions):
            is_told = region.is_telling or asked & ~Knowers(state).of(region.test)
            if is_told and region.checkpoint is None:
                self._provenance.make_known(state, region.test, trace.everyone)


def checkpoint_for(state: State, seat: int) -> Checkpoint | None:
    """The earliest of the running regions whose test the seat does not know."""
    regions = (region for regions in trace_of(state).outlines.values() for region in regions)
    unknown = [
        region.checkpoint
        for region in regions
        if region.checkpoint and not Knowers(state).of(region.test) >> seat & 1
    ]
    return min(
        unknown, key=lambda each: (each.pauses, trace_of(each.state).log.length), default=None
    )


def phases_known(state: State, reader: int | None) -> list[tuple[int, int | None]]:
    """The running phases, without those that would tell the reader which way a secret test went."""
    trace = trace_of(state)
    regions = [region for regions in trace.outlines.values() for region in regions]
    unknown = [
        n for n in regions if reader is not None and not Knowers(state).of(n.test) >> reader & 1
    ]
    return trace.phases.since()[: min((region.phases for region in unknown), default=None)]


def _is_secret(state: State, test: Any) -> bool:
    trace = trace_of(state)
    is_recorded = type(test) is Secret and not trace.step_depth
    return is_recorded and Knowers(state).of(test) != trace.everyone


def _either(state: State, test: Secret, tried: Secret, actual: Any) -> Secret:
    step = Step(Source.EITHER, (test, tried), (actual,), None, (test, *secrets_in((actual,))))
    return Secret(bare(actual), step, 0, readers_of(state, test) & readers_of(state, actual))
