"""Checks that a worker on another machine runs the same Cardwright as the command."""

import hashlib
import pickle
from functools import cache
from importlib import metadata, resources
from pathlib import Path


class OtherRelease(Exception):
    """Its one argument is the release that the worker has."""


@cache
def release() -> str:
    """The version and a digest of the code, since two checkouts may share a version's number."""
    digest = hashlib.sha256()
    for package in ("dsl", "interpreter"):
        folder = Path(str(resources.files(package)))
        files = {*folder.rglob("*.py"), *folder.glob("*.lark")}
        files -= {*folder.rglob("build_hook.py")}  # A wheel has none.
        for file in sorted(files, key=lambda each: each.parts):
            digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    try:
        version = metadata.version("cardwright")
    except metadata.PackageNotFoundError:
        version = "?"
    return f"{version} ({digest.hexdigest()[:8]})"


def call_in_release(wanted: str, call: bytes) -> object:
    """The call stays pickled until it is known that this release would read it as it was meant."""
    if release() != wanted:
        raise OtherRelease(release())
    return pickle.loads(call)()
