"""Ctrl-C in, KeyboardInterrupt out, at a moment when the caller's totals are whole."""

import signal
import threading
from collections.abc import Iterator
from types import FrameType
from typing import TypeVar

Item = TypeVar("Item")


class Interrupts:
    """Holds Ctrl-C back while the caller deals with a result. A second one is never held."""

    def __init__(self) -> None:
        self._is_listening = self._is_holding = self._is_owed = False

    def listen(self) -> None:
        """Leaves alone a program that has a handler of its own."""
        is_main = threading.current_thread() is threading.main_thread()
        if is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, self._hear)
            self._is_listening = True

    def stop_listening(self) -> None:
        if self._is_listening:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            self._is_listening = False

    def between(self, items: Iterator[Item]) -> Iterator[Item]:
        try:
            self.raise_if_owed()
            for item in items:
                self._is_holding = True
                yield item
                self._is_holding = False
                self.raise_if_owed()
        finally:
            self._is_holding = False

    def raise_if_owed(self) -> None:
        if self._is_owed:
            self._is_owed = False
            raise KeyboardInterrupt

    def _hear(self, _signal: int, _frame: FrameType | None) -> None:
        self._is_owed = self._is_holding and not self._is_owed
        if not self._is_owed:
            raise KeyboardInterrupt
