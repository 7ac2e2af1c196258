"""`cardwright print`: writes a PDF of a rulebook's cards and rules."""

from importlib.util import find_spec
from pathlib import Path

import click

from interpreter.catalogue import printing as words
from interpreter.cli.flags import force_flag, output_flag, settings_flags
from interpreter.cli.output import CommandError, say, warn, writing
from interpreter.cli.overwriting import OutputFile
from interpreter.support.shell import install_line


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
    if not all(map(find_spec, ("typst", "webcolors"))):
        raise CommandError(words.NEEDS_EXTRA.format(command=install_line("print")))

    from interpreter import PlayFault, load
    from interpreter.publish.print.job import print_job, print_problems, summary_lines
    from interpreter.publish.print.typesetting import TypesettingError, is_printed, typeset

    rules = load(rulebook)
    settings = rules.outline.settle(players, preset, options)
    file = OutputFile(output, force, is_printed)
    file.check(rules.document)
    try:
        job, deck = print_job(rules, settings, None if as_listed else seed or 0, only, paper, backs)
        if only == "cards" and not job.faces:
            raise CommandError(words.NO_CARDS.format(file=rulebook))
        with writing(output):  # Typesetting needs room too.
            printed = typeset(job)
    except PlayFault as fault:
        raise CommandError(str(fault)) from None
    except TypesettingError as error:
        raise CommandError(words.CANNOT_TYPESET.format(reason=error)) from None
    file.write(printed.pdf)
    for problem in print_problems(deck, printed):
        warn(words.WARNING.format(problem=problem))
    say("\n".join(summary_lines(job, output)))
