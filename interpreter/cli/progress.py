"""Shows a progress bar on standard error, if that is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from dsl.text.printable import printable
from interpreter.support.progress import Progress, no_progress

_STEPS = 500


@contextmanager
def progress(label: str) -> Iterator[Progress]:
    """Yields a callback for the bar. It redraws only when the bar moves, so it is cheap to call."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    with click.progressbar(length=_STEPS, label=printable(label), file=sys.stderr) as bar:

        def update(share: float) -> None:
            if (steps := int(min(share, 1) * _STEPS) - bar.pos) > 0:
                bar.update(steps)

        yield update
        update(1)
