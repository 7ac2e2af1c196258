"""`--jobs` and `--scheduler` in, the workers of a command out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from interpreter.catalogue import workers as words
from interpreter.cli.flags import Command
from interpreter.cli.output import AT_FAULT, Failure, warn

if TYPE_CHECKING:
    from interpreter.support.workers import Workers

MAX_JOBS = 1024

jobs_option = click.option(
    "--jobs", type=click.IntRange(1, MAX_JOBS), metavar="N", help=words.JOBS_FLAG
)


def workers_options(command: Command) -> Command:
    """Gives a command the parameters of `open_workers`, if it does not always need them."""
    scheduler = click.option("--scheduler", metavar="ADDRESS", help=words.SCHEDULER_FLAG)
    return jobs_option(scheduler(command))


def workers_flags(command: Callable[..., int]) -> Callable[..., int]:
    """Gives a command the parameter `workers`, open for as long as the command runs."""

    @workers_options
    @wraps(command)
    def with_workers(jobs: int | None, scheduler: str | None, **others: Any) -> int:
        with open_workers(jobs, scheduler) as workers:
            return command(workers=workers, **others)

    return with_workers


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
            raise Failure(str(error)) from None
        warn(str(error))  # A Failure would print a second JSON object after the report so far.
        raise click.exceptions.Exit(AT_FAULT) from None
