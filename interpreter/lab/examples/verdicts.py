"""Runs a rulebook's examples, and gathers what explains each failure."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from attrs import evolve, field, frozen

import dsl
from dsl import Span, typed
from dsl.checker import build, build_examples
from dsl.languages import ENGLISH, current_language, speaking
from dsl.settings.outline import ExampleOutline
from dsl.settings.values import as_settings
from dsl.text.printable import printable
from interpreter.api.rulebook import Rulebook
from interpreter.catalogue import examples as example_words
from interpreter.engine.machine import Machine
from interpreter.engine.tracing.sight import trace_of
from interpreter.kernel.faults import Fault
from interpreter.lab.examples.former_answers import (
    Answers,
    former_answers,
    is_runnable,
    unstated,
    were_given_up,
)
from interpreter.lab.examples.runner import ExampleRunner, StepFailed, contains
from interpreter.lab.examples.sharing import shared_programs
from interpreter.records.citations import as_written, describe_fired_rule
from interpreter.records.faults import PlayFault, word_fault
from interpreter.records.wording import MessageFormatter
from interpreter.support.json_output import NOT_IN_JSON, ONLY_IF_SET

MAX_LOG_LINES = 12
MAX_FIRED = 20
_CLAIMS_ON_LOG = (typed.Claim.READS, typed.Claim.DOES_NOT_READ)

OWN_COMPILATION = 10
"""With this many examples, settings are worth compiling just as a game compiles them."""


@frozen
class PendingQuestion:
    seat: int
    prompt: str
    choices: tuple[str, ...]


class PartValue(NamedTuple):
    """A part of an `expect`, as written, and its value."""

    text: str
    value: str


@frozen
class FiredRule:
    line: int
    text: str


Cause = Literal["setup", "outcome"]
"""Whether an example no longer gets to what it tests, or gets there and finds something else."""


@frozen
class ExampleFailure:
    """Why an example failed. `span` is the failing step, and `values` the parts of an `expect`.

    `log` and `fired` are the latest lines and rules, oldest first, with nothing hidden. `faults`
    are those of an example that is broken, and so was not run.
    """

    cause: Cause
    span: Span = field(metadata=NOT_IN_JSON)
    line: int
    expected: str
    happened: str
    values: tuple[PartValue, ...] = ()
    questions: tuple[PendingQuestion, ...] = field(default=(), metadata=NOT_IN_JSON)
    fired: tuple[FiredRule, ...] = ()
    log: tuple[str, ...] = ()
    fault: PlayFault | None = field(default=None, metadata=NOT_IN_JSON)
    faults: tuple[dsl.Diagnostic, ...] = field(default=(), metadata=NOT_IN_JSON)

    @property
    def summary(self) -> str:
        return f"{example_words.CAUSES[self.cause]} {self.happened}"

    def as_json(self) -> dict[str, Any]:
        return {
            "cause": self.cause,
            "failed_at": self.span.line,
            "expected": self.expected,
            "happened": self.happened,
            "values": [{"text": text, "value": value} for text, value in self.values],
        }


@frozen
class ExampleResult:
    file: str
    name: str
    line: int
    passed: bool
    failure: ExampleFailure | None
    assumes: str | None = field(default=None, metadata=ONLY_IF_SET)
    """Answers to rulings, as a `with` line would give them, that it needs and does not state."""


def run_examples(rulebook: Rulebook, lines: Collection[int] | None = None) -> list[ExampleResult]:
    """Runs every example, or those that start on `lines`. The results are in file order.

    A broken example fails. Raises RulebookError if the rules have an error.
    """
    document, outline = rulebook.document, rulebook.outline
    everything = sorted((*outline.examples, *outline.broken_examples), key=lambda each: each.line)
    chosen = [each for each in everything if lines is None or each.line in lines]
    failures = _broken(document.diagnostics, document)
    failures |= _judged(document, [each for each in chosen if each.line not in failures])
    failing = [each for each in chosen if each.line in failures]
    assumed = passing_with(document, failing, former_answers(outline))
    excused = {line for line, answers in assumed.items() if were_given_up(outline, answers)}
    failures = {line: failure for line, failure in failures.items() if line not in excused}
    return [
        ExampleResult(
            rulebook.source.name,
            printable(each.name) or _first_line(document, each.node.span),
            each.line,
            each.line not in failures,
            failures.get(each.line),
            as_settings(assumed.get(each.line, {})) or None,
        )
        for each in chosen
    ]


def passing_with(
    document: dsl.Document, examples: Iterable[ExampleOutline], trials: Iterable[Answers]
) -> dict[int, Answers]:
    """For each example, by its line, the first of `trials` with which it passes.

    What an example sets for itself stays, and is left out of the answers returned.
    """
    outline, waiting, found = document.outline, list(examples), dict[int, Answers]()
    for trial in trials if waiting else ():
        added = {x.line: unstated(outline, x, trial) for x in waiting if x.line not in found}
        changed = [
            evolve(each, options={**each.options, **added[each.line]})
            for each in waiting
            if added.get(each.line)
        ]
        runnable = [each for each in changed if is_runnable(document, each)]
        failures = _judged(document, runnable)
        found |= {each.line: added[each.line] for each in runnable if each.line not in failures}
    return found


def _judged(document: dsl.Document, examples: list[ExampleOutline]) -> dict[int, ExampleFailure]:
    failures, runnable = {}, []
    for example in examples:
        if failure := judge_settings(document.outline, example):
            failures[example.line] = failure
        elif example.refused_because is None:
            runnable.append(example)
    return failures | _failures(document, runnable)


def _failures(document: dsl.Document, examples: list[ExampleOutline]) -> dict[int, ExampleFailure]:
    """Runs examples whose settings start."""
    settings = {each.line: document.outline.settle_example(each) for each in examples}
    seeds = {each.line: each.seed or 0 for each in examples}
    sizes = Counter(settings.values())
    rare = {line: each for line, each in settings.items() if sizes[each] < OWN_COMPILATION}
    # One that fails there is run again, so a failure always tells of the game as it is played.
    for program in shared_programs(document, rare):
        for line, failure in _results(program, seeds, document):
            if failure is None:
                del settings[line]

    groups: dict[dsl.Settings, list[int]] = {}
    for line, each in settings.items():
        groups.setdefault(each, []).append(line)
    failures: dict[int, ExampleFailure] = {}
    for each, lines in groups.items():
        try:
            program, faults = build_examples(document, each, lines)
        except dsl.RulebookError as error:
            # Raises, unless their settings are to blame.
            build(document, document.outline.settle())
            errors = (fault for fault in error.diagnostics if fault.severity == "error")
            failures |= _broken((evolve(x, examples=tuple(lines)) for x in errors), document)
        else:
            failures |= _broken(faults, document)
            failures |= {line: why for line, why in _results(program, seeds, document) if why}
    return failures


def _results(
    program: typed.Program, seeds: Mapping[int, int], document: dsl.Document
) -> Iterator[tuple[int, ExampleFailure | None]]:
    if program.examples:
        machine = Machine(program)
        for example in machine.program.examples:
            line = example.span.line
            yield line, _run(example, ExampleRunner(machine, seeds[line]), document)


def _broken(faults: Iterable[dsl.Diagnostic], document: dsl.Document) -> dict[int, ExampleFailure]:
    """The failure of each example that one of `faults` breaks, by its line."""
    by_line: dict[int, list[dsl.Diagnostic]] = {}
    for fault in faults:
        for line in fault.examples:
            by_line.setdefault(line, []).append(fault)
    failures = {}
    for line, own in by_line.items():
        span, happened = own[0].span, printable(f"{own[0].message} {own[0].hint}".strip())
        written = _first_line(document, span)
        failures[line] = ExampleFailure("setup", span, span.line, written, happened, faults=(*own,))
    return failures


def _first_line(document: dsl.Document, span: Span) -> str:
    return printable(document.line_at(span).strip())


def judge_settings(outline: dsl.Outline, example: ExampleOutline) -> ExampleFailure | None:
    """The failure, if the example's settings are not accepted or refused as it says."""
    with speaking(ENGLISH.code):
        reason = _refusal(outline, example)
    words = example.refused_because
    if words is None and reason is None:
        return None
    if words is not None and reason is not None and contains(reason, words):
        return None
    expected = example_words.EXAMPLES["settings-start" if words is None else "settings-refused"]
    happened = example_words.EXAMPLES["started" if reason is None else "refused"]
    span, expected = example.node.span, printable(expected.format(words=words))
    cause: Cause = "setup" if words is None else "outcome"
    return ExampleFailure(
        cause, span, span.line, expected, happened.format(reason=_refusal(outline, example))
    )


def _refusal(outline: dsl.Outline, example: ExampleOutline) -> str | None:
    try:
        outline.settle_example(example)
    except dsl.SettingsError as error:
        return str(error)
    return None


def _run(
    example: typed.Example, runner: ExampleRunner, document: dsl.Document
) -> ExampleFailure | None:
    for step in example.steps:
        try:
            runner.take(step)
        except StepFailed as failed:
            is_preparing = isinstance(step, typed.Given | typed.Run | typed.Chooses)
            cause: Cause = "setup" if is_preparing and not failed.is_about_rules else "outcome"
            return _failure(cause, step, runner, document, printable(str(failed)), None)
        except Fault as fault:
            worded = word_fault(fault, document)
            cause = "setup" if isinstance(step, typed.Given) else "outcome"
            return _failure(cause, step, runner, document, worded.message, worded)
    return None


def _failure(
    cause: Cause,
    step: typed.Step,
    runner: ExampleRunner,
    document: dsl.Document,
    happened: str,
    fault: PlayFault | None,
) -> ExampleFailure:
    formatter = MessageFormatter(runner.machine.program, None)
    fired = [each for each in trace_of(runner.state).fired.since() if each.rule.span.is_written]
    questions = [] if fault else runner.questions()  # A fault leaves the run half changed.
    # What the example may have to quote is shown as it must be written there.
    is_on_log = isinstance(step, typed.Observe) and step.claim in _CLAIMS_ON_LOG
    with speaking(ENGLISH.code):
        labels = [] if fault else [tuple(each.labels) for each in runner.questions()]
    with speaking((ENGLISH if is_on_log else current_language()).code):
        log = tuple(runner.log(None)[-MAX_LOG_LINES:])
    return ExampleFailure(
        cause,
        step.span,
        step.span.line,
        as_written(document, step.span),
        happened,
        tuple(_values(step, runner, document, formatter)),
        tuple(
            PendingQuestion(each.seat, each.prompt(), own)
            for each, own in zip(questions, labels, strict=True)
        ),
        tuple(
            FiredRule(each.rule.span.line, describe_fired_rule(each, formatter))
            for each in fired[-MAX_FIRED:]
        ),
        log,
        fault,
    )


def _values(
    step: typed.Step, runner: ExampleRunner, document: dsl.Document, formatter: MessageFormatter
) -> Iterator[PartValue]:
    for node in step.parts if isinstance(step, typed.Expect) else ():
        written = as_written(document, node.span)
        try:
            value = runner.value(node)
            words = formatter.part(runner.machine.visibility.part(runner.state, value, node.type))
            # Of `all` and `any`, the checker keeps the list of the items that decide the test.
            if isinstance(node, typed.Query) and (test := re.match(r"(all|any) *\(", written)):
                outcome = "holds" if bool(value) == (test[1] == "any") else "fails"
                words = example_words.EXAMPLES[f"{test[1]}.{outcome}"].format(items=words)
        except Fault:
            words = example_words.EXAMPLES["unreadable"]
        yield PartValue(written, words)
