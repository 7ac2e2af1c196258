"""`cardwright lsp`: runs the language server on standard input and output."""

import click

from interpreter.catalogue import commands as words
from interpreter.cli.exit_codes import EXIT_OK


@click.command("lsp", help=words.LSP)
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Many clients add it.
def command() -> int:
    from interpreter.editor.server import create_server

    create_server().start_io()
    return EXIT_OK
