"""The results of `cardwright test`: for each rulebook, and in total."""

from collections.abc import Sequence

from attrs import field, frozen

import dsl
from interpreter.lab.examples.coverage.collection import CoverageData
from interpreter.lab.examples.coverage.rules import rule_coverage
from interpreter.lab.examples.mutation.operators import Mutant
from interpreter.lab.examples.mutation.testing import MutantStatus
from interpreter.lab.examples.verdicts import ExampleResult
from interpreter.support.json_output import NOT_IN_JSON, ONLY_IF_SET


@frozen
class _Located:
    span: dsl.Span = field(metadata=NOT_IN_JSON)
    file: str
    line: int
    column: int


@frozen
class MissedRule(_Located):
    """A rule that no example reaches."""

    kind: str


@frozen
class Survivor(_Located):
    """A mutant that no example kills."""

    operator: str
    old: str
    new: str


@frozen
class CoverageSummary:
    rules: int
    covered: int
    missed: list[MissedRule]


@frozen
class MutationSummary:
    """The outcome of mutation testing. `mutants` does not count the invalid ones."""

    mutants: int
    killed: int
    invalid: int
    survivors: list[Survivor]


@frozen
class RulebookResult:
    """One rulebook's results. It has no `mutation` unless that was asked for and all passed."""

    name: str
    document: dsl.Document
    examples: list[ExampleResult]
    coverage: CoverageSummary | None
    mutation: MutationSummary | None


@frozen
class SuiteResult:
    """The total over all rulebooks. `diagnostics` are of those that could not be tested."""

    passed: int
    failed: int
    examples: list[ExampleResult]
    diagnostics: list[dict[str, str | int]]
    coverage: CoverageSummary | None = field(default=None, metadata=ONLY_IF_SET)
    mutation: MutationSummary | None = field(default=None, metadata=ONLY_IF_SET)


def measure_coverage(document: dsl.Document, data: CoverageData) -> CoverageSummary:
    rules = rule_coverage(document, data)
    missed = [MissedRule(*_place(document, r.span), r.kind) for r in rules if not r.covered]
    return CoverageSummary(len(rules), len(rules) - len(missed), missed)


def summarise_mutation(
    document: dsl.Document, statuses: Sequence[tuple[Mutant, MutantStatus]]
) -> MutationSummary:
    killed = sum(status is MutantStatus.KILLED for _, status in statuses)
    survivors = [
        Survivor(*_place(document, mutant.span), mutant.operator, mutant.old, mutant.new)
        for mutant, status in statuses
        if status is MutantStatus.SURVIVED
    ]
    valid = killed + len(survivors)
    return MutationSummary(valid, killed, len(statuses) - valid, survivors)


def suite_result(
    results: Sequence[RulebookResult],
    errors: Sequence[dsl.Diagnostic],
    coverage: bool,
    mutate: bool,
) -> SuiteResult:
    examples = [each for result in results for each in result.examples]
    passed = sum(each.passed for each in examples)
    covered = [result.coverage for result in results if result.coverage]
    mutated = [result.mutation for result in results if result.mutation]
    total_coverage = CoverageSummary(
        sum(each.rules for each in covered),
        sum(each.covered for each in covered),
        [rule for each in covered for rule in each.missed],
    )
    total_mutation = MutationSummary(
        sum(each.mutants for each in mutated),
        sum(each.killed for each in mutated),
        sum(each.invalid for each in mutated),
        [mutant for each in mutated for mutant in each.survivors],
    )
    return SuiteResult(
        passed,
        len(examples) - passed,
        examples,
        [each.as_json() for each in errors],
        total_coverage if coverage else None,
        total_mutation if mutate else None,
    )


def _place(document: dsl.Document, span: dsl.Span) -> tuple[dsl.Span, str, int, int]:
    return span, document.file_of(span), span.line, span.column
