"""`cardwright export`: a rulebook in, one of its tables out, as CSV or XLSX."""

import os
from pathlib import Path

import click

from interpreter.cli.documents import sound_document
from interpreter.cli.output import Failure, say, writing
from interpreter.publish.card_lists import as_csv, as_xlsx, grid_of, tables_of
from interpreter.records.catalogue import commands as words
from interpreter.records.files import replace_file


@click.command("export", help=words.EXPORT)
@click.argument("rulebook")
@click.argument("table", required=False)
@click.option("-o", "--output", type=Path, required=True, metavar="FILE", help=words.EXPORT_FLAG)
@click.option("--force", is_flag=True, help=words.FORCE_FLAG)
def command(rulebook: str, table: str | None, output: Path, force: bool) -> None:
    suffix = output.suffix.lower()
    if suffix not in (".csv", ".xlsx"):
        raise click.UsageError(words.EXPORT_FORMATS)
    document = sound_document(rulebook)
    tables = tables_of(document)
    if not tables:
        raise Failure(words.NO_TABLES.format(file=rulebook))
    name = next(iter(tables)) if table is None else table.replace(" ", "_")
    if name not in tables:
        raise click.UsageError(words.UNKNOWN_TABLE.format(name=table, known=", ".join(tables)))
    if os.path.exists(output) and not force:
        raise Failure(words.EXISTS.format(file=output))
    grid = grid_of(document, tables[name])
    with writing(output):
        replace_file(output, as_csv(grid) if suffix == ".csv" else as_xlsx(grid, name))
    keyword = "cards" if tables[name].of_cards else "kind"
    say(words.EXPORTED.format(file=output, keyword=keyword, table=name, name=output.name))
