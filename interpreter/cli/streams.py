"""Wraps the standard streams, so that they take any text and report when they break."""

import codecs
import errno
import io
import os
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO, cast

from dsl.text.reasons import os_reason

_ASCII_SUBSTITUTES = str.maketrans(
    dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("–—−─·", "-")
    | {"→": "->", "↷": "~", "×": "x", "÷": "/", "±": "+-", "≤": "<=", "≥": ">="}
    | {"œ": "oe", "Œ": "OE", "æ": "ae", "Æ": "AE", "ß": "ss", "ø": "o", "Ø": "O"}
    | dict(zip("♠♥♦♣", "SHDC", strict=True))
    # A plot keeps its shape only if each mark keeps its width.
    | dict(zip("●┊¦▁▂▃▄▅▆▇█", "o:|_.,-=+*#", strict=True))
)


class OutputLost(Exception):
    """Standard output is broken. It is no OSError, so it cannot pass for the fault of a file."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(os_reason(cause))
        on_windows = sys.platform == "win32" and cause.errno == errno.EINVAL
        self.reader_left = isinstance(cause, BrokenPipeError) or on_windows


class _GuardedStream:
    """A stream whose every write raises OutputLost once it has failed, unless `is_optional`."""

    def __init__(self, stream: TextIO, is_optional: bool) -> None:
        self._stream = stream
        self._failure: OSError | None = None
        self.is_optional = is_optional

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._attempt(lambda: self._stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except OSError as error:
            self._failure = error
            # Or Python would try to flush it again on the way out, and complain.
            with suppress(OSError), open(os.devnull, "wb") as devnull:
                os.dup2(devnull.fileno(), self._stream.fileno())
        if self._failure is not None and not self.is_optional:
            raise OutputLost(self._failure)


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Makes standard output raise OutputLost when it breaks. Standard error never raises."""
    _tolerate_any_text()
    output, errors = (
        _GuardedStream(sys.stdout, is_optional=False),
        _GuardedStream(sys.stderr, is_optional=True),
    )
    try:
        with redirect_stdout(cast(TextIO, output)), redirect_stderr(cast(TextIO, errors)):
            yield
    finally:
        output.is_optional = True  # A library's logger may keep it, and flush it at exit.


@contextmanager
def output_optional() -> Iterator[None]:
    """Postpones OutputLost, for work whose result is a file."""
    output = sys.stdout
    assert isinstance(output, _GuardedStream)
    output.is_optional = True
    try:
        yield
    finally:
        output.is_optional = False


def write_as_utf8() -> None:
    """Switches standard output to UTF-8, unless it is a terminal."""
    if not sys.stdout.isatty() and hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8", errors="nearest")


def _tolerate_any_text() -> None:
    codecs.register_error("nearest", _nearest_letters)
    for name, mode, errors in (
        ("stdin", "r", "replace"),
        ("stdout", "w", "nearest"),
        ("stderr", "w", "nearest"),
    ):
        if getattr(sys, name) is None:  # The caller closed it.
            # It takes the number of the closed one, which no file of the user's must get.
            devnull = os.open(os.devnull, os.O_RDWR)
            setattr(sys, name, os.fdopen(devnull, mode, encoding="utf-8", closefd=False))
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _nearest_letters(error: UnicodeError) -> tuple[str, int]:
    """A codec error handler: drops a letter's accent, and only then falls back to `?`."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].translate(_ASCII_SUBSTITUTES)
    letters = (c for c in unicodedata.normalize("NFKD", lacking) if not unicodedata.combining(c))
    return "".join(letters).encode("ascii", "replace").decode(), error.end
