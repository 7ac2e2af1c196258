"""`cardwright test`: runs the examples of rulebooks, and measures how much they test."""

import re

import click

import dsl
from dsl.diagnostics.diagnostic import has_errors
from interpreter.api.documents import require_no_errors
from interpreter.api.rulebook import load
from interpreter.api.targets import targets
from interpreter.catalogue import commands as command_words
from interpreter.catalogue import coverage as words
from interpreter.cli.declaring import option, subcommand
from interpreter.cli.exit_codes import EXIT_FAILURE, EXIT_OK
from interpreter.cli.flags import (
    check_formats,
    files_to_check,
    format_flag,
    given_files,
    jobs_flag,
    json_flag,
    watch_flag,
)
from interpreter.cli.output import say, say_json
from interpreter.cli.progress import progress
from interpreter.cli.watch import keep_running
from interpreter.cli.workers import open_workers
from interpreter.lab.examples import report
from interpreter.lab.examples.coverage.collection import collect_coverage
from interpreter.lab.examples.mutation.operators import mutants_of
from interpreter.lab.examples.mutation.testing import run_mutants
from interpreter.lab.examples.verdicts import run_examples
from interpreter.publish.text.check import target_notes
from interpreter.publish.text.ci_formats import JUNIT, CiCase, ci_lines
from interpreter.publish.text.examples import example_case, examples_text

_LINES = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")


def _read_lines(
    _context: click.Context, _flag: click.Parameter, typed: str | None
) -> list[range] | None:
    return None if typed is None else [_line_range(each.strip()) for each in typed.split(",")]


def _line_range(typed: str) -> range:
    found = _LINES.fullmatch(typed)
    if found is None or not 0 < int(found[1]) <= int(found[2] or found[1]):
        raise click.BadParameter(words.BAD_LINES.format(typed=typed))
    return range(int(found[1]), int(found[2] or found[1]) + 1)


@subcommand("test", help=lambda: command_words.TEST)
@files_to_check
@option("--coverage", is_flag=True, help=lambda: words.COVERAGE_FLAG)
@option("--mutate", is_flag=True, help=lambda: words.MUTATE_FLAG)
@option("--lines", metavar="N,N-N", callback=_read_lines, help=lambda: words.LINES_FLAG)
@jobs_flag
@watch_flag
@format_flag
@json_flag
def command(
    rulebooks: tuple[str, ...],
    changed: bool,
    coverage: bool,
    mutate: bool,
    lines: list[range] | None,
    jobs: int | None,
    watch: bool,
    ci_format: str | None,
    as_json: bool,
) -> int:
    names = given_files(rulebooks, changed)
    check_formats(as_json, ci_format, watch)
    for flag, value in (("--lines", lines), ("--jobs", jobs)):
        if value is not None and not mutate:
            raise click.UsageError(words.NEEDS_MUTATE.format(flag=flag))

    def run() -> int:
        results, errors, cases = [], list[dsl.Diagnostic](), {}
        for target in targets(names, changed):
            name = target.name
            try:
                result = (
                    _read_part(name)
                    if target.is_lone_part
                    else _test(name, coverage, mutate, lines, jobs)
                )
            except dsl.RulebookError as error:
                errors += error.diagnostics
                text = str(error)
                cases[name] = [CiCase.of(each, each.render()) for each in error.diagnostics]
            else:
                results.append(result)
                text = examples_text(result, mutate and not target.is_lone_part)
                cases[name] = [example_case(each, result.document) for each in result.examples]
            if not as_json and ci_format != JUNIT:
                say("\n".join([*target_notes(target), text]))
        for line in ci_lines(ci_format, cases):
            print(line)
        total = report.suite_result(results, errors, coverage, mutate)
        if as_json:
            say_json(total)
        return EXIT_FAILURE if total.failed or errors else EXIT_OK

    return keep_running(run, names) if watch else run()


def _read_part(name: str) -> report.RulebookResult:
    """With no game, a part has nothing to run. Raises RulebookError if a line cannot be read."""
    part = dsl.parse(dsl.read(name), as_part=True)
    if has_errors(part.diagnostics):
        raise part.error(part.diagnostics)
    return report.RulebookResult(name, part, [], None, None)


def _test(
    name: str, coverage: bool, mutate: bool, lines: list[range] | None, jobs: int | None
) -> report.RulebookResult:
    rulebook = load(name)
    document = rulebook.document
    require_no_errors(document)  # An error fails the rulebook even where no example reaches it.
    examples, covered, mutated = run_examples(rulebook), None, None
    if coverage or mutate:
        with progress(words.SURVEYING) as on_progress:
            data = collect_coverage(rulebook, on_progress)
    if coverage:
        covered = report.measure_coverage(document, data)
    if mutate and all(each.passed for each in examples):
        mutants, statuses = mutants_of(document.tree, lines), []
        with open_workers(jobs) as workers, progress(words.MUTATING) as on_progress:
            for status in run_mutants(rulebook, data, mutants, workers):
                statuses.append(status)
                on_progress(len(statuses) / len(mutants))
        mutated = report.summarise_mutation(document, list(zip(mutants, statuses, strict=True)))
    return report.RulebookResult(name, document, examples, covered, mutated)
