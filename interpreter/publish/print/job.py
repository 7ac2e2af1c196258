"""Gathers what to print from a rulebook: its cards and its booklet."""

from dsl import Settings
from interpreter.api.game import Rulebook
from interpreter.model.faults import Fault
from interpreter.publish.print.booklet import booklet
from interpreter.publish.print.deck import Deck, listed_deck, starting_deck, viewed
from interpreter.publish.print.faces import face_of
from interpreter.publish.print.typesetting import Job
from interpreter.records.faults import word_fault


def print_job(
    rulebook: Rulebook,
    settings: Settings,
    seed: int | None,
    only: str | None,
    paper: str,
    backs: bool,
) -> tuple[Job, Deck]:
    """Prints the deck that a game starts with or, with no seed, as listed. Raises PlayFault."""
    machine, document = rulebook.machine(settings), rulebook.document
    try:
        deck = listed_deck(machine) if seed is None else starting_deck(machine, seed)
        cards = [] if only == "rules" else viewed(machine, list(deck.counts))
    except Fault as fault:
        raise word_fault(fault, document) from None
    faces = list(map(face_of, cards, deck.counts.values()))
    rules = None if only == "cards" else booklet(document, settings, machine.program, deck)
    return Job(rulebook.outline.title, faces, rules, paper, backs, rulebook.source.folder), deck
