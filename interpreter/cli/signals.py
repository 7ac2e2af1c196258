"""Makes `kill` and a closed terminal stop a command as Ctrl-C does, so that it closes its files."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

_STOPS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def stops_as_ctrl_c() -> Iterator[None]:
    """Handles SIGTERM and SIGHUP as SIGINT. One that is ignored, as under `nohup`, stays so."""
    with ExitStack() as restoring:
        for number in _STOPS if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, _interrupt)
                restoring.callback(signal.signal, number, signal.SIG_DFL)
        yield


def _interrupt(number: int, frame: FrameType | None) -> None:
    # A terminal that closes sends SIGHUP twice, and the second must not cut the clean-up short.
    signal.signal(number, signal.SIG_IGN)
    handler = signal.getsignal(signal.SIGINT)
    (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, frame)
