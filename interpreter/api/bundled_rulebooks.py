"""Finds a rulebook by its path or its bundled name, without loading the engine."""

import os
from pathlib import Path

import rulebooks
from dsl import Diagnostic, RulebookError
from dsl.diagnostics.catalogue import wording as words
from dsl.text.span import NOWHERE
from dsl.text.spelling import closest
from interpreter.catalogue import play


def bundled() -> dict[str, Path]:
    """The rulebooks that come with Cardwright, by name. Shared parts are not games."""
    root = Path(rulebooks.__file__).parent
    paths = (path for path in root.rglob("*.rules") if not path.is_relative_to(root / "parts"))
    return {path.stem: path for path in sorted(paths, key=lambda path: path.stem)}


def locate(rulebook: str | os.PathLike[str]) -> Path:
    """Returns the path of a rulebook. A file of that name wins over a bundled rulebook.

    Raises RulebookError for a bare name that is neither. A path is left for the reader to judge.
    """
    name, known = os.fspath(rulebook), bundled()
    path = Path(name)
    if name in known and not os.path.isfile(name):
        return known[name]
    if os.path.exists(name) or path.suffix or len(path.parts) > 1:
        return path
    hint = play.MISUSE["known-rulebooks"].format(names=", ".join(known))
    if (suggestion := closest(name, known)) is not None:
        hint = f"{words.DID_YOU_MEAN.format(name=suggestion)} {hint}"
    message = play.MISUSE["unknown-rulebook"].format(name=name)
    raise RulebookError([Diagnostic(name, NOWHERE, "error", "unknown-rulebook", message, hint)])
