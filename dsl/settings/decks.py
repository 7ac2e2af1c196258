"""Gives each seat the deck that is asked for it."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from dsl import syntax
from dsl.diagnostics.catalogue import decks as words
from dsl.diagnostics.faults import SourceFault
from dsl.settings.values import Deck, Settings, SettingsError
from dsl.settings.variants import is_on, nested_declarations
from dsl.text.source import clean
from dsl.text.span import NOWHERE
from dsl.text.spelling import closest, letters

GivenDeck: TypeAlias = Deck | str | None
"""A text names one of the rulebook's decks. With None, the seat brings none."""


def decks_in_force(
    declarations: Iterable[syntax.Declaration], settings: Settings
) -> syntax.Decks | None:
    """A variant's `decks` replaces the one outside it, and that of an earlier variant."""
    found = [
        (bool(around), node)
        for node, around in nested_declarations(declarations)
        if isinstance(node, syntax.Decks) and all(is_on(each, settings) for each in around)
    ]
    return sorted(found, key=lambda pair: pair[0])[-1][1] if found else None


def seated_decks(
    declarations: Iterable[syntax.Declaration], settings: Settings, decks: Sequence[GivenDeck]
) -> tuple[Deck | None, ...]:
    if isinstance(decks, str) or not all(isinstance(deck, GivenDeck) for deck in decks):
        raise SettingsError(SourceFault("bad-setting.decks", NOWHERE, value=repr(decks)))
    if not any(decks):
        return ()
    node, players = decks_in_force(declarations, settings), settings.players
    if node is None:
        raise SettingsError(SourceFault("bad-setting.no-decks", NOWHERE))
    if len(decks) not in (1, players):
        counts = {"decks": len(decks), "players": players}
        raise SettingsError(SourceFault("bad-setting.deck-count", NOWHERE, **counts))
    seated = tuple(_known(deck, node) if deck else None for deck in decks)
    return seated * (players // len(seated))


def _known(given: Deck | str, node: syntax.Decks) -> Deck:
    if isinstance(given, Deck) and given.text is not None:
        return given
    name = clean(given if isinstance(given, str) else given.name).strip()
    names = [deck.name for deck in node.lists]
    for known in names:
        if letters(known) == letters(name):
            return Deck(known)
    listed = words.KNOWN_DECKS.format(names=", ".join(names)) if names else words.NO_KNOWN_DECKS
    details = {"name": name, "known": listed, "suggestion": closest(name, names)}
    raise SettingsError(SourceFault("bad-setting.deck", NOWHERE, **details))
