"""What `cardwright print` says about the PDF that it has written."""

from collections.abc import Iterator
from math import ceil
from pathlib import Path

from interpreter.catalogue import printing as words
from interpreter.catalogue.formats import counted, listed
from interpreter.publish.print.deck import Deck
from interpreter.publish.print.typesetting import ACROSS, DOWN, SMALLEST_POINTS, Job, Printed

MAX_NAMED = 12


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
