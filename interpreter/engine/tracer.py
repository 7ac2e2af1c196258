"""The narrator of a build that explains itself. It writes the entries of an ExplanationLog."""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Any

from dsl import typed
from dsl.typed import Sort
from interpreter.engine.causes import CauseTracker
from interpreter.engine.narrator import Narrator, Result, argument_readers
from interpreter.engine.tracing.disclosure import Knowers
from interpreter.engine.tracing.messages import Message
from interpreter.engine.tracing.secrets import secrets_in
from interpreter.engine.tracing.sight import trace_of
from interpreter.engine.tracing.trace import Entry, ExplanationLog, Fired, Purpose, Reading, Reason
from interpreter.kernel.knowing.durations import knowers
from interpreter.kernel.state import Bearer, State, Values

_TESTS = (typed.If, typed.Ending, typed.Hook)


class Tracer(Narrator):
    """It does nothing more than a Narrator for a state whose trace has no explanation log."""

    def statement_begins(self, state: State, number: int) -> None:
        if (tracker := _tracker(state)) is not None:
            tracker.statement_begins(self._tables.probes[number].rule.span)

    def leave_phase(self, state: State) -> None:
        trace = trace_of(state)
        if (tracker := _tracker(state)) is not None:
            for routine, _ in trace.phases.since()[-1:]:
                tracker.phase_ends(self._program.routines[routine])
        super().leave_phase(state)

    def probe(self, state: State, number: int, formulas: Sequence[tuple[int, Values]]) -> None:
        if (explanation_log := trace_of(state).explanation_log) is None:
            return
        rule, (whole, *terms) = self._tables.probes[number]
        if not formulas:
            if whole.type.sort is not Sort.PLAYER:  # A drawn player is about to act in the open.
                explanation_log.confine(0)
                _note_test(state, rule, 0)
            return
        reading, readers, reasons = self._read(state, explanation_log, whole, formulas[0])
        explanation_log.confine(readers)
        if isinstance(rule, typed.Hook):
            _narrow_last_rule(explanation_log, readers)
        has_ended = reading is not None and isinstance(rule, typed.Ending) and reading.value
        if has_ended and (tracker := _tracker(state)) is not None:
            tracker.statement_begins(rule.span)
        if has_ended or not isinstance(rule, typed.Ending):
            _note_test(state, rule, readers)
        if isinstance(rule, typed.ForEach) or whole.type == typed.TEXT or whole.span == rule.span:
            return
        shown = []
        for term, formula in zip(terms, formulas[1:], strict=True):
            part, knowing, _ = self._read(state, explanation_log, term, formula)
            # A term that the rule never came to may be a secret, or have no value.
            if part is not None and knowing & readers == readers:
                shown.append(part)
        if reading is not None:
            purpose = Purpose.CONDITION if isinstance(rule, _TESTS) else Purpose.VALUE
            explanation_log.write(
                Entry(purpose, rule.span, reading, readers, (*shown,), reasons), state
            )

    def note_change(
        self, state: State, number: int, holder: int | None, old: Any, new: Any
    ) -> None:
        explanation_log, rule = trace_of(state).explanation_log, self._tables.probes[number].rule
        # A branch's change counts as it lands.
        if explanation_log is None or state is not explanation_log.state:
            return
        assert isinstance(rule, typed.ChangeTrack)
        track = self._program.tracks[rule.track]
        readers = 0 if track.quiet else self._visibility.track_readers(state, rule.track, holder)
        change = self._change(state, track, holder, old, new)
        explanation_log.write(Entry(Purpose.CHANGE, rule.span, change, readers), state)

    def routine_runs(self, state: State, number: int, arguments: Values) -> None:
        super().routine_runs(state, number, arguments)
        self._note_rule(state, arguments)

    def hook_fires(
        self, state: State, number: int, bearer: Bearer | None, arguments: Values
    ) -> None:
        line = trace_of(state).log.length
        super().hook_fires(state, number, bearer, arguments)
        explanation_log = trace_of(state).explanation_log
        if (
            explanation_log is not None
            and bearer is not None
            and not self._program.hooks[number].may
        ):
            explanation_log.confine(knowers(state, bearer))
        self._note_rule(state, arguments, bearer)
        if (tracker := _tracker(state)) is not None and bearer is not None:
            if not (hook := self._program.hooks[number]).may:
                tracker.tested(hook, knowers(state, bearer))
            tracker.line_written(line, state.running)  # That the trait is used has it as its cause.

    def chose(
        self, state: State, number: int, captured: Values, answer: Values, in_branch: bool
    ) -> None:
        super().chose(state, number, captured, answer, in_branch)
        site, explanation_log = self._tables.sites[number], trace_of(state).explanation_log
        sorts = [pick.node.local.type for pick in site.forms[0].picks]
        # A picked card keeps its own secret, since it is named only to those who know it.
        only_cards = len(site.forms) == 1 and all(typed.CARD in (s, s.item) for s in sorts)
        is_secret = site.secret or any(pick.node.secret for pick in site.forms[answer[0]].picks)
        if explanation_log is not None and (is_secret or (in_branch and not only_cards)):
            explanation_log.confine(1 << captured[0])
            if (tracker := _tracker(state)) is not None:
                tracker.tested(None, 1 << captured[0])

    def explained(self, state: State, number: int, subjects: Values, value: Result) -> Result:
        explanation_log, rule = trace_of(state).explanation_log, self._tables.notes[number].node
        if (
            explanation_log is not None
            and isinstance(rule, typed.Modifier)
            and rule.trait is not None
        ):
            bearers = state.bearers[rule.trait]
            explanation_log.reading &= reduce(or_, (knowers(state, each) for each in bearers), 0)
        return super().explained(state, number, subjects, value)

    def _note_rule(self, state: State, arguments: Values, bearer: Bearer | None = None) -> None:
        trace = trace_of(state)
        (fired,) = trace.fired.since(trace.fired.length - 1)
        if trace.explanation_log is not None and fired.rule.span.is_written:
            readers = argument_readers(state, fired.rule, arguments)
            trace.explanation_log.write(Entry(Purpose.RULE, fired.rule.span, fired, readers), state)
            if (tracker := _tracker(state)) is not None:
                text = bearer and self._description(state, bearer.trait)
                tracker.rule_begins(trace.explanation_log.entries[-1], text, state.running)

    def _description(self, state: State, trait: Values) -> Message | None:
        """Like `_read`, it leaves no mark."""
        trace = trace_of(state)
        before = trace.text_faults, trace.steps
        with self._secrets.watching(state):
            text = self.text(state, (self._tables.descriptions[trait[0]], trait[1:]))
        trace.text_faults, trace.steps = before
        return text

    def _read(
        self,
        state: State,
        explanation_log: ExplanationLog,
        node: typed.Expression,
        formula: tuple[int, Values],
    ) -> tuple[Reading | None, int, tuple[Reason, ...]]:
        """Its value, who knows all that it read, and the values behind it. It leaves no mark."""
        trace, reasons = trace_of(state), list[Reason]()
        before = trace.text_faults, trace.steps
        trace.reasons, explanation_log.reading = reasons, trace.everyone
        with self._secrets.watching(state) as watched:
            worked = self._attempt(state, *formula)
        trace.reasons, (trace.text_faults, trace.steps) = None, before
        knowers = Knowers(state)
        for secret in secrets_in(formula[1]):
            watched[0] &= knowers.of(secret)
        reading = worked and Reading(node.span, self._visibility.part(state, worked[0], node.type))
        return reading, watched[0] & explanation_log.reading, tuple(reasons)


def _tracker(state: State) -> CauseTracker | None:
    """Only the game itself is followed, and not its branches."""
    explanation_log = trace_of(state).explanation_log
    tracker = explanation_log and explanation_log.state is state and explanation_log.tracker
    return tracker if isinstance(tracker, CauseTracker) else None


def _note_test(state: State, rule: typed.Node, readers: int) -> None:
    if (tracker := _tracker(state)) is not None and isinstance(rule, (*_TESTS, typed.ForEach)):
        tracker.tested(rule, readers)


def _narrow_last_rule(explanation_log: ExplanationLog, readers: int) -> None:
    """That a hook fired shows that its condition held."""
    for index in reversed(range(len(explanation_log.entries))):
        entry = explanation_log.entries[index]
        if isinstance(entry.what, Fired) and isinstance(entry.what.rule, typed.Hook):
            explanation_log.entries[index] = entry._replace(readers=entry.readers & readers)
            return
