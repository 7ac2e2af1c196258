"""A game and one of its steps in; the rules that fired, and how each value came about, out.

Step 0 is the opening, and step n the nth move. The game is played again from its start, in a build
made to explain itself, so explaining costs nothing until somebody asks.
"""

from collections.abc import Iterator, Sequence

from attrs import frozen

from dsl import Document, Span, typed
from dsl.text.printable import printable
from interpreter.api.game import Game, Reader
from interpreter.catalogue import exploring as words
from interpreter.engine.machine import Machine
from interpreter.engine.session import play_traced
from interpreter.lab.examples.positions import Made, Origin, locate
from interpreter.model.account import Account, Entry, Purpose, Reading
from interpreter.model.faults import Fault
from interpreter.model.messages import Message, Seat
from interpreter.model.sight import trace_of
from interpreter.model.state import State
from interpreter.model.trace import Fired, Reason
from interpreter.records.citations import as_written, describe_fired_rule
from interpreter.records.explanations import SCORE, Explainer
from interpreter.records.log import ReaderLog
from interpreter.records.wording import MessageFormatter

MAX_BECAUSE = 12
"""A value summed over a whole deck would bury the rest."""


@frozen
class Cause:
    """`kind` is rule, condition, value, change or score. `rule` is the line as written.

    `because` has the values, columns and comparisons that were read on the way.
    """

    kind: str
    text: str
    file: str
    line: int
    rule: str
    because: tuple["Cause", ...] = ()


@frozen
class Why:
    """`log` has the reader's lines of this step, and `log_end` counts all of theirs so far."""

    step: int
    log: tuple[str, ...]
    log_end: int
    causes: tuple[Cause, ...]


def why(game: Game, step: int, reader: Reader = "all") -> Why:
    """A seat or a spectator is told only what they may know. Raises ValueError for no such step."""
    moves = game.history
    if not 0 <= step <= len(moves):
        raise ValueError(words.NO_STEP.format(step=step, last=len(moves)))
    (found,) = explain_steps(Origin.of(game), moves[:step], step, reader, game.names)
    if found.log_end - len(found.log) < game.view(reader)["log_start"]:  # Closed since then.
        return Why(step, (), found.log_end, ())
    return found


def step_of_line(game: Game, reader: Reader, number: int) -> int:
    """The step that wrote a reader's line, counted as `log_start` is. Raises ValueError if none."""
    origin = Origin.of(game)
    machine = origin.machine()
    transcript, state = ReaderLog(_formatter(machine, reader, ())), origin.table(machine)
    for step in _play(origin, machine, state, game.history):
        first, lines = transcript.since(state, number)
        if 0 <= number < first + len(lines):
            return step
    raise ValueError(words.NO_LOG_LINE.format(number=number))


def explain_steps(
    origin: Origin,
    moves: Sequence[Made],
    first: int = 0,
    reader: Reader = "all",
    names: Sequence[str] = (),
) -> Iterator[Why]:
    """Each step from `first` on. One that ends in a fault is explained up to it, and is last."""
    machine, document = origin.machine(explain=True), origin.rulebook.document
    formatter = _formatter(machine, reader, names)
    teller, transcript, log_end = _Teller(document, formatter), ReaderLog(formatter), 0
    state = origin.table(machine)
    account = Account(state)
    # What a seat may be told depends on earlier steps too, so theirs are all followed.
    followed = first if formatter.reader is None else 0
    trace_of(state).account = account if followed == 0 else None
    for step in _play(origin, machine, state, moves):
        if step + 1 >= first:
            start, lines = transcript.since(state, log_end)
            log_end = start + len(lines)
        if step >= first:
            causes = [
                teller.cause(each) for each in account.entries if formatter.is_among(each.readers)
            ]
            if state.result is not None:
                causes += teller.scores(machine, state)
            yield Why(step, tuple(lines), log_end, tuple(causes))
        account.entries.clear()
        if step + 1 == followed:
            trace_of(state).account = account


def _play(origin: Origin, machine: Machine, state: State, moves: Sequence[Made]) -> Iterator[int]:
    step = 0
    try:
        origin.open(machine, state)
        for made in moves:
            yield step
            step += 1
            play_traced(machine, state, locate(machine, state, made))
    except Fault:
        pass  # The state is left as the fault found it, which is what there is to explain.
    yield step


def _formatter(machine: Machine, reader: Reader, names: Sequence[str]) -> MessageFormatter:
    program = machine.program
    if reader == "all":
        return MessageFormatter(program, None, names)
    if reader is not None and reader not in machine.layout.seats:
        raise ValueError(words.NO_SEAT.format(seat=reader))
    return MessageFormatter(program, program.players if reader is None else reader, names)


class _Teller:
    def __init__(self, document: Document, formatter: MessageFormatter) -> None:
        self._document = document
        self._formatter = formatter

    def cause(self, entry: Entry) -> Cause:
        match entry.what:
            case Fired() as fired:
                text = describe_fired_rule(fired, self._formatter)
            case Message() as change:
                text = self._formatter.sentence(change)
            case Reading() as reading:
                text = self._reading(reading, entry)
        because = list(dict.fromkeys(map(self._reason, entry.reasons)))
        return self._at(entry.span, entry.purpose, text, because)

    def scores(self, machine: Machine, state: State) -> Iterator[Cause]:
        if (scoring := machine.program.scoring) is None:
            return
        explainer = Explainer(machine, state, self._formatter, self._document)
        for seat in machine.layout.seats:
            score = explainer.explain(SCORE, [seat], None)
            if not score.withheld:
                text = words.SCORES.format(
                    player=self._formatter.part(Seat(seat)), score=score.value
                )
                steps = [Cause("value", s.text, s.file, s.line, s.rule) for s in score.steps]
                yield self._at(scoring.span, Purpose.SCORE, text, steps)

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

    def _reason(self, reason: Reason) -> Cause:
        subject = self._formatter.call(reason.name, reason.subjects)
        wording = words.BECOMES if isinstance(reason.rule, typed.Modifier) else words.IS
        text = wording.format(subject=subject, value=self._formatter.part(reason.value))
        return self._at(reason.rule.span, Purpose.VALUE, text)

    def _at(self, span: Span, purpose: Purpose, text: str, because: Sequence[Cause] = ()) -> Cause:
        document = self._document
        rule = printable(document.text_of(span).split("\n")[span.line - 1].strip())
        # A value is noted after those that it reads, so the last are nearest to the result.
        nearest = tuple(because[-MAX_BECAUSE:])
        return Cause(purpose.value, text, document.file_of(span), span.line, rule, nearest)
