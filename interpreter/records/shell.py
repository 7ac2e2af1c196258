"""The words of a command in, the line that a person can paste out."""

import os
import shlex


def as_typed(*words: str) -> str:
    """Words of a command, quoted so that they can be pasted into this system's shell."""
    if os.name == "nt":
        from subprocess import list2cmdline

        return list2cmdline(words)
    return shlex.join(words)
