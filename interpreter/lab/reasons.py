"""Explains a step of a game: the rules that fired, and how each value came about.

Step 0 is the opening, and step n the nth move. The game is replayed from its start in a build that
records explanations, so they cost nothing until somebody asks.
"""

from collections.abc import Iterator, Sequence

from attrs import field, frozen

from dsl import Document, Span, typed
from dsl.text.printable import printable
from interpreter.api.game import Game, Reader
from interpreter.catalogue import exploring as words
from interpreter.engine.machine import Machine
from interpreter.engine.session import play_traced
from interpreter.engine.tracing.messages import Message, Seat
from interpreter.engine.tracing.sight import trace_of
from interpreter.engine.tracing.trace import Entry, ExplanationLog, Fired, Purpose, Reading, Reason
from interpreter.kernel.faults import Fault
from interpreter.kernel.state import State
from interpreter.lab.examples.positions import Origin, RecordedMove, find_move
from interpreter.records.citations import as_written, describe_fired_rule
from interpreter.records.explanations import SCORE, Explainer
from interpreter.records.log import ReaderLog
from interpreter.records.wording import MessageFormatter
from interpreter.support.json_output import NOT_IN_JSON

MAX_BECAUSE = 12
"""A value summed over a whole deck would bury the rest."""


@frozen
class StepReason:
    """One reason for a step. `kind` is rule, condition, value, change or score.

    `rule` is the line as written. `because` has the values, columns and comparisons that it read.
    """

    kind: str
    text: str
    file: str
    line: int
    rule: str
    because: tuple["StepReason", ...] = ()


@frozen
class StepExplanation:
    """A step's log lines and reasons. `log_end` counts all the reader's lines so far."""

    step: int
    log: tuple[str, ...]
    log_end: int = field(metadata=NOT_IN_JSON)
    reasons: tuple[StepReason, ...]


def why(game: Game, step: int, reader: Reader = "all") -> StepExplanation:
    """Explains a step, with only what the reader may know. Raises ValueError for no such step."""
    moves = game.history
    if not 0 <= step <= len(moves):
        raise ValueError(words.NO_STEP.format(step=step, last=len(moves)))
    (found,) = explain_steps(Origin.of(game), moves[:step], step, reader, game.names)
    if found.log_end - len(found.log) < game.view(reader)["log_start"]:  # Closed since then.
        return StepExplanation(step, (), found.log_end, ())
    return found


def explain_steps(
    origin: Origin,
    moves: Sequence[RecordedMove],
    first: int = 0,
    reader: Reader = "all",
    names: Sequence[str] = (),
) -> Iterator[StepExplanation]:
    """Explains each step from `first` on. A step that ends in a fault is the last."""
    machine, document = origin.machine(explain=True), origin.rulebook.document
    formatter = formatter_for(machine, reader, names, document)
    builder, log, log_end = ReasonBuilder(document, formatter), ReaderLog(formatter), 0
    state = origin.initial_state(machine)
    explanation_log = ExplanationLog(state)
    # What a seat may be told depends on earlier steps too, so theirs are all followed.
    followed = first if formatter.reader is None else 0
    trace_of(state).explanation_log = explanation_log if followed == 0 else None
    for step in play_steps(origin, machine, state, moves):
        if step + 1 >= first:
            start, lines = log.since(state, log_end)
            log_end = start + len(lines)
        if step >= first:
            reasons = [
                builder.reason(each)
                for each in explanation_log.entries
                if formatter.is_among(each.readers) and each.span.is_written
            ]
            if state.result is not None:
                reasons += builder.scores(machine, state)
            yield StepExplanation(step, tuple(lines), log_end, tuple(reasons))
        explanation_log.entries.clear()
        if step + 1 == followed:
            trace_of(state).explanation_log = explanation_log


def play_steps(
    origin: Origin, machine: Machine, state: State, moves: Sequence[RecordedMove]
) -> Iterator[int]:
    step = 0
    try:
        origin.open(machine, state)
        for move in moves:
            yield step
            step += 1
            play_traced(machine, state, find_move(machine, state, move))
    except Fault:
        pass  # The state is left as the fault found it, which is what there is to explain.
    yield step


def formatter_for(
    machine: Machine, reader: Reader, names: Sequence[str], document: Document
) -> MessageFormatter:
    program = machine.program
    if reader not in ("all", None, *machine.layout.seats):
        raise ValueError(words.NO_SEAT.format(seat=reader))
    seat = None if reader == "all" else program.players if reader is None else reader
    return MessageFormatter(program, seat, names, document.translation)


class ReasonBuilder:
    def __init__(self, document: Document, formatter: MessageFormatter) -> None:
        self._document = document
        self._formatter = formatter

    def reason(self, entry: Entry) -> StepReason:
        match entry.what:
            case Fired() as fired:
                text = describe_fired_rule(fired, self._formatter)
            case Message() as change:
                text = self._formatter.sentence(change)
            case Reading() as reading:
                text = self._reading(reading, entry)
        because = list(dict.fromkeys(map(self._value_reason, entry.reasons)))
        return self.at(entry.span, entry.purpose, text, because)

    def scores(self, machine: Machine, state: State) -> Iterator[StepReason]:
        if (scoring := machine.program.scoring) is None:
            return
        explainer = Explainer(machine, state, self._formatter, self._document)
        for seat in machine.layout.seats:
            score = explainer.explain(SCORE, [seat], None)
            if not score.withheld:
                text = words.SCORES.format(
                    player=self._formatter.part(Seat(seat)), score=score.value
                )
                steps = [StepReason("value", s.text, s.file, s.line, s.rule) for s in score.steps]
                yield self.at(scoring.span, Purpose.SCORE, text, steps)

    def _reading(self, reading: Reading, entry: Entry) -> str:
        terms = dict.fromkeys(map(self._is, entry.terms))
        text = self._is(reading)
        if entry.purpose is Purpose.CONDITION:
            wording = words.HOLDS if reading.value else words.DOES_NOT_HOLD
            text = wording.format(subject=as_written(self._document, reading.span))
        return words.WITH_TERMS.format(text=text, terms=", ".join(terms)) if terms else text

    def _is(self, reading: Reading) -> str:
        subject = as_written(self._document, reading.span)
        return words.IS.format(subject=subject, value=self._formatter.part(reading.value))

    def _value_reason(self, reason: Reason) -> StepReason:
        subject = self._formatter.call(reason.name, reason.subjects)
        wording = words.BECOMES if isinstance(reason.rule, typed.Modifier) else words.IS
        text = wording.format(subject=subject, value=self._formatter.part(reason.value))
        return self.at(reason.rule.span, Purpose.VALUE, text)

    def at(
        self, span: Span, purpose: Purpose, text: str, because: Sequence[StepReason] = ()
    ) -> StepReason:
        document = self._document
        rule = printable(document.line_at(span).strip())
        # A value is noted after those that it reads, so the last are nearest to the result.
        nearest = tuple(because[-MAX_BECAUSE:])
        return StepReason(purpose.value, text, document.file_of(span), span.line, rule, nearest)
