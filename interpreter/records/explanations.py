"""Explains, line by line, how a score, value, column or comparison is computed."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from attrs import frozen

from dsl import Document, typed
from dsl.text.joining import joined
from dsl.text.printable import printable
from dsl.typed import Sort
from interpreter.catalogue import play as words
from interpreter.compiler.passes.facts import is_switched_off
from interpreter.engine.machine import Machine
from interpreter.engine.tracing.messages import Part
from interpreter.engine.tracing.places import card_key, zone_key
from interpreter.engine.tracing.sight import trace_of
from interpreter.engine.tracing.trace import Reason
from interpreter.kernel.knowing.unseen import cards_by_place
from interpreter.kernel.state import State
from interpreter.records.faults import word_fault
from interpreter.records.reader_state import Evaluation, ReaderState
from interpreter.records.wording import MessageFormatter, detailed

SCORE = "score"


@frozen
class Step:
    """What one line of the rulebook gave. `rule` is that line as written."""

    text: str
    file: str
    line: int
    rule: str


@frozen
class Explanation:
    """A value and its `steps`, in the order of evaluation. A withheld one has no steps."""

    value: str
    steps: tuple[Step, ...] = ()
    withheld: bool = False


class _Target(NamedTuple):
    """What is to be explained: its generated `function`, its signature, and any column."""

    function: str
    subjects: tuple[typed.Type, ...]
    result: typed.Type
    takes_me: bool = False
    column: typed.Column | None = None


class Explainer:
    def __init__(
        self, machine: Machine, state: State, formatter: MessageFormatter, document: Document
    ) -> None:
        self._machine, self._program = machine, machine.program
        self._formatter = formatter
        self._document = document
        self._reader_state = ReaderState(machine, state, formatter)
        self._state = self._reader_state.state

    def explain(self, name: str, subjects: Sequence[object], me: int | None) -> Explanation:
        """Explains a rule. Raises ValueError for an unknown name or subject, or PlayFault."""
        name = name.replace("_", " ")
        rule = self._target(name)
        if len(subjects) != len(rule.subjects):
            sorts = joined([type.sort.value for type in rule.subjects])
            raise ValueError(
                words.MISUSE["subject-count"].format(name=name, sorts=sorts, given=len(subjects))
            )
        values = [self._subject(*pair) for pair in zip(subjects, rule.subjects, strict=True)]
        reasons = trace_of(self._state).reasons = list[Reason]()
        evaluated = self._evaluate(rule, [me, *values] if rule.takes_me else values)
        if evaluated.withheld:
            return Explanation(words.WORDS["withheld"], withheld=True)
        if evaluated.fault is not None:
            raise word_fault(evaluated.fault, self._document)
        steps = [self._printed(rule.column, values[0])] if rule.column else []
        steps += [
            self._reason(each)
            for each in reasons
            if not (isinstance(each.rule, typed.ScoreLine) and is_switched_off(each.rule))
        ]
        value = self._formatter.part(self._part(evaluated.value, rule.result))
        return Explanation(value, tuple(dict.fromkeys(steps)))

    def _target(self, name: str) -> _Target:
        """Looks a name up. The designer's own names come before "score" and the columns."""
        for number, function in enumerate(self._program.functions):
            if function.name == name:
                sorts = tuple(local.type for local in function.parameters[1:])
                return _Target(f"value{number}", sorts, function.result, takes_me=True)
        for number, comparison in enumerate(self._program.comparisons):
            if comparison.name == name:
                pair = (comparison.item.type, comparison.other.type)
                return _Target(f"beats{number}", pair, typed.TRUTH, takes_me=True)
        if name == SCORE:
            return _Target("score", (typed.PLAYER,), typed.NUMBER)
        for number, column in enumerate(self._program.columns):
            if column.name == name:
                return _Target(f"column{number}", (typed.CARD,), column.type, column=column)
        raise ValueError(words.MISUSE["unknown-rule"].format(name=printable(name)))

    def _evaluate(self, rule: _Target, arguments: Sequence[Any]) -> Evaluation:
        if rule.column is not None:
            if not self._reader_state.knows(arguments[0]):
                return Evaluation(withheld=True)
            if rule.function not in self._machine.traced.runtime.names:  # No rule alters it.
                return Evaluation(rule.column.cells[self._state.acts[arguments[0]]])
        return self._reader_state.evaluate(
            rule.function, *arguments, shows_quiet=rule.column is not None
        )

    def _subject(self, given: object, type: typed.Type) -> Any:
        if type.item is not None and isinstance(given, list | tuple):
            return tuple(self._subject(item, type.item) for item in given)
        if type.sort in (Sort.NUMBER, Sort.TRUTH) and isinstance(given, int):
            return given
        for value, names in self._candidates(type):
            if given in names:
                return value
        raise ValueError(
            words.MISUSE["bad-subject"].format(given=repr(given), sort=type.sort.value)
        )

    def _candidates(self, type: typed.Type) -> list[tuple[int, tuple[object, ...]]]:
        """Each value of that sort, with what it may be called."""
        layout, state = self._machine.layout, self._reader_state.listed
        match type.sort:
            case Sort.PLAYER:
                return [(seat, (seat, f"p{seat + 1}")) for seat in layout.seats]
            case Sort.TEAM:
                return [(team, (team, f"team{team + 1}")) for team in range(self._program.teams)]
            case Sort.FACE:
                return [(number, (face.name,)) for number, face in enumerate(self._program.faces)]
            case Sort.ZONE:
                return [(n, (zone_key(layout, state, n),)) for n in range(len(state.zones))]
            case Sort.CARD:
                cards = cards_by_place(self._machine.visibility, state, state.zones)
                return [(card, self._names(card)) for card in cards]
        return []

    def _names(self, card: int) -> tuple[str, ...]:
        key = card_key(self._machine.layout, self._reader_state.listed, card)
        seen = self._machine.visibility.card(self._state, card)
        name = self._formatter.face(seen)
        return (key,) if name is None else (key, name, self._program.faces[seen.face].name)

    def _part(self, value: Any, type: typed.Type) -> Part:
        return self._machine.visibility.part(self._state, value, type)

    def _printed(self, column: typed.Column, card: int) -> Step:
        face, subjects = self._state.acts[card], (self._part(card, typed.CARD),)
        value = self._part(column.cells[face], column.type)
        return self._step(
            "step.printed", Reason(self._program.faces[face], column.name, subjects, value)
        )

    def _reason(self, reason: Reason) -> Step:
        left_out = isinstance(reason.rule, typed.ScoreLine) and reason.value is None
        return self._step("step.left-out" if left_out else "step", reason)

    def _step(self, key: str, reason: Reason) -> Step:
        subject = self._formatter.call(reason.name, reason.subjects)
        if isinstance(reason.rule, typed.ScoreLine):
            label = printable(self._formatter.translation.plain(reason.name))
            subject = detailed(label, [self._formatter.part(each) for each in reason.subjects])
        text = words.WORDS[key].format(subject=subject, value=self._formatter.part(reason.value))
        span = reason.rule.span
        rule = self._document.line_at(span)
        return Step(text, self._document.file_of(span), span.line, printable(rule.strip()))
