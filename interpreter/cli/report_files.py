"""The files of `--csv` and `--html`: tried before any game is played, and written after."""

import os
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import wraps
from pathlib import Path
from typing import Any

import click

from dsl.attachments import file_holding
from interpreter.api.rulebook import Rulebook
from interpreter.cli.output import AT_FAULT, Failure, say, warn, writing
from interpreter.cli.streams import output_optional
from interpreter.records.catalogue import playtests as words
from interpreter.records.catalogue.files import WROTE
from interpreter.records.files import replace_file, try_writing

REPORT_FILE = click.Path(dir_okay=False, readable=False, path_type=Path)


class ReportFiles:
    def __init__(self, paths: Sequence[Path], quietly: bool) -> None:
        self._paths = paths
        self._quietly = quietly
        self.any_failed = False

    def refuse_bad(self, rules: Rulebook) -> None:
        """A report must be writable, and must not replace the rulebook or its card list."""
        source = Path(rules.source.name)
        own = [source, *(source.parent / file_holding(name) for name in rules.document.attachments)]
        # Windows and macOS take names that differ only in their capitals for one.
        if len({os.path.realpath(path).casefold() for path in self._paths}) < len(self._paths):
            raise click.UsageError(words.SAME_FILE)
        for path in self._paths:
            if path.suffix.lower() == ".rules" or any(_are_one(path, each) for each in own):
                raise Failure(words.NOT_A_REPORT.format(file=path))
            with writing(path):
                try_writing(path)

    def write(self, path: Path, content: bytes) -> None:
        """A failure is told at once, but costs neither the other file nor the printed report."""
        try:
            with writing(path):
                replace_file(path, content)
        except Failure as failure:
            warn(str(failure))
            self.any_failed = True
        else:
            if not self._quietly:
                say(WROTE.format(file=path))


def with_report_files(command: Callable[..., int]) -> Callable[..., int]:
    """Gives a command the parameter `reports`, whose files are written even if its output fails."""

    @wraps(command)
    def with_reports(**given: Any) -> int:
        paths = [given[flag] for flag in ("csv", "html") if given.get(flag)]
        reports = ReportFiles(paths, quietly=given["as_json"])
        with output_optional() if paths else nullcontext():
            status = command(reports=reports, **given)
        return max(status, AT_FAULT) if reports.any_failed else status

    return with_reports


def _are_one(path: Path, other: Path) -> bool:
    if os.path.exists(path) and os.path.exists(other):
        return path.samefile(other)
    return os.path.realpath(path) == os.path.realpath(other)
