"""A cache for functions whose results hold worded text."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import TypeVar

from dsl.languages.language import current_language

Result = TypeVar("Result")


def cached_by_language(size: int) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    """As `lru_cache`, for positional arguments, with a result of its own for each language."""

    def decorate(function: Callable[..., Result]) -> Callable[..., Result]:
        @lru_cache(size)
        def cached(_code: str, *args: Hashable) -> Result:
            return function(*args)

        return wraps(function)(lambda *args: cached(current_language().code, *args))

    return decorate
