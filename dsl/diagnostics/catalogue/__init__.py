"""The message and the hint of every diagnostic, by key.

A key is a code (`unknown-name`), or a code and one of its wordings (`unknown-name.in-pattern`).
"""

from collections.abc import Mapping

from dsl.diagnostics.catalogue import (
    arranging,
    card_lists,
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
from dsl.languages.caching import cached_by_language

_PARTS = (
    *(reading, card_lists, tables, decks, translations),
    *(checking, linting, history, arranging, examples),
)


@cached_by_language(8)
def wordings() -> Mapping[str, Wording]:
    """All of them, in the current language."""
    return {key: wording for part in _PARTS for key, wording in part.WORDINGS.items()}
