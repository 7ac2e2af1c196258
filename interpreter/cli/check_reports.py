"""What `check` has to say of one rulebook, before it is printed in one format or another."""

from collections.abc import Mapping
from typing import NamedTuple

from dsl import Diagnostic


class Found(NamedTuple):
    """A diagnostic, as a terminal shows it, and what JSON adds to it."""

    diagnostic: Diagnostic
    shown: str
    extras: Mapping[str, object] = {}


class Report(NamedTuple):
    """`summary` and `figures` tell how far `--deep` explored."""

    found: list[Found]
    summary: str = ""
    figures: Mapping[str, object] = {}
