"""What translated code can ask of its host. CPython has no use for any of it, and does nothing."""

from typing import TypeVar

Root = TypeVar("Root")

INTERPRETED = True
"""The translator reads this as False, so a branch that tests it may hold any Python."""


def use_arena(arena: int) -> int:
    """Allocates in that arena from now on. The result is only for switching back."""
    return 0


def reset_arena(arena: int) -> None:
    """Frees all that is in that arena. Nothing in it may be used afterwards."""


def arena_size() -> int:
    """The bytes in use in the current arena."""
    return 0


def compacted(root: Root) -> Root:
    """Frees all of the current arena that `root` does not reach. Only the result may be used."""
    return root


def check_interrupt() -> None:
    """Lets Ctrl-C end a long call here, as CPython lets it anywhere."""
