"""`cardwright export`: writes one of a rulebook's tables as CSV or XLSX."""

from pathlib import Path

import click

from dsl.imports.card_lists.selections import rows_named
from interpreter.api.documents import read_document, require_no_errors
from interpreter.catalogue import commands as words
from interpreter.cli.declaring import argument, subcommand
from interpreter.cli.flags import force_flag, output_flag
from interpreter.cli.output import CommandError, say
from interpreter.cli.overwriting import OutputFile
from interpreter.publish.card_lists import as_csv, as_xlsx, grid_of, rows_to_keep, tables_of


@subcommand("export", help=lambda: words.EXPORT)
@argument("rulebook")
@argument("table", required=False)
@output_flag(required=True, help=lambda: words.EXPORT_FLAG)
@force_flag
def command(rulebook: str, table: str | None, output: Path, force: bool) -> None:
    suffix = output.suffix.lower()
    if suffix not in (".csv", ".xlsx"):
        raise click.UsageError(words.EXPORT_FORMATS)
    document = read_document(rulebook)
    require_no_errors(document)
    tables = tables_of(document)
    if not tables:
        raise CommandError(words.NO_TABLES.format(file=rulebook))
    name = next(iter(tables)) if table is None else table.replace(" ", "_")
    if name not in tables:
        raise click.UsageError(words.UNKNOWN_TABLE.format(name=table, known=", ".join(tables)))
    file = OutputFile(output, force)  # An earlier export is there to be edited, so it is kept too.
    file.check()
    grid = grid_of(document, tables[name])
    file.write(as_csv(grid) if suffix == ".csv" else as_xlsx(grid, name))
    keyword = "cards" if tables[name].of_cards else "kind"
    say(words.EXPORTED.format(file=output, keyword=keyword, table=name, name=output.name))
    if kept := rows_to_keep(grid):
        say(f"    keep {rows_named(kept)}")
