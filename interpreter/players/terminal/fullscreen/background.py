"""Runs slow work in a daemon thread, which does not keep the program from ending."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

Outcome = TypeVar("Outcome")


def in_background(work: Callable[[], Outcome]) -> Future[Outcome]:
    """Starts the work. Textual's workers and a ThreadPoolExecutor would make Quit wait for it."""
    future = Future[Outcome]()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future
