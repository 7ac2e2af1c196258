"""`--watch`: runs a command again each time that one of its rulebooks is saved."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import click

import dsl
from interpreter.api.bundled_rulebooks import locate
from interpreter.api.documents import read_document, source_files
from interpreter.catalogue import exploring as words
from interpreter.cli.exit_codes import EXIT_FAILURE
from interpreter.cli.output import say

_SUFFIXES = (".rules", ".csv", ".tsv", ".xlsx", ".ods")
"""Of a file that a rulebook may be waiting for. Not YAML, in which `--deep` keeps its own games."""


def keep_running(run: Callable[[], int], rulebooks: Sequence[str]) -> int:
    """Runs until Ctrl-C. It watches folders, since editors save by replacing the file."""
    from watchfiles import watch

    files = {file for name in rulebooks for file in _files(name)}
    folders = {file.parent for file in files if file.parent.is_dir()}
    if not folders:
        return run()

    def matters(_change: object, path: str) -> bool:
        changed = Path(path)
        return changed in files or (changed.suffix in _SUFFIXES and changed.name[0] != ".")

    # The first run waits for the watcher's first timeout, so that no save can fall before both.
    batches = watch(
        *folders,
        watch_filter=matters,
        yield_on_timeout=True,
        rust_timeout=100,
        recursive=False,
    )
    status = EXIT_FAILURE
    for number, changes in enumerate(batches):
        if changes or number == 0:
            click.clear()
            files.update(file for name in rulebooks for file in _files(name))
            status = run()
            say(f"\n{words.WATCHING}")
            sys.stdout.flush()
    return status


def _files(rulebook: str) -> list[Path]:
    """The rulebook's own file, which may not exist yet, and those that it imports."""
    with suppress(dsl.RulebookError):
        return source_files(read_document(rulebook), locate(rulebook).resolve())
    return [Path(rulebook).resolve()]
