"""`cardwright print`: writes the cards as a PDF, as pictures, or for Tabletop Simulator."""

from collections.abc import Iterable
from pathlib import Path

import click

from dsl import Deck
from interpreter.catalogue import files
from interpreter.catalogue import printing as words
from interpreter.cli.declaring import argument, option, subcommand
from interpreter.cli.flags import deck_named, force_flag, output_flag, settings_flags
from interpreter.cli.output import CommandError, say, warn, writing
from interpreter.cli.overwriting import OutputFile, is_same_file
from interpreter.publish.print.options import (
    FORMATS,
    MAX_BLEED,
    PAPERS,
    USUAL_BLEED,
    PrintError,
    PrintOptions,
    can_print,
)
from interpreter.support.shell import install_line


def _millimetres(_context: click.Context, _flag: click.Parameter, typed: str | None) -> float:
    try:
        return float((typed or "0").removesuffix("mm").replace(",", "."))
    except ValueError:
        raise click.UsageError(words.BAD_BLEED.format(most=MAX_BLEED)) from None


@subcommand("print", help=lambda: words.PRINT)
@argument("rulebook")
@output_flag(required=True, metavar="PATH", help=lambda: words.OUTPUT_FLAG)
@option(
    "--format",
    type=click.Choice(FORMATS, case_sensitive=False),
    default="pdf",
    show_default=True,
    help=lambda: words.FORMAT_FLAG,
)
@option(
    "--deck",
    metavar="DECK",
    callback=lambda _, __, x: deck_named(x or ""),
    help=lambda: words.DECK_FLAG,
)
@option(
    "--bleed",
    is_flag=False,
    flag_value=str(USUAL_BLEED),
    metavar="[MM]",
    callback=_millimetres,
    help=lambda: words.BLEED_FLAG.format(usual=USUAL_BLEED),
)
@option(
    "--paper",
    type=click.Choice(PAPERS, case_sensitive=False),
    default="a4",
    show_default=True,
    help=lambda: words.PAPER_FLAG,
)
@option("--backs", is_flag=True, help=lambda: words.BACKS_FLAG)
@option("--only", type=click.Choice(["cards", "rules"]), help=lambda: words.ONLY_FLAG)
@option("--as-listed", is_flag=True, help=lambda: words.AS_LISTED_FLAG)
@force_flag
@settings_flags
def command(
    rulebook: str,
    output: Path,
    format: str,
    deck: Deck | None,
    bleed: float,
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
    asked = PrintOptions(format, deck, bleed, paper, backs, only, as_listed, seed or 0)
    try:
        asked.check()
    except PrintError as error:
        raise click.UsageError(str(error)) from None
    is_pdf = format == "pdf"
    if (output.suffix.lower() == ".pdf") != is_pdf:
        raise click.UsageError(words.NOT_PDF if is_pdf else words.NOT_FOLDER)
    if not can_print():
        raise CommandError(words.NEEDS_EXTRA.format(command=install_line("print")))

    from interpreter import load
    from interpreter.publish.print.job import print_job
    from interpreter.publish.print.outputs import file_names, is_printed, make_files, summary_lines

    rules = load(rulebook)
    settings = rules.outline.settle(players, preset, options)
    try:
        job = print_job(rules, settings, asked)
        paths = {name: output if is_pdf else output / name for name in file_names(job)}
        targets = {name: OutputFile(path, force, is_printed) for name, path in paths.items()}
        with writing(output):  # Typesetting needs room too.
            if not is_pdf:
                output.mkdir(parents=True, exist_ok=True)
            pictures = {face["picture"] for face in job.faces.values() if face["picture"]}
            _refuse_pictures(paths.values(), job.folder, pictures)
            # All are checked first, so that a refusal leaves no mix of old and new files.
            for target in targets.values():
                if is_pdf or target.path.exists():
                    target.check(rules.document)
            problems = make_files(job, lambda name, x: targets[name].write(x), output.resolve())
    except PrintError as error:
        raise CommandError(str(error)) from None
    for problem in problems:
        warn(words.WARNING.format(problem=problem))
    say("\n".join(summary_lines(job, output)))


def _refuse_pictures(outputs: Iterable[Path], folder: Path | None, pictures: set[str]) -> None:
    """A card's picture is often named after the card, as its PNG is."""
    by_name: dict[str, list[Path]] = {}
    for path in (folder / name for name in pictures) if folder else ():
        by_name.setdefault(path.name.casefold(), []).append(path)
    for output in outputs:
        if any(is_same_file(output, each) for each in by_name.get(output.name.casefold(), ())):
            raise CommandError(files.IS_AN_INPUT.format(file=output))
