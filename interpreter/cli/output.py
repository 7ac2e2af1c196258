"""Text or data in, standard output out. Nothing written here can steer a terminal."""

import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from dsl.text.printable import printable
from interpreter.catalogue.commands import UNWRITABLE


class CommandError(Exception):
    """A file is at fault. The message names it and says why."""


@contextmanager
def writing(file: Path | str) -> Iterator[None]:
    """Turns the system's refusal into a CommandError that names the file."""
    try:
        yield
    except OSError as error:
        raise CommandError(UNWRITABLE.format(file=file, reason=error.strerror or error)) from None


def say(text: str = "", stream: TextIO | None = None) -> None:
    print("\n".join(map(printable, text.split("\n"))), file=stream)


def warn(text: str) -> None:
    say(text, sys.stderr)


def say_json(data: Mapping[str, object]) -> None:
    """In ASCII, so that it reads the same whatever the encoding of the terminal or the pipe."""
    print(json.dumps(data, indent=2).replace("##", r"#\u0023"))  # A CI job obeys `##[…]`.
