"""The files of `--csv` and `--html`: judged before any game is played, and written after."""

from collections.abc import Sequence
from pathlib import Path

import click

from interpreter.api.rulebook import Rulebook
from interpreter.cli.output import Failure, say
from interpreter.records.catalogue import playtests as words
from interpreter.records.catalogue.commands import UNWRITABLE
from interpreter.records.files import replace_file

REPORT_FILE = click.Path(dir_okay=False, path_type=Path)


def refuse_bad_files(files: Sequence[Path], rules: Rulebook) -> None:
    """A report must not replace the rulebook, or its card list."""
    source = Path(rules.source.name)
    # A sheet is known as `file#sheet`.
    brought = (
        each for name in rules.document.attachments for each in (name, name.rpartition("#")[0])
    )
    own = {source.resolve(), *((source.parent / name).resolve() for name in brought)}
    if len({path.resolve() for path in files}) < len(files):
        raise click.UsageError(words.SAME_FILE)
    for path in files:
        if path.resolve() in own or path.suffix == ".rules":
            raise Failure(words.NOT_A_REPORT.format(file=path))
        if not path.parent.is_dir():
            reason = words.NO_FOLDER.format(folder=path.parent)
            raise Failure(UNWRITABLE.format(file=path, reason=reason))


def write_report(path: Path, content: bytes, quietly: bool) -> None:
    try:
        replace_file(path, content)
    except OSError as error:
        raise Failure(UNWRITABLE.format(file=path, reason=error.strerror)) from None
    if not quietly:
        say(words.WRITTEN.format(file=path))
