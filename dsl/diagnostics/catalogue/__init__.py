"""The message and the hint of every diagnostic, by key.

A key is a code (`unknown-name`), or a code and one of its wordings (`unknown-name.in-pattern`).
"""

from dsl.diagnostics.catalogue import (
    arranging,
    checking,
    decks,
    examples,
    history,
    linting,
    reading,
    tables,
    translations,
)
from dsl.diagnostics.catalogue.wording import Wording

_PARTS = (reading, checking, linting, tables, history, arranging, examples, decks, translations)

WORDINGS: dict[str, Wording] = {key: x for part in _PARTS for key, x in part.WORDINGS.items()}
