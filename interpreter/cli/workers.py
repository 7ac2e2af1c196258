"""Opens the pool of workers that `--jobs` and `--scheduler` ask for."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from interpreter.catalogue import workers as words
from interpreter.cli.exit_codes import EXIT_FAILURE
from interpreter.cli.output import CommandError, warn

if TYPE_CHECKING:
    from interpreter.support.workers import Workers


@contextmanager
def open_workers(jobs: int | None, scheduler: str | None = None) -> Iterator["Workers"]:
    from interpreter.support.workers import Workers, WorkersError

    if jobs is not None and scheduler is not None:
        raise click.UsageError(words.JOBS_AND_SCHEDULER)
    has_reported = False
    try:
        with Workers(jobs, scheduler, warn) as workers:
            yield workers
            has_reported = True
    except WorkersError as error:
        if not has_reported:
            raise CommandError(str(error)) from None
        warn(str(error))  # A CommandError would print a second JSON object after the report so far.
        raise click.exceptions.Exit(EXIT_FAILURE) from None
