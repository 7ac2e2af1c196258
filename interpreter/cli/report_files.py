"""The files of `--csv` and `--html`: tried before any game is played, and written after."""

import os
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import wraps
from pathlib import Path
from typing import Any

import click

from interpreter.api.rulebook import Rulebook
from interpreter.catalogue import playtests as words
from interpreter.catalogue import sweeps
from interpreter.catalogue.files import WROTE
from interpreter.cli.exit_codes import EXIT_FAILURE
from interpreter.cli.flags import force_flag
from interpreter.cli.output import CommandError, say, warn
from interpreter.cli.overwriting import OutputFile
from interpreter.cli.streams import output_optional


class ReportFiles:
    def __init__(self, paths: Sequence[Path], force: bool, quietly: bool) -> None:
        self._paths = paths
        self._files = {path: OutputFile(path, force, _is_report) for path in paths}
        self._quietly = quietly
        self.any_failed = False

    def refuse_bad(self, rules: Rulebook) -> None:
        """A report must be writable, and may replace only an earlier one."""
        # Windows and macOS take names that differ only in their capitals for one.
        if len({os.path.realpath(path).casefold() for path in self._paths}) < len(self._paths):
            raise click.UsageError(words.SAME_FILE)
        for file in self._files.values():
            file.check(rules.document)

    def write(self, path: Path, content: bytes) -> None:
        """A failure is told at once, but costs neither the other file nor the printed report."""
        try:
            self._files[path].write(content)
        except CommandError as failure:
            warn(str(failure))
            self.any_failed = True
        else:
            if not self._quietly:
                say(WROTE.format(file=path))


def with_report_files(command: Callable[..., int]) -> Callable[..., int]:
    """Gives a command `--force` and `reports`, whose files are written even if its output fails."""

    @wraps(command)
    def with_reports(force: bool, **given: Any) -> int:
        paths = [given[flag] for flag in ("csv", "html") if given.get(flag)]
        reports = ReportFiles(paths, force, quietly=given["as_json"])
        with output_optional() if paths else nullcontext():
            status = command(reports=reports, **given)
        return max(status, EXIT_FAILURE) if reports.any_failed else status

    return force_flag(with_reports)


def _is_report(content: bytes) -> bool:
    """A CSV file goes by its headings, so one in which a designer has added a column is theirs."""
    from interpreter.publish.html import is_report_page

    text = content.decode("utf-8-sig", "replace")
    headings = text.partition("\r\n")[0]
    endings = (sweeps.CSV_HEADINGS[-1], sweeps.CSV_BOUNDS[-1].format(name=""))
    return (
        headings == ",".join(words.CSV_HEADINGS)
        or (",".join(sweeps.CSV_HEADINGS) in headings and headings.rstrip('"').endswith(endings))
        or is_report_page(text)
    )
