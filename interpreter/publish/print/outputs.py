"""Makes the files of a job in its format, and says what was made."""

from collections.abc import Callable, Iterator
from math import ceil
from pathlib import Path

from dsl.diagnostics.catalogue.limits import stated
from dsl.limits import MAX_PICTURE_BYTES, MAX_PICTURE_PIXELS
from interpreter.catalogue import printing as words
from interpreter.catalogue.formats import counted, listed
from interpreter.publish.print.deck import TRIAL_GAMES
from interpreter.publish.print.images import (
    COPIES,
    PPI,
    file_stem,
    is_copies_list,
    png_files,
    png_names,
)
from interpreter.publish.print.job import Job
from interpreter.publish.print.options import MARK
from interpreter.publish.print.pdf import as_pdf
from interpreter.publish.print.sheets import sheet_of
from interpreter.publish.print.tabletop import tts_files, tts_names
from interpreter.publish.print.typesetting import SMALLEST_POINTS, Typesetter, typesetter

MAX_NAMED = 12


def file_names(job: Job) -> list[str]:
    if job.options.format == "pdf":
        return [f"{file_stem(job.title)}.pdf"]
    return png_names(job) if job.options.format == "png" else tts_names(job)


def make_files(job: Job, write: Callable[[str, bytes], object], folder: Path | None) -> list[str]:
    """Hands each file to `write` as it is made, and returns the warnings. Raises PrintError.

    `folder` is where the files will lie, if that is known.
    """
    with typesetter(job.folder) as setter:
        if job.options.format == "pdf":
            contents = iter([as_pdf(job, setter)])
        elif job.options.format == "png":
            contents = png_files(job, setter)
        else:
            contents = tts_files(job, setter, folder)
        for name, content in zip(file_names(job), contents, strict=True):
            write(name, content)
        return list(_warnings(job, setter))


def is_printed(content: bytes) -> bool:
    """Whether `make_files` made this file."""
    return MARK.encode() in content or is_copies_list(content)


def summary_lines(job: Job, output: Path) -> Iterator[str]:
    options, count = job.options, job.deck.size if job.faces else 0
    cards = counted(count, "card")
    if options.format == "png":
        pictures = counted(len(job.faces), "picture")
        yield words.WROTE_PNG.format(folder=output, pictures=pictures, ppi=PPI, list=COPIES)
    elif options.format == "tts":
        yield words.WROTE_TTS.format(folder=output, cards=cards, file=tts_names(job)[-1])
    else:
        sheet = sheet_of(options.paper, options.bleed)
        sheets = counted(ceil(count / (sheet.across * sheet.down)), "sheet")
        wrote = words.WROTE["cards" if job.booklet is None else "both" if count else "rules"]
        yield wrote.format(file=output, cards=cards, sheets=sheets)
        if count and sheet.marks:
            yield f"{words.ACTUAL_SIZE} {words.BOTH_SIDES}" if options.backs else words.ACTUAL_SIZE
    if count and job.deck.multiplied:
        names = listed(job.card_labels(job.deck.multiplied), MAX_NAMED)
        yield words.MULTIPLIED.format(names=names, games=TRIAL_GAMES)


def _warnings(job: Job, setter: Typesetter) -> Iterator[str]:
    if job.deck.left_out:
        yield words.LEFT_OUT.format(names=listed(job.card_labels(job.deck.left_out), MAX_NAMED))
    if letters := [f"{letter} (U+{ord(letter):04X})" for letter in setter.missing_characters()]:
        yield words.NO_FONT.format(names=listed(letters, MAX_NAMED))
    for name in setter.missing_pictures:
        limits = f"{stated(MAX_PICTURE_BYTES)} {stated(MAX_PICTURE_PIXELS)}"
        yield words.NO_PICTURE.format(name=name, limits=limits)
    if setter.crowded_cards:
        names = listed(list(setter.crowded_cards), MAX_NAMED)
        yield words.SMALL_TEXT.format(points=SMALLEST_POINTS, names=names)
