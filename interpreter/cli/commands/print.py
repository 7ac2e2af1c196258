"""`cardwright print`: a rulebook in, a PDF of its cards and rules out."""

from collections.abc import Iterator
from importlib.util import find_spec
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

import click

from interpreter.catalogue import printing as words
from interpreter.catalogue.figures import counted, listed
from interpreter.cli.flags import force_flag, output_flag, settings_flags
from interpreter.cli.output import CommandError, say, warn, writing
from interpreter.cli.overwriting import OutputFile
from interpreter.support.shell import install_line

if TYPE_CHECKING:
    from interpreter.publish.print.deck import Deck
    from interpreter.publish.print.typesetting import Job, Printed

MAX_NAMED = 12


@click.command("print", help=words.PRINT)
@click.argument("rulebook")
@output_flag(required=True, help=words.OUTPUT_FLAG)
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
    help=words.PAPER_FLAG,
)
@click.option("--backs", is_flag=True, help=words.BACKS_FLAG)
@click.option("--only", type=click.Choice(["cards", "rules"]), help=words.ONLY_FLAG)
@click.option("--as-listed", is_flag=True, help=words.AS_LISTED_FLAG)
@force_flag
@settings_flags
def command(
    rulebook: str,
    output: Path,
    paper: str,
    backs: bool,
    only: str | None,
    as_listed: bool,
    force: bool,
    players: int | None,
    preset: str | None,
    options: dict[str, str],
    seed: int | None,
) -> None:
    if output.suffix.lower() != ".pdf":
        raise click.UsageError(words.NOT_PDF)
    _require_extra()

    from interpreter import load
    from interpreter.model.faults import Fault
    from interpreter.publish.print.booklet import booklet
    from interpreter.publish.print.deck import listed_deck, starting_deck, viewed
    from interpreter.publish.print.faces import face_of
    from interpreter.publish.print.typesetting import Job, is_printed
    from interpreter.records.faults import word_fault

    book = load(rulebook)
    settings = book.outline.settle(players, preset, options)
    file = OutputFile(output, force, is_printed)
    file.check(book.document)
    machine = book.machine(settings)
    try:
        deck = listed_deck(machine) if as_listed else starting_deck(machine, seed or 0)
        cards = [] if only == "rules" else viewed(machine, list(deck.counts))
    except Fault as fault:
        raise CommandError(str(word_fault(fault, book.document))) from None
    if only == "cards" and not cards:
        raise CommandError(words.NO_CARDS.format(file=rulebook))
    faces = list(map(face_of, cards, deck.counts.values()))
    rules = None if only == "cards" else booklet(book.document, settings, machine.program, deck)
    job = Job(book.outline.title, faces, rules, paper, backs, book.source.folder)
    for problem in _problems(deck, _write(job, file)):
        warn(words.WARNING.format(problem=problem))
    _report(job, output)


def _require_extra() -> None:
    if not all(map(find_spec, ("typst", "webcolors"))):
        raise CommandError(words.NEEDS_EXTRA.format(command=install_line("print")))


def _write(job: "Job", file: OutputFile) -> "Printed":
    from interpreter.publish.print.typesetting import TypesettingError, typeset

    try:
        with writing(file.path):  # Typesetting needs room too.
            printed = typeset(job)
    except TypesettingError as error:
        raise CommandError(words.CANNOT_TYPESET.format(reason=error)) from None
    file.write(printed.pdf)
    return printed


def _problems(deck: "Deck", printed: "Printed") -> Iterator[str]:
    from interpreter.publish.print.typesetting import SMALLEST_POINTS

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


def _report(job: "Job", output: Path) -> None:
    from interpreter.publish.print.typesetting import ACROSS, DOWN

    count = sum(face.copies for face in job.faces)
    sheets = counted(ceil(count / (ACROSS * DOWN)), "sheet")
    parts = [words.WROTE_CARDS.format(cards=counted(count, "card"), sheets=sheets)] if count else []
    if job.booklet:
        parts.append(words.WROTE_RULES)
    say(words.WROTE.format(file=output, parts=words.AND.join(parts)))
    if count:
        say(f"{words.ACTUAL_SIZE} {words.BOTH_SIDES}" if job.backs else words.ACTUAL_SIZE)
