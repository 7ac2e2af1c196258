"""`--jobs` and `--scheduler` in, the workers of a command out."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from interpreter.cli.output import Failure, warn
from interpreter.lab.workers import Workers, WorkersError
from interpreter.records.catalogue import workers as words

MOST_JOBS = 1024


def workers_flags(command: Callable[..., int]) -> Callable[..., int]:
    """Gives a command the parameter `workers`, open for as long as the command runs."""

    @click.option("--jobs", type=click.IntRange(1, MOST_JOBS), metavar="N", help=words.JOBS_FLAG)
    @click.option("--scheduler", metavar="ADDRESS", help=words.SCHEDULER_FLAG)
    @wraps(command)
    def with_workers(jobs: int | None, scheduler: str | None, **others: Any) -> int:
        if jobs is not None and scheduler is not None:
            raise click.UsageError(words.JOBS_AND_SCHEDULER)
        try:
            with Workers(jobs, scheduler, warn) as workers:
                return command(workers=workers, **others)
        except WorkersError as error:
            raise Failure(str(error)) from None

    return with_workers
