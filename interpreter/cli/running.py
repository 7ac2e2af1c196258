"""A command line in, an exit status out. Every expected failure becomes a message here."""

import io
import os
import sys
from collections.abc import Iterable, Sequence

import click

from dsl import Diagnostic, RulebookError, SettingsError
from interpreter.cli.commands import cardwright
from interpreter.cli.output import (
    AT_FAULT,
    FINE,
    INTERRUPTED,
    PIPE_CLOSED,
    WRONG_USAGE,
    Failure,
    say,
    say_json,
    warn,
)
from interpreter.cli.streams import tolerate_any_text


def main(arguments: Sequence[str] | None = None) -> int:
    tolerate_any_text()
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except KeyboardInterrupt:
        warn("")
        return INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return PIPE_CLOSED
    except OSError as error:  # Such as a full disk behind standard output.
        _discard_output()
        warn(str(error))
        return AT_FAULT
    return status


def _run(arguments: list[str]) -> int:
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


def _discard_output() -> None:
    """Or Python would try to flush it again on the way out, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
