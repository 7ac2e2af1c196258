"""What the traced build calls around a secret `if` or menu whose branches move cards or ask."""

from collections.abc import Sequence
from typing import Any

from interpreter.compiler import Compiled
from interpreter.engine.provenance import Provenance
from interpreter.engine.tracing.disclosure import Knowers
from interpreter.engine.tracing.secrets import Secret, bare
from interpreter.engine.tracing.sight import Eyes, trace_of
from interpreter.kernel.state import State, Values


class Branches:
    """Each `key` stands for one `if` or menu of the generated code."""

    def __init__(self, compiled: Compiled, provenance: Provenance) -> None:
        self._layout, self._tracks = compiled.layout, compiled.program.tracks
        self._functions = compiled.tables.step_functions
        self._eyes, self._provenance = Eyes(compiled.layout), provenance

    @staticmethod
    def may_create(state: State, key: int, faces: Values, readers: int) -> None:
        trace = trace_of(state)
        if trace.everyone & ~readers:
            trace.alternatives = {**trace.alternatives, key: (faces, readers)}

    def begin_branches(
        self,
        state: State,
        key: int,
        number: int,
        arguments: Values,
        may_set: Sequence[int],
        tells: bool,
    ) -> None:
        """Tries the outline, which is the step function of that number."""
        trace, provenance = trace_of(state), self._provenance
        if trace.step_depth:
            return
        trial = provenance.try_step(state, self._functions[number], arguments, False, may_set)
        if trial is None or trial.step is None:
            return
        tracks = provenance.unlogged_tracks(trial, provenance.slots_of(state, may_set), False)
        values = tuple(trial.output(value, n) for n, value in enumerate(trial.values))
        trace.outlines = {**trace.outlines, key: (values[1:], tracks)}
        if tells:
            provenance.make_lines_known(state, trial)

    def end_branches(self, state: State, key: int, values: Values) -> Values:
        """Makes a secret of each variable and track that has the value that the outline gave it."""
        trace = trace_of(state)
        trace.alternatives = {n: each for n, each in trace.alternatives.items() if n != key}
        if key not in trace.outlines:
            return values
        secrets, tracks = trace.outlines[key]
        trace.outlines = {n: each for n, each in trace.outlines.items() if n != key}
        for slot, secret in tracks.items():
            if secret.value == state.track(self._layout, *slot):
                trace.secret_tracks = {**trace.secret_tracks, slot: secret}
                if self._tracks[slot[0]].private:
                    readers = self._eyes.track_readers(state, *slot)
                    self._provenance.make_known(state, secret, readers)
        pairs = zip(secrets, values, strict=False)
        return tuple(new if new.value == bare(old) else old for new, old in pairs) or values

    def leads_to_question(self, state: State, test: Any, player: int | None) -> None:
        """A test stays secret if the only player who is asked knew how it would come out."""
        asked = 0 if player is None else 1 << player
        if type(test) is Secret and not Knowers(state).of(test) & asked:
            self._provenance.make_known(state, test, trace_of(state).everyone)
