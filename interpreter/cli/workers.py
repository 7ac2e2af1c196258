"""Opens the pool of workers that `--jobs` and `--scheduler` ask for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from interpreter.catalogue import workers as words
from interpreter.cli.exit_codes import EXIT_FAILURE
from interpreter.cli.flags import workers_flags
from interpreter.cli.output import CommandError, warn

if TYPE_CHECKING:
    from interpreter.support.workers import Workers


def with_workers(command: Callable[..., int]) -> Callable[..., int]:
    """Gives a command the parameter `workers`, open for as long as the command runs."""

    @workers_flags
    @wraps(command)
    def run(jobs: int | None, scheduler: str | None, **others: Any) -> int:
        with open_workers(jobs, scheduler) as workers:
            return command(workers=workers, **others)

    return run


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
