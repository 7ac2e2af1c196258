"""Gathers what to print from a rulebook, and says what was printed."""

from collections.abc import Iterator
from math import ceil
from pathlib import Path

from dsl import Settings
from interpreter.api.game import Rulebook
from interpreter.catalogue import printing as words
from interpreter.catalogue.formats import counted, listed
from interpreter.kernel.faults import Fault
from interpreter.publish.print.booklet import booklet
from interpreter.publish.print.deck import Deck, listed_deck, starting_deck, viewed
from interpreter.publish.print.faces import face_of
from interpreter.publish.print.typesetting import ACROSS, DOWN, SMALLEST_POINTS, Job, Printed
from interpreter.records.faults import word_fault

MAX_NAMED = 12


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
    rules = None if only == "cards" else booklet(document, settings, deck)
    return Job(rulebook.outline.title, faces, rules, paper, backs, rulebook.source.folder), deck


def print_problems(deck: Deck, printed: Printed) -> Iterator[str]:
    if deck.left_out:
        yield words.LEFT_OUT.format(names=listed(deck.left_out, MAX_NAMED))
    if letters := [f"{letter} (U+{ord(letter):04X})" for letter in printed.missing_characters]:
        yield words.NO_FONT.format(names=listed(letters, MAX_NAMED))
    for name in printed.missing_pictures:
        yield words.NO_PICTURE.format(name=name)
    if printed.crowded_cards:
        yield words.SMALL_TEXT.format(
            points=SMALLEST_POINTS, names=listed(printed.crowded_cards, MAX_NAMED)
        )


def summary_lines(job: Job, output: Path) -> Iterator[str]:
    count = sum(face.copies for face in job.faces)
    sheets = counted(ceil(count / (ACROSS * DOWN)), "sheet")
    parts = [words.WROTE_CARDS.format(cards=counted(count, "card"), sheets=sheets)] if count else []
    if job.booklet:
        parts.append(words.WROTE_RULES)
    yield words.WROTE.format(file=output, parts=words.AND.join(parts))
    if count:
        yield f"{words.ACTUAL_SIZE} {words.BOTH_SIDES}" if job.backs else words.ACTUAL_SIZE
