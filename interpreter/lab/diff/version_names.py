"""Finds the version of a rulebook that a name means: a file, a bundled game or `REV:path`."""

import os
import re

import dsl
from interpreter.api.bundled_rulebooks import bundled, locate
from interpreter.lab.diff.revisions import file_named, read_revision

_REVISION = re.compile(r"(?![A-Za-z]:[\\/])((?:[^:{]|\{[^}]*\})+):(.+)")
"""`REV:path`, but not a drive's letter. A revision may hold a time, as in `main@{9:30}`."""


def old_and_new_names(name: str) -> tuple[str, str]:
    """Completes one name to a pair: a file and its last commit, or `REV:path` and that file."""
    if not os.path.exists(name) and (named := _REVISION.fullmatch(name)):
        return name, file_named(named[1], named[2])
    try:
        path = os.path.relpath(locate(name)) if name in bundled() else name
    except ValueError:  # Windows has no way from one drive to another.
        return f"HEAD:{locate(name)}", name
    is_ambiguous = os.path.normpath(file_named("HEAD", path)) != os.path.normpath(path)
    return f"HEAD:./{path}" if is_ambiguous else f"HEAD:{path}", name


def read_version(name: str) -> dsl.Source:
    """Reads the named version. Raises RevisionError or RulebookError."""
    if os.path.exists(name) or not (named := _REVISION.fullmatch(name)):
        return dsl.read(locate(name))
    revision, path = named.groups()
    return read_revision(revision, str(locate(path)) if path in bundled() else path)
