"""`--watch`: runs a command again each time that a rulebook, or a file that it names, changes."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import click

import dsl
from interpreter.api.bundled_rulebooks import locate
from interpreter.api.documents import read_document
from interpreter.api.readers import files_that_matter
from interpreter.api.targets import targets
from interpreter.catalogue import exploring as words
from interpreter.cli.output import say
from interpreter.support.stamps import stamps

POLL_SECONDS = 0.2


def keep_running(run: Callable[[], int], names: Sequence[str]) -> NoReturn:
    """Runs until Ctrl-C."""
    while True:
        # Stamped before the run, and the list made again after, so that no save falls in between.
        seen = stamps(_files(names))
        click.clear()
        run()
        say(f"\n{words.WATCHING}")
        sys.stdout.flush()
        files = set(_files(names))
        while stamps(files) == seen:
            time.sleep(POLL_SECONDS)


def _files(names: Sequence[str]) -> Iterator[Path]:
    """The named files, which may not exist yet, and all on which their faults depend."""
    for name in {*names, *(target.name for target in targets(names))}:
        yield Path(name)
        with suppress(dsl.RulebookError):
            yield locate(name)
            yield from files_that_matter(document := read_document(name))
            yield from (locate(name).parent / file for file in document.translations.on_disk())
