"""Runs a rulebook's examples, and gathers what explains each failure."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from attrs import field, frozen

import dsl
from dsl import Span, typed
from dsl.checker import build
from dsl.settings.outline import ExampleOutline
from dsl.text.printable import printable
from interpreter.api.game import Rulebook
from interpreter.catalogue.examples import EXAMPLES
from interpreter.engine.machine import Machine
from interpreter.lab.examples.runner import ExampleRunner, StepFailed, contains
from interpreter.model.faults import Fault
from interpreter.model.sight import trace_of
from interpreter.records.citations import as_written, describe_fired_rule
from interpreter.records.faults import PlayFault, word_fault
from interpreter.records.wording import MessageFormatter
from interpreter.support.json_output import NOT_IN_JSON

MAX_LOG_LINES = 12
MAX_FIRED = 20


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


@frozen
class ExampleFailure:
    """Why an example failed. `span` is the failing step, and `values` the parts of an `expect`.

    `log` and `fired` are the latest lines and rules, oldest first, with nothing hidden.
    """

    span: Span = field(metadata=NOT_IN_JSON)
    line: int
    expected: str
    happened: str
    values: tuple[PartValue, ...] = ()
    questions: tuple[PendingQuestion, ...] = field(default=(), metadata=NOT_IN_JSON)
    fired: tuple[FiredRule, ...] = ()
    log: tuple[str, ...] = ()
    fault: PlayFault | None = field(default=None, metadata=NOT_IN_JSON)

    def as_json(self) -> dict[str, Any]:
        return {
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


def run_examples(rulebook: Rulebook, lines: Collection[int] | None = None) -> list[ExampleResult]:
    """Runs every example, or those that start on `lines`. The results are in file order.

    Raises RulebookError if the rules or the examples have an error.
    """
    chosen = [each for each in rulebook.outline.examples if lines is None or each.line in lines]
    failures: dict[Span, ExampleFailure | None] = {}
    seeds: dict[dsl.Settings, dict[Span, int]] = {}
    for example in chosen:
        failure = failures[example.node.span] = judge_settings(rulebook.outline, example)
        if failure is None and example.refused_because is None:
            settings = rulebook.outline.settle_example(example)
            seeds.setdefault(settings, {})[example.node.span] = example.seed or 0
    for settings, seed_by_span in seeds.items():
        starts = [span.line for span in seed_by_span]
        machine = Machine(build(rulebook.document, settings, examples=starts))
        built = {example.span: example for example in machine.program.examples}
        for span, seed in seed_by_span.items():
            failures[span] = _run(built[span], ExampleRunner(machine, seed), rulebook.document)
    results, file = [], rulebook.source.name
    for each in chosen:
        failure = failures[each.node.span]
        results.append(ExampleResult(file, printable(each.name), each.line, not failure, failure))
    return results


def judge_settings(outline: dsl.Outline, example: ExampleOutline) -> ExampleFailure | None:
    """The failure, if the example's settings are not accepted or refused as it says."""
    reason = None
    try:
        outline.settle_example(example)
    except dsl.SettingsError as error:
        reason = str(error)
    words = example.refused_because
    if words is None and reason is None:
        return None
    if words is not None and reason is not None and contains(reason, words):
        return None
    expected = EXAMPLES["settings-start" if words is None else "settings-refused"]
    happened = EXAMPLES["started" if reason is None else "refused"]
    span, expected = example.node.span, printable(expected.format(words=words))
    return ExampleFailure(span, span.line, expected, happened.format(reason=reason))


def _run(
    example: typed.Example, runner: ExampleRunner, document: dsl.Document
) -> ExampleFailure | None:
    for step in example.steps:
        try:
            runner.take(step)
        except StepFailed as failed:
            return _failure(step, runner, document, printable(str(failed)), None)
        except Fault as fault:
            worded = word_fault(fault, document)
            return _failure(step, runner, document, worded.message, worded)
    return None


def _failure(
    step: typed.Step,
    runner: ExampleRunner,
    document: dsl.Document,
    happened: str,
    fault: PlayFault | None,
) -> ExampleFailure:
    formatter = MessageFormatter(runner.machine.program, None)
    fired = [each for each in trace_of(runner.state).fired.since() if each.rule.span.is_written]
    questions = [] if fault else runner.questions()  # A fault leaves the run half changed.
    return ExampleFailure(
        step.span,
        step.span.line,
        as_written(document, step.span),
        happened,
        tuple(_values(step, runner, document, formatter)),
        tuple(PendingQuestion(each.seat, each.prompt(), tuple(each.labels)) for each in questions),
        tuple(
            FiredRule(each.rule.span.line, describe_fired_rule(each, formatter))
            for each in fired[-MAX_FIRED:]
        ),
        tuple(runner.log(None)[-MAX_LOG_LINES:]),
        fault,
    )


def _values(
    step: typed.Step, runner: ExampleRunner, document: dsl.Document, formatter: MessageFormatter
) -> Iterator[PartValue]:
    for node in step.parts if isinstance(step, typed.Expect) else ():
        try:
            value = runner.value(node)
            words = formatter.part(runner.machine.eyes.part(runner.state, value, node.type))
        except Fault:
            words = EXAMPLES["unreadable"]
        yield PartValue(as_written(document, node.span), words)
