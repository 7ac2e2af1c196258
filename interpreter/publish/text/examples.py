"""The report of `cardwright test`: failed examples, missed rules and surviving mutants."""

from collections.abc import Iterator
from textwrap import indent

from attrs import evolve

import dsl
from dsl.diagnostics.diagnostic import excerpt
from dsl.diagnostics.examples import merged
from dsl.settings.decided import UNNAMED
from interpreter.catalogue import commands as words
from interpreter.catalogue import coverage as coverage_words
from interpreter.catalogue import examples as example_words
from interpreter.catalogue import settling
from interpreter.catalogue.formats import exact_percent
from interpreter.lab.examples.report import MissedRule, MutationSummary, RulebookResult, Survivor
from interpreter.lab.examples.verdicts import ExampleFailure, ExampleResult
from interpreter.publish.text.ci_formats import CiCase


def examples_text(result: RulebookResult, mutate: bool) -> str:
    """One rulebook's report. `mutate` says whether mutation testing was asked for."""
    name, document, examples = result.name, result.document, result.examples
    failures = [(each.name, each.failure) for each in examples if each.failure]
    paragraphs = [_failure_text(document, name, why) for name, why in failures if not why.faults]
    faults = {(fault, fault.examples): fault for _, why in failures for fault in why.faults}
    for fault in merged(faults.values()):
        broken = [each.name for each in examples if each.line in fault.examples]
        paragraphs.append(_broken_text(document, fault, broken))
    paragraphs += _assumptions(name, examples)
    summary, failed = words.TESTED if examples else words.NO_EXAMPLES, len(failures)
    paragraphs.append(summary.format(file=name, passed=len(examples) - failed, failed=failed))
    if (coverage := result.coverage) is not None:
        for rule in coverage.missed:
            paragraphs.append(_finding(document, rule, coverage_words.MISSED[rule.kind]))
        counts = {"covered": coverage.covered, "rules": coverage.rules}
        paragraphs.append(coverage_words.COVERED.format(file=name, **counts))
    if (mutation := result.mutation) is not None:
        paragraphs += (_finding(document, each, _change(each)) for each in mutation.survivors)
        paragraphs.append("\n".join(_mutation_summary(name, mutation)))
    elif mutate:
        paragraphs.append(coverage_words.FAILING.format(file=name))
    return "\n\n".join(paragraphs)


def _assumptions(file: str, examples: list[ExampleResult]) -> Iterator[str]:
    """Lists the examples that were written for another answer to a ruling, and do not say so."""
    groups: dict[tuple[bool, str], list[str]] = {}
    for each in examples:
        if each.assumes:
            line = settling.EXAMPLE_AT.format(line=each.line, name=each.name)
            groups.setdefault((each.passed, each.assumes), []).append(f"  {line}")
    for (passed, answers), lines in groups.items():
        wording = settling.RUN_WITH if passed else settling.WOULD_PASS_WITH
        advice = settling.SAY_SO.format(answers=answers) + " " + settling.OR_SETTLE * passed
        if f"= {UNNAMED}," in f"{answers},":
            lines.append(settling.UNNAMED.format(word=UNNAMED))
        yield "\n".join([wording.format(file=file, answers=answers), *lines, advice.strip()])


def example_case(result: ExampleResult, document: dsl.Document) -> CiCase:
    if (failure := result.failure) is None:
        return CiCase(result.name, result.line)
    span, shown = failure.span, "\n".join(_explanation(failure))
    message = words.FAILED_BECAUSE.format(name=result.name, happened=failure.summary)
    file = document.file_on_disk(span)
    fault = dsl.Diagnostic(file, span, "error", "failed-example", message, shown)
    return CiCase(result.name, result.line, fault, shown)


def _failure_text(document: dsl.Document, name: str, failure: ExampleFailure) -> str:
    span = failure.span
    heading = words.EXAMPLE_FAILED.format(file=document.file_of(span), line=span.line, name=name)
    explanation = indent("\n".join(_explanation(failure)), "  ")
    return "\n".join([heading, *excerpt(document.text_of(span), span), explanation])


def _broken_text(document: dsl.Document, fault: dsl.Diagnostic, names: list[str]) -> str:
    wording = words.BREAKS_SEVERAL if names[1:] else words.BREAKS_ONE
    broken = wording.format(cause=example_words.CAUSES["setup"], name=names[0], count=len(names))
    return f"{document.render(evolve(fault, severity='error'))}\n  {broken}"


def _explanation(failure: ExampleFailure) -> Iterator[str]:
    yield example_words.CAUSES[failure.cause]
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


def _mutation_summary(name: str, mutation: MutationSummary) -> Iterator[str]:
    killed, mutants = mutation.killed, mutation.mutants
    if mutants:
        percent = exact_percent(1000 * killed // mutants / 1000)  # Rounded down: 100% means all.
        yield coverage_words.KILLED.format(
            file=name, killed=killed, mutants=mutants, percent=percent
        )
    else:
        yield coverage_words.NO_MUTANTS.format(file=name)
    if mutation.invalid:
        yield coverage_words.INVALID.format(count=mutation.invalid)
    if lines := dict.fromkeys(str(mutant.line) for mutant in mutation.survivors):
        yield coverage_words.AGAIN.format(lines=",".join(lines))


def _change(mutant: Survivor) -> str:
    if not mutant.old:
        return coverage_words.LINE_DROPPED
    wording = coverage_words.SWAPPED if mutant.new else coverage_words.WORD_DROPPED
    return wording.format(old=mutant.old, new=mutant.new)


def _finding(document: dsl.Document, at: MissedRule | Survivor, text: str) -> str:
    heading = coverage_words.FINDING.format(file=at.file, line=at.line, column=at.column, text=text)
    return "\n".join([heading, *excerpt(document.text_of(at.span), at.span)])
