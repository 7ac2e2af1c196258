"""Prints text and JSON, with no character that could control a terminal."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from dsl.text.printable import printable
from dsl.text.reasons import os_reason
from interpreter.catalogue import commands as words
from interpreter.support.json_output import to_json


class CommandError(Exception):
    """A failure that ends the command with its message, which names the file and the cause."""


def unwritable(file: Path | str, error: OSError) -> CommandError:
    return CommandError(words.UNWRITABLE.format(file=file, reason=os_reason(error)))


@contextmanager
def writing(file: Path | str) -> Iterator[None]:
    """Turns an OSError into a CommandError that names the file."""
    try:
        yield
    except OSError as error:
        raise unwritable(file, error) from None


def say(text: str = "", stream: TextIO | None = None) -> None:
    print("\n".join(map(printable, text.split("\n"))), file=stream)


def warn(text: str) -> None:
    say(text, sys.stderr)


def say_json(data: object) -> None:
    """Prints data or records as JSON, in ASCII, which reads the same in any encoding."""
    text = json.dumps(data, indent=2, default=to_json)
    print(text.replace("##", r"#\u0023"))  # A CI job obeys `##[…]`.
