"""Text or data in, standard output out. Nothing written here can steer a terminal."""

import json
import sys
from collections.abc import Mapping
from typing import TextIO

from dsl.diagnostics import printable
from interpreter.records.shell import as_typed as as_typed

FINE, AT_FAULT, WRONG_USAGE = 0, 1, 2
INTERRUPTED, PIPE_CLOSED = 130, 141
"""As a shell reports a program that SIGINT or SIGPIPE has ended."""


class Failure(Exception):
    """A file is at fault. The message names it and says why."""


def say(text: str = "", stream: TextIO | None = None) -> None:
    print("\n".join(map(printable, text.split("\n"))), file=stream)


def warn(text: str) -> None:
    say(text, sys.stderr)


def say_json(data: Mapping[str, object]) -> None:
    """In ASCII, so that it reads the same whatever the encoding of the terminal or the pipe."""
    print(json.dumps(data, indent=2).replace("##", r"#\u0023"))  # A CI job obeys `##[…]`.
