"""Finds the file that a `look picture` names, inside the rulebook's folder."""

import os
from collections.abc import Container
from pathlib import Path

from dsl.limits import MAX_PICTURE_BYTES


def find_picture(folder: Path | None, name: str, suffixes: Container[str]) -> Path | None:
    """Returns the real path, or None if it is no picture, too large, or outside `folder`."""
    if folder is None or "\0" in name or ":" in name or name.startswith(("/", "\\")):
        return None
    path = Path(os.path.realpath(folder / name))
    is_inside = path.is_relative_to(os.path.realpath(folder))
    is_picture = path.suffix.lower() in suffixes and os.path.isfile(path)
    return path if is_inside and is_picture and path.stat().st_size <= MAX_PICTURE_BYTES else None
