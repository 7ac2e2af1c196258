"""Long work in, a bar on standard error out. A pipe or a log gets nothing."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import click

from dsl.text.printable import printable
from interpreter.support.progress import Progress, unwatched

Item = TypeVar("Item")

_NOTCHES = 500


@contextmanager
def progress(label: str) -> Iterator[Progress]:
    """The bar is drawn again only when it moves, so it may be told as often as is handy."""
    if not sys.stderr.isatty():
        yield unwatched
        return
    with click.progressbar(length=_NOTCHES, label=printable(label), file=sys.stderr) as bar:

        def reach(share: float) -> None:
            if (notches := int(min(share, 1) * _NOTCHES) - bar.pos) > 0:
                bar.update(notches)

        yield reach
        reach(1)


def with_progress(items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
    """`items`, with a bar that moves as each of the `total` is taken."""
    with progress(label) as reach:
        for done, item in enumerate(items, 1):
            yield item
            reach(done / total)
