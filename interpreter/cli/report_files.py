"""The files of `--csv` and `--html`: tried before any game is played, and written after."""

import os
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import wraps
from pathlib import Path
from typing import Any

import click

from interpreter.api.game import Rulebook
from interpreter.catalogue import playtests as words
from interpreter.catalogue.files import WROTE
from interpreter.cli.exit_codes import EXIT_FAILURE
from interpreter.cli.flags import force_flag
from interpreter.cli.output import CommandError, say, warn
from interpreter.cli.overwriting import OutputFile
from interpreter.cli.streams import output_optional
from interpreter.publish.report_detection import is_report


class ReportFiles:
    """The report files that a command was asked for."""

    def __init__(self, paths: Sequence[Path], force: bool, quietly: bool) -> None:
        self._paths = paths
        self._files = {path: OutputFile(path, force, is_report) for path in paths}
        self._quietly = quietly
        self.any_failed = False

    def refuse_bad(self, rules: Rulebook) -> None:
        """Checks that each file can be written, and would replace only an earlier report."""
        # Windows and macOS take names that differ only in their capitals for one.
        if len({os.path.realpath(path).casefold() for path in self._paths}) < len(self._paths):
            raise click.UsageError(words.SAME_FILE)
        for file in self._files.values():
            file.check(rules.document)

    def write(self, path: Path, content: bytes) -> None:
        """Writes one file. A failure is printed, and does not stop the command."""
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
