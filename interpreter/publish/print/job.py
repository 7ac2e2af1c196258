"""Gathers what to print from a rulebook."""

from collections.abc import Iterable
from pathlib import Path

from attrs import frozen

from dsl import Settings
from dsl.imports.translations import UNTRANSLATED, Translation
from dsl.settings.decks import seated_decks
from interpreter.api.rulebook import Rulebook
from interpreter.catalogue import printing as words
from interpreter.kernel.faults import Fault
from interpreter.publish.print.booklet import Booklet, booklet
from interpreter.publish.print.deck import Deck, listed_deck, one_deck, playable_deck, viewed
from interpreter.publish.print.faces import face_of
from interpreter.publish.print.options import PrintError, PrintOptions
from interpreter.records.faces import face_cache
from interpreter.records.faults import word_fault
from interpreter.records.views import Json


@frozen
class Job:
    """`faces` are those of the `deck`, by number, or none for the rules alone."""

    title: str
    options: PrintOptions
    deck: Deck
    faces: dict[int, Json]
    booklet: Booklet | None
    folder: Path | None
    translation: Translation = UNTRANSLATED

    def card_labels(self, names: Iterable[str]) -> list[str]:
        return [self.translation.name(name, "card") for name in names]


def print_job(rulebook: Rulebook, settings: Settings, options: PrintOptions) -> Job:
    """Raises PrintError, and for a fault in the rulebook or the deck, RulebookError."""
    options.check()
    machine, document = rulebook.machine(settings), rulebook.document
    translation = document.translation
    title = translation.plain(rulebook.outline.title)
    try:
        if options.deck is not None:
            chosen, *_ = seated_decks(document.tree.declarations, settings, [options.deck])
            deck = one_deck(machine, rulebook.deck_faces(settings, chosen))
            title = words.DECK_TITLE.format(
                game=title, deck=translation.name((chosen or options.deck).name, "deck")
            )
        elif options.as_listed:
            deck = listed_deck(machine)
        else:
            deck = playable_deck(machine, options.seed)
        cards = [] if options.only == "rules" else viewed(machine, list(deck.counts), translation)
    except Fault as fault:
        raise PrintError(str(word_fault(fault, document))) from None
    if not (cards or options.has_rules):
        raise PrintError(words.NO_CARDS.format(file=rulebook.source.name))
    language = face_cache(machine).layout.language
    rules = booklet(document, settings, deck, language) if options.has_rules else None
    faces = dict(zip(deck.counts, map(face_of, cards), strict=False))
    return Job(title, options, deck, faces, rules, rulebook.source.folder, translation)
