"""Prints a report, and writes its `--csv` and `--html` files, which are tried before play."""

import os
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import wraps
from pathlib import Path
from typing import Any

import click
from attrs import define

from dsl.languages import in_every_language
from interpreter.api.rulebook import Rulebook
from interpreter.catalogue import files as file_words
from interpreter.catalogue import playtests as words
from interpreter.catalogue import sweeps
from interpreter.cli.exit_codes import EXIT_FAILURE
from interpreter.cli.flags import force_flag, json_flag, workers_flags
from interpreter.cli.output import CommandError, say, say_json, warn
from interpreter.cli.overwriting import OutputFile
from interpreter.cli.streams import output_optional
from interpreter.cli.workers import open_workers


@define
class Reports:
    """Where a command's report goes: to standard output, and to any CSV or HTML file."""

    as_json: bool
    force: bool
    csv: Path | None
    html: Path | None
    any_failed: bool = False

    def show(self, record: object, lines: Iterable[str]) -> None:
        """Prints the record as JSON, or else the lines."""
        if self.as_json:
            say_json(record)
        else:
            say("\n".join(lines))

    def refuse_bad(self, *rules: Rulebook) -> None:
        """Checks that each file can be written, and would replace only an earlier report."""
        paths = [path for path in (self.csv, self.html) if path]
        # Windows and macOS take names that differ only in their capitals for one.
        if len({os.path.realpath(path).casefold() for path in paths}) < len(paths):
            raise click.UsageError(words.SAME_FILE)
        for path in paths:
            OutputFile(path, self.force, _is_report).check(*(each.document for each in rules))

    def write(self, path: Path, content: bytes) -> None:
        """Writes one file. A failure is printed, and does not stop the command."""
        try:
            OutputFile(path, self.force, _is_report).write(content)
        except CommandError as failure:
            warn(str(failure))
            self.any_failed = True
        else:
            if not self.as_json:
                say(file_words.WROTE.format(file=path))


def report_command(command: Callable[..., int]) -> Callable[..., int]:
    """Adds the flags of a command that plays many games, and passes it `workers` and `reports`.

    The files are written even if standard output fails.
    """

    @json_flag
    @workers_flags
    @force_flag
    @wraps(command)
    def run(
        as_json: bool, jobs: int | None, scheduler: str | None, force: bool, **given: Any
    ) -> int:
        reports = Reports(as_json, force, given.pop("csv", None), given.pop("html"))
        optional = output_optional() if reports.csv or reports.html else nullcontext()
        with open_workers(jobs, scheduler) as workers, optional:
            status = command(workers=workers, reports=reports, **given)
        return max(status, EXIT_FAILURE) if reports.any_failed else status

    return run


def _is_report(content: bytes) -> bool:
    """Whether it is a report. A CSV file to which a designer has added a column is not."""
    from interpreter.lab.playtest.export import CSV_HEADINGS
    from interpreter.publish.html.document import is_report_page

    text = content.decode("utf-8-sig", "replace")
    headings = text.partition("\r\n")[0]

    def is_of_sweep() -> bool:
        endings = (sweeps.CSV_HEADINGS[-1], sweeps.CSV_BOUNDS[-1].format(name=""))
        return ",".join(sweeps.CSV_HEADINGS) in headings and headings.rstrip('"').endswith(endings)

    return (
        headings == ",".join(CSV_HEADINGS)
        or any(in_every_language(is_of_sweep))
        or is_report_page(text)
    )
