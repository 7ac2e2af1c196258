"""The callback by which long work reports its progress."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Takes the share of the work that is done, from 0 to 1."""


def no_progress(share: float) -> None:
    """The `Progress` of work that nobody follows."""
