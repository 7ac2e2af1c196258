"""The `cardwright` command. It reads flags, calls the other packages and prints."""

import gc
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress

from interpreter.cli.exit_codes import EXIT_INTERRUPTED

__all__ = ["main"]

YOUNG_OBJECTS = 100_000
"""Imports, checks and compiling make many objects that last, so early collections find little."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command and returns its exit code. `arguments` default to those of the process."""
    if arguments is None:
        gc.set_threshold(YOUNG_OBJECTS)
    typed = list(sys.argv[1:] if arguments is None else arguments)
    stopped = "Stopped."  # Until the catalogue has loaded.
    try:
        try:
            # Most of the time of a short command goes here, so Ctrl-C must be heard already.
            from dsl.languages import speaking, system_language
            from interpreter.catalogue import files as words
            from interpreter.cli.language import asked_language
            from interpreter.cli.running import run

            with speaking(asked_language(typed) or system_language()):
                stopped = words.STOPPED
                return run(typed)
        finally:
            if arguments is None and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                signal.signal(signal.SIGINT, signal.SIG_DFL)  # No traceback on the way out.
    except BaseException as error:
        # Python 3.11 wraps a Ctrl-C that falls while a class is being made.
        if not any(isinstance(each, KeyboardInterrupt) for each in (error, error.__cause__)):
            raise
    if sys.stderr is not None:
        with suppress(OSError):
            print(f"\n{stopped}", file=sys.stderr)
    return EXIT_INTERRUPTED
