"""A command line in, an exit status out. Every expected failure becomes a message here."""

import io
import sys
from collections.abc import Iterable

import click

from dsl import Diagnostic, RulebookError, SettingsError
from interpreter.catalogue import files as words
from interpreter.cli.commands import cardwright
from interpreter.cli.output import (
    AT_FAULT,
    FINE,
    PIPE_CLOSED,
    WRONG_USAGE,
    Failure,
    say,
    say_json,
    warn,
)
from interpreter.cli.streams import OutputLost, guarded_streams


def run(arguments: list[str]) -> int:
    with guarded_streams():
        try:
            try:
                return _invoke(arguments)
            finally:
                sys.stdout.flush()
        except OutputLost as lost:
            if lost.reader_left:  # As after `| head`, which is no fault.
                return PIPE_CLOSED
            warn(words.OUTPUT_LOST.format(reason=lost))
            return AT_FAULT


def _invoke(arguments: list[str]) -> int:
    # Read from the line itself, since a usage error can come before the flag is parsed.
    as_json = "--json" in arguments

    def fail(status: int, message: str, diagnostics: Iterable[Diagnostic] = ()) -> int:
        warn(message)
        if as_json:
            say_json({"error": message, "diagnostics": [each.as_json() for each in diagnostics]})
        return status

    try:
        with cardwright.make_context("cardwright", arguments) as context:
            return int(cardwright.invoke(context) or FINE)
    except click.exceptions.Exit as finished:
        return finished.exit_code
    except click.exceptions.NoArgsIsHelpError as bare:
        say(bare.format_message())
        return WRONG_USAGE
    except click.UsageError as error:
        shown = io.StringIO()
        error.show(shown)
        return fail(WRONG_USAGE, shown.getvalue().rstrip())
    except SettingsError as error:
        return fail(WRONG_USAGE, str(error))
    except RulebookError as error:
        return fail(AT_FAULT, str(error), error.diagnostics)
    except Failure as error:
        return fail(AT_FAULT, str(error))
    except BrokenPipeError as error:  # click and the language server write to the bytes beneath.
        raise OutputLost(error) from None
    except OSError as error:  # Such as no room for a scratch folder.
        form = words.SYSTEM_REFUSED_FILE if error.filename else words.SYSTEM_REFUSED
        return fail(AT_FAULT, form.format(file=error.filename, reason=error.strerror or error))
