"""Delays Ctrl-C until the caller has added a result, so that its totals are always whole."""

import signal
import threading
from collections.abc import Iterator
from types import FrameType
from typing import TypeVar

Item = TypeVar("Item")


class Interrupts:
    """Holds Ctrl-C back while the caller deals with a result. A second one is never held."""

    def __init__(self) -> None:
        self._is_installed = self._is_holding = self._is_pending = False

    def install(self) -> None:
        """Leaves alone a program that has a handler of its own."""
        is_main = threading.current_thread() is threading.main_thread()
        if is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, self._handle)
            self._is_installed = True

    def uninstall(self) -> None:
        if self._is_installed:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            self._is_installed = False

    def between(self, items: Iterator[Item]) -> Iterator[Item]:
        try:
            self.raise_if_pending()
            for item in items:
                self._is_holding = True
                yield item
                self._is_holding = False
                self.raise_if_pending()
        finally:
            self._is_holding = False

    def raise_if_pending(self) -> None:
        if self._is_pending:
            self._is_pending = False
            raise KeyboardInterrupt

    def _handle(self, _signal: int, _frame: FrameType | None) -> None:
        self._is_pending = self._is_holding and not self._is_pending
        if not self._is_pending:
            raise KeyboardInterrupt
