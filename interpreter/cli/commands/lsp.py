"""`cardwright lsp`: runs the language server on standard input and output."""

import sys

from interpreter.catalogue import commands as words
from interpreter.cli.declaring import option, subcommand
from interpreter.cli.exit_codes import EXIT_OK
from interpreter.cli.language import given_language


@subcommand("lsp", help=lambda: words.LSP)
@option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Many clients add it.
def command() -> int:
    from interpreter.editor.server import create_server

    server = create_server(given_language())
    # The server closes its output at the end, and ours has yet to be flushed.
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        server.start_io(stdout=output)
    return EXIT_OK
