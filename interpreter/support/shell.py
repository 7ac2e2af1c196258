"""Builds command lines that a user can paste into a shell."""

import re
import shlex
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from dsl import Deck

_PLAIN_ON_WINDOWS = re.compile(r"[\w+=:,./\\-]+")


def as_typed(*words: str) -> str:
    """Words of a command, quoted so that they can be pasted into this system's shell."""
    return " ".join(map(_quoted_for_windows if sys.platform == "win32" else shlex.quote, words))


def install_line(extra: str) -> str:
    """The command that adds an extra to this very Cardwright, however it was installed."""
    from importlib.metadata import distributions

    # pip looks no further for a name that is installed. A bare checkout is named by its folder.
    is_installed = any(distributions(name="cardwright"))
    project = "cardwright" if is_installed else Path(__file__).parents[2]
    return as_typed(sys.executable, "-m", "pip", "install", f"{project}[{extra}]")


def _quoted_for_windows(word: str) -> str:
    """Quotes a word. `subprocess.list2cmdline` would leave `<`, `&` and `|` for the shell."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    # Backslashes are doubled only before a quote, and a quote is doubled to stay inside.
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'


def as_decks_flag(decks: Sequence[Deck | None]) -> list[str]:
    """The flag that gives these decks again."""
    names = ",".join("" if deck is None else deck.file or deck.name for deck in decks)
    return ["--decks", names] if decks else []


def as_valued_flags(values: Mapping[str, object]) -> list[str]:
    """`--name=value`, for each value that is not None."""
    return [f"--{name}={value}" for name, value in values.items() if value is not None]
