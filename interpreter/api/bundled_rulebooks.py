"""A bundled name or a path in, the path of a rulebook out. Nothing here loads the engine."""

import os
from pathlib import Path

import rulebooks
from dsl import Diagnostic, RulebookError
from dsl.diagnostics.catalogue.wording import DID_YOU_MEAN
from dsl.text.span import NOWHERE
from dsl.text.spelling import closest
from interpreter.catalogue.play import MISUSE


def bundled() -> dict[str, Path]:
    """The rulebooks that come with Cardwright, by name. Shared parts are not games."""
    shelf = Path(rulebooks.__file__).parent
    paths = (path for path in shelf.rglob("*.rules") if not path.is_relative_to(shelf / "parts"))
    return {path.stem: path for path in sorted(paths, key=lambda path: path.stem)}


def locate(rulebook: str | os.PathLike[str]) -> Path:
    """A file of that name wins over a bundled rulebook.

    Raises RulebookError for a bare name that is neither. A path is left for the reader to judge.
    """
    name, shelf = os.fspath(rulebook), bundled()
    path = Path(name)
    if name in shelf and not os.path.isfile(name):
        return shelf[name]
    if os.path.exists(name) or path.suffix or len(path.parts) > 1:
        return path
    hint = MISUSE["known-rulebooks"].format(names=", ".join(shelf))
    if (suggestion := closest(name, shelf)) is not None:
        hint = f"{DID_YOU_MEAN.format(name=suggestion)} {hint}"
    message = MISUSE["unknown-rulebook"].format(name=name)
    raise RulebookError([Diagnostic(name, NOWHERE, "error", "unknown-rulebook", message, hint)])
