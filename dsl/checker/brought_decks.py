"""Checks the decks that players bring, against the cards and the deck rules of a rulebook."""

from functools import cached_property

from dsl import syntax, typed
from dsl.checker.context import CheckContext, TooLargeError
from dsl.checker.declarations.decks import DeckChecker
from dsl.checker.declarations.descriptions import faults_set_aside
from dsl.checker.program import check_program
from dsl.diagnostics.catalogue.limits import stated
from dsl.diagnostics.diagnostic import RulebookError
from dsl.diagnostics.faults import SourceFault
from dsl.document import Document
from dsl.imports.deck_lists import brought_list
from dsl.settings.values import Deck, Settings
from dsl.text.source import clean


class DeckError(RulebookError):
    """The faults of a deck that a player has brought. They are placed in its own text."""


class BroughtDecks:
    """For a rulebook that has no error under `settings`."""

    def __init__(self, document: Document, settings: Settings, declared: typed.Decks) -> None:
        self._document, self._settings, self._declared = document, settings, declared

    @cached_property
    def _checked(self) -> tuple[CheckContext, DeckChecker]:
        context, _ = check_program(self._document, self._settings, {})
        return context, DeckChecker(next(context.each(syntax.Decks)), context, is_for_players=True)

    def faces(self, deck: Deck | None) -> tuple[int, ...]:
        """Raises DeckError, or RulebookError if a rule cannot be worked out for this deck."""
        if deck is None:
            return ()
        if deck.text is None:
            return self._declared.lists[self._declared.names.index(deck.name)]
        context, checker = self._checked
        context.steps = 0
        with faults_set_aside(context) as of_rules:
            try:
                faces, faults = checker.read(brought_list(deck))
            except SourceFault as fault:
                faces, faults = (), [fault]
            except TooLargeError as error:
                context.report(error, "too-large", limit=stated(error.limit))
        if of_rules:
            document = self._document
            raise document.error(sorted(of_rules))
        if faults:
            found = (fault.diagnostic(deck.file or deck.name) for fault in faults)
            raise DeckError(found, clean(deck.text))
        return faces
