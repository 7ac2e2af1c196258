"""How long work tells its caller how far it has come."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Takes the share of the work that is done, from 0 to 1."""


def unwatched(share: float) -> None:
    """The `Progress` of work that nobody follows."""
