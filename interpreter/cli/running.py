"""Runs a command line, and turns every expected failure into a message and an exit code."""

import io
import sys
from collections.abc import Iterable

import click

from dsl import Diagnostic, RulebookError, SettingsError
from dsl.text.reasons import os_reason
from interpreter.catalogue import files as words
from interpreter.cli.commands import cardwright
from interpreter.cli.exit_codes import EXIT_FAILURE, EXIT_OK, EXIT_PIPE_CLOSED, EXIT_USAGE
from interpreter.cli.language import translate_click
from interpreter.cli.output import CommandError, say, say_json, warn
from interpreter.cli.streams import OutputLost, guarded_streams


def run(arguments: list[str]) -> int:
    translate_click()
    with guarded_streams():
        try:
            try:
                return _invoke(arguments)
            finally:
                sys.stdout.flush()
        except OutputLost as lost:
            if lost.reader_left:  # As after `| head`, which is no fault.
                return EXIT_PIPE_CLOSED
            warn(words.OUTPUT_LOST.format(reason=lost))
            return EXIT_FAILURE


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
            return int(cardwright.invoke(context) or EXIT_OK)
    except click.exceptions.Exit as finished:
        return finished.exit_code
    except click.exceptions.NoArgsIsHelpError as bare:
        say(bare.format_message())
        return EXIT_USAGE
    except click.UsageError as error:
        shown = io.StringIO()
        error.show(shown)
        return fail(EXIT_USAGE, shown.getvalue().rstrip())
    except SettingsError as error:
        return fail(EXIT_USAGE, str(error))
    except RulebookError as error:
        return fail(EXIT_FAILURE, str(error), error.diagnostics)
    except CommandError as error:
        return fail(EXIT_FAILURE, str(error))
    except BrokenPipeError as error:  # click and the language server write to the bytes beneath.
        raise OutputLost(error) from None
    except OSError as error:  # Such as no room for a scratch folder.
        form = words.SYSTEM_REFUSED_FILE if error.filename else words.SYSTEM_REFUSED
        return fail(EXIT_FAILURE, form.format(file=error.filename, reason=os_reason(error)))
