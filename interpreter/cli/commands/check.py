"""`cardwright check`: rulebooks in, their diagnostics out."""

from collections.abc import Callable
from functools import partial

import click

import dsl
from dsl.diagnostics.diagnostic import has_errors
from interpreter.catalogue import commands as words
from interpreter.catalogue import exploring
from interpreter.catalogue.figures import counted
from interpreter.cli.check_reports import Found, Report
from interpreter.cli.documents import read_document
from interpreter.cli.exit_codes import EXIT_FAILURE, EXIT_OK
from interpreter.cli.flags import (
    check_formats,
    format_flag,
    games_flag,
    json_flag,
    seconds_flag,
    seed_flag,
    watch_flag,
)
from interpreter.cli.output import say, say_json
from interpreter.cli.watch import keep_running
from interpreter.publish.text.ci_formats import JUNIT, Case, report_for_ci

USUAL_SECONDS, USUAL_GAMES = 10, 2000
"""With no budget given, `--deep` stops at whichever comes first."""

Deepen = Callable[[str, dsl.Document], Report]


@click.command("check", help=words.CHECK)
@click.argument("rulebooks", nargs=-1, required=True, metavar="RULEBOOK...")
@click.option("--deep", is_flag=True, help=exploring.DEEP_FLAG)
@seconds_flag(help=exploring.SECONDS_FLAG.format(seconds=USUAL_SECONDS))
@games_flag(help=exploring.GAMES_FLAG)
@seed_flag(help=exploring.SEED_FLAG)
@click.option("--keep", metavar="FOLDER", help=exploring.KEEP_FLAG)
@watch_flag
@format_flag
@json_flag
def command(
    rulebooks: tuple[str, ...],
    deep: bool,
    seconds: float | None,
    games: int | None,
    seed: int | None,
    keep: str | None,
    watch: bool,
    ci_format: str | None,
    as_json: bool,
) -> int:
    check_formats(as_json, ci_format, watch)
    if not deep and (seconds, games, seed, keep) != (None, None, None, None):
        raise click.UsageError(exploring.NEEDS_DEEP)
    deepen: Deepen | None = None
    if deep:
        from interpreter.cli.deep import check_deeply
        from interpreter.lab.explore import ExplorationBudget

        budget = (
            ExplorationBudget(games, seconds)
            if games or seconds
            else ExplorationBudget(USUAL_GAMES, USUAL_SECONDS)
        )
        deepen = partial(check_deeply, budget=budget, seed=seed or 0, folder=keep)
    run = partial(_check, rulebooks, deepen, ci_format, as_json)
    return keep_running(run, rulebooks) if watch else run()


def _check(
    rulebooks: tuple[str, ...], deepen: Deepen | None, ci_format: str | None, as_json: bool
) -> int:
    reports = {}
    for name in rulebooks:
        report = reports[name] = _examine(name, deepen, renders=not as_json)
        if not as_json and ci_format != JUNIT:
            summary = "\n".join(filter(None, [report.summary, _summary(name, report.found)]))
            say("\n\n".join([*(each.shown for each in report.found), summary]))
    found = [each for report in reports.values() for each in report.found]
    if as_json:
        diagnostics = [{**each.diagnostic.as_json(), **each.extras} for each in found]
        figures = [report.figures for report in reports.values() if report.figures]
        say_json({"diagnostics": diagnostics, **({"explored": figures} if deepen else {})})
    report_for_ci(ci_format, {name: _cases(report) for name, report in reports.items()})
    return EXIT_FAILURE if has_errors(each.diagnostic for each in found) else EXIT_OK


def _examine(name: str, deepen: Deepen | None, renders: bool) -> Report:
    found: list[Found] = []
    try:
        document = read_document(name)
        diagnostics = dsl.check(document)
        found += [Found(each, document.render(each) if renders else "") for each in diagnostics]
        if deepen is None or has_errors(diagnostics):
            return Report(found)
        deeper = deepen(name, document)
    except dsl.RulebookError as error:  # It cannot be read, or fails under some rarer settings.
        texts = {"": error.text, **error.attachments}
        errors = (each for each in error.diagnostics if each.severity == "error")
        return Report(found + [Found(e, e.render(texts.get(e.span.file, ""))) for e in errors])
    return deeper._replace(found=found + deeper.found)


def _cases(report: Report) -> list[Case]:
    """A report with no case at all would read as a run that did not happen."""
    return [Case.of(each.diagnostic, each.shown) for each in report.found] or [Case("check", 1)]


def _summary(file: str, found: list[Found]) -> str:
    if not found:
        return words.NO_FAULTS.format(file=file)
    errors = sum(each.diagnostic.severity == "error" for each in found)
    return words.FAULTS.format(
        file=file,
        errors=counted(errors, "error"),
        warnings=counted(len(found) - errors, "warning"),
    )
