"""`test --coverage` and `test --mutate`: a rulebook in, what its examples miss out."""

import re
from collections.abc import Iterator, Sequence

import click
from attrs import Factory, define

import dsl
from dsl.diagnostics.diagnostic import excerpt
from interpreter.api.rulebook import Rulebook
from interpreter.catalogue import coverage as words
from interpreter.cli.flags import Command, jobs_flag
from interpreter.cli.progress import progress, with_progress
from interpreter.cli.workers import open_workers
from interpreter.lab.examples.coverage import (
    Coverage,
    CoverageData,
    collect_coverage,
    measure_coverage,
)
from interpreter.lab.examples.mutation import Mutant, MutantStatus, mutants_of, run_mutants

_LINES = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")


def coverage_flags(command: Command) -> Command:
    """Gives a command the parameters of a Scrutiny."""
    flags = (
        click.option("--coverage", is_flag=True, help=words.COVERAGE_FLAG),
        click.option("--mutate", is_flag=True, help=words.MUTATE_FLAG),
        click.option("--lines", metavar="N,N-N", callback=_read_lines, help=words.LINES_FLAG),
        jobs_flag,
    )
    for flag in reversed(flags):
        command = flag(command)
    return command


def _read_lines(
    _context: click.Context, _flag: click.Parameter, typed: str | None
) -> list[range] | None:
    return None if typed is None else [_line_range(each.strip()) for each in typed.split(",")]


def _line_range(typed: str) -> range:
    found = _LINES.fullmatch(typed)
    if found is None or not 0 < int(found[1]) <= int(found[2] or found[1]):
        raise click.BadParameter(words.BAD_LINES.format(typed=typed))
    return range(int(found[1]), int(found[2] or found[1]) + 1)


@define
class Scrutiny:
    """What the flags ask for, and the totals over the rulebooks examined so far."""

    coverage: bool
    mutate: bool
    lines: Sequence[range] | None
    jobs: int | None
    _rules: int = 0
    _missed: list[dict[str, object]] = Factory(list)
    _verdicts: list[MutantStatus] = Factory(list)
    _survivors: list[dict[str, object]] = Factory(list)

    def __attrs_post_init__(self) -> None:
        for flag, value in (("--lines", self.lines), ("--jobs", self.jobs)):
            if value is not None and not self.mutate:
                raise click.UsageError(words.NEEDS_MUTATE.format(flag=flag))

    def examine(self, name: str, rulebook: Rulebook, all_passed: bool) -> list[str]:
        """The paragraphs of its report."""
        if not (self.coverage or self.mutate):
            return []
        with progress(words.SURVEYING) as reach:
            survey = collect_coverage(rulebook, reach)
        report: list[str] = []
        if self.coverage:
            document = rulebook.document
            report += self._covered(name, document, measure_coverage(document, survey))
        if self.mutate and all_passed:
            report += self._mutated(name, rulebook, survey)
        elif self.mutate:
            report.append(words.FAILING.format(file=name))
        return report

    def as_json(self) -> dict[str, object]:
        found: dict[str, object] = {}
        if self.coverage:
            covered = self._rules - len(self._missed)
            found["coverage"] = {"rules": self._rules, "covered": covered, "missed": self._missed}
        if self.mutate:
            killed = self._verdicts.count(MutantStatus.KILLED)
            found["mutation"] = {
                "mutants": killed + len(self._survivors),
                "killed": killed,
                "invalid": self._verdicts.count(MutantStatus.INVALID),
                "survivors": self._survivors,
            }
        return found

    def _covered(self, name: str, document: dsl.Document, coverage: Coverage) -> Iterator[str]:
        rules, missed = len(coverage.rules), coverage.missed
        self._rules += rules
        for rule in missed:
            self._missed.append({**_place(document, rule.span), "kind": rule.kind})
            yield _finding(document, rule.span, words.MISSED[rule.kind])
        yield words.COVERED.format(file=name, covered=rules - len(missed), rules=rules)

    def _mutated(self, name: str, rulebook: Rulebook, survey: CoverageData) -> Iterator[str]:
        document = rulebook.document
        mutants = [mutant for mutant in mutants_of(document.tree) if self._is_wanted(mutant)]
        with open_workers(self.jobs) as workers:
            trying = run_mutants(rulebook, survey, mutants, workers)
            verdicts = list(with_progress(trying, len(mutants), words.MUTATING))
        self._verdicts += verdicts
        survivors = [
            m for m, v in zip(mutants, verdicts, strict=True) if v is MutantStatus.SURVIVED
        ]
        for mutant in survivors:
            change = {"operator": mutant.operator, "old": mutant.old, "new": mutant.new}
            self._survivors.append({**_place(document, mutant.span), **change})
            yield _finding(document, mutant.span, _change(mutant))
        yield "\n".join(_summary(name, verdicts, survivors))

    def _is_wanted(self, mutant: Mutant) -> bool:
        return self.lines is None or any(mutant.span.line in lines for lines in self.lines)


def _summary(name: str, verdicts: list[MutantStatus], survivors: list[Mutant]) -> Iterator[str]:
    killed = verdicts.count(MutantStatus.KILLED)
    if mutants := killed + len(survivors):
        percent = 1000 * killed // mutants / 10  # Rounded down, so that 100 means all.
        yield words.KILLED.format(file=name, killed=killed, mutants=mutants, percent=percent)
    else:
        yield words.NO_MUTANTS.format(file=name)
    if invalid := verdicts.count(MutantStatus.INVALID):
        yield words.INVALID.format(count=invalid)
    if survivors:
        lines = dict.fromkeys(str(mutant.span.line) for mutant in survivors)
        yield words.AGAIN.format(lines=",".join(lines))


def _change(mutant: Mutant) -> str:
    if not mutant.old:
        return words.LINE_DROPPED
    wording = words.SWAPPED if mutant.new else words.WORD_DROPPED
    return wording.format(old=mutant.old, new=mutant.new)


def _place(document: dsl.Document, span: dsl.Span) -> dict[str, object]:
    return {"file": document.file_of(span), "line": span.line, "column": span.column}


def _finding(document: dsl.Document, span: dsl.Span, text: str) -> str:
    heading = words.FINDING.format(**_place(document, span), text=text)
    return "\n".join([heading, *excerpt(document.text_of(span), span)])
