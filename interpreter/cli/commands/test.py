"""`cardwright test`: rulebooks in, the verdict on each example out."""

from collections.abc import Iterator
from textwrap import indent
from typing import Any

import click

import dsl
from dsl.diagnostics.diagnostic import excerpt, has_errors
from interpreter.api.rulebook import Rulebook, load
from interpreter.catalogue import commands as words
from interpreter.cli.coverage import Scrutiny, coverage_flags
from interpreter.cli.exit_codes import EXIT_FAILURE, EXIT_OK
from interpreter.cli.flags import check_formats, format_flag, json_flag, watch_flag
from interpreter.cli.output import say, say_json
from interpreter.cli.watch import keep_running
from interpreter.lab.examples.verdicts import ExampleFailure, ExampleResult, run_examples
from interpreter.publish.text.ci_formats import JUNIT, Case, report_for_ci


@click.command("test", help=words.TEST)
@click.argument("rulebooks", nargs=-1, required=True, metavar="RULEBOOK...")
@coverage_flags
@watch_flag
@format_flag
@json_flag
def command(
    rulebooks: tuple[str, ...], watch: bool, ci_format: str | None, as_json: bool, **asked: Any
) -> int:
    check_formats(as_json, ci_format, watch)

    def run() -> int:
        return _test(rulebooks, Scrutiny(**asked), ci_format, as_json)

    return keep_running(run, rulebooks) if watch else run()


def _test(
    rulebooks: tuple[str, ...], scrutiny: Scrutiny, ci_format: str | None, as_json: bool
) -> int:
    cases: dict[str, list[Case]] = {}
    examples: list[dict[str, object]] = []
    diagnostics: list[dsl.Diagnostic] = []
    for name in rulebooks:
        try:
            rulebook = _load_checked(name)
            results = run_examples(rulebook)
            findings = scrutiny.examine(name, rulebook, all(each.passed for each in results))
        except dsl.RulebookError as error:
            diagnostics += error.diagnostics
            report = str(error)
            cases[name] = [Case.of(each, each.render()) for each in error.diagnostics]
        else:
            examples += (_as_json(result, rulebook.document) for result in results)
            report = "\n\n".join([_report(name, results, rulebook.document), *findings])
            cases[name] = [_case(result, rulebook.document) for result in results]
        if not as_json and ci_format != JUNIT:
            say(report)
    report_for_ci(ci_format, cases)
    failed = sum(not example["passed"] for example in examples)
    if as_json:
        counts = {"passed": len(examples) - failed, "failed": failed}
        faults = [each.as_json() for each in diagnostics]
        say_json({**counts, "examples": examples, "diagnostics": faults, **scrutiny.as_json()})
    return EXIT_FAILURE if failed or diagnostics else EXIT_OK


def _load_checked(name: str) -> Rulebook:
    """An error fails the rulebook even where no example reaches it."""
    rulebook = load(name)
    if has_errors(found := dsl.check(rulebook.document)):
        raise dsl.RulebookError(found, rulebook.source.text, rulebook.document.attachments)
    return rulebook


def _as_json(result: ExampleResult, document: dsl.Document) -> dict[str, object]:
    failure = result.failure
    return {
        "file": document.source.name,
        "name": result.name,
        "line": result.line,
        "passed": result.passed,
        "failure": failure
        and {
            "line": failure.span.line,
            "expected": failure.expected,
            "happened": failure.happened,
            "values": [{"text": text, "value": value} for text, value in failure.values],
            "fired": [{"line": rule.line, "text": rule.text} for rule in failure.fired],
            "log": failure.log,
        },
    }


def _case(result: ExampleResult, document: dsl.Document) -> Case:
    if (failure := result.failure) is None:
        return Case(result.name, result.line)
    span, shown = failure.span, "\n".join(_explanation(failure))
    message = words.FAILED_BECAUSE.format(name=result.name, happened=failure.happened)
    fault = dsl.Diagnostic(document.file_of(span), span, "error", "failed-example", message, shown)
    return Case(result.name, result.line, fault, shown)


def _report(name: str, results: list[ExampleResult], document: dsl.Document) -> str:
    blocks = []
    for result in results:
        if (failure := result.failure) is not None:
            span = failure.span
            heading = words.EXAMPLE_FAILED.format(
                file=document.file_of(span), line=span.line, name=result.name
            )
            explanation = indent("\n".join(_explanation(failure)), "  ")
            blocks.append("\n".join([heading, *excerpt(document.text_of(span), span), explanation]))
    summary = words.TESTED if results else words.NO_EXAMPLES
    counts = summary.format(file=name, passed=len(results) - len(blocks), failed=len(blocks))
    return "\n\n".join([*blocks, counts])


def _explanation(failure: ExampleFailure) -> Iterator[str]:
    yield words.EXPECTED.format(text=failure.expected)
    yield words.HAPPENED.format(text=failure.happened)
    for part, value in failure.values:
        yield "  " + words.VALUE.format(part=part, value=value)
    if failure.fault is not None:
        yield indent(str(failure.fault), "  ")
    for question in failure.questions:
        yield words.OPEN_QUESTION.format(number=question.seat + 1, prompt=question.prompt)
        yield "  " + words.ITS_CHOICES.format(choices=" | ".join(question.choices))
    fired = [words.FIRED.format(line=rule.line, text=rule.text) for rule in failure.fired]
    for heading, lines in ((words.RULES_FIRED, fired), (words.LAST_LOG, failure.log)):
        if lines:
            yield heading
            yield from (f"  {line}" for line in lines)
