"""`cardwright fmt`: formats rulebook files in place."""

from pathlib import Path

import dsl
from dsl.imports.text_files import encode_like
from dsl.text.reasons import os_reason
from dsl.text.source import clean
from interpreter.catalogue import commands as words
from interpreter.cli.declaring import argument, option, subcommand
from interpreter.cli.exit_codes import EXIT_FAILURE, EXIT_OK
from interpreter.cli.output import say, warn
from interpreter.support.files import replace_file


@subcommand("fmt", help=lambda: words.FMT)
@argument("files", nargs=-1, required=True, metavar="FILE...", type=Path)
@option("--check", "only_check", is_flag=True, help=lambda: words.FMT_CHECK_FLAG)
def command(files: tuple[Path, ...], only_check: bool) -> int:
    outcomes = [_format_file(file, only_check) for file in files]
    return EXIT_OK if all(outcomes) else EXIT_FAILURE


def _format_file(file: Path, only_check: bool) -> bool:
    """Formats or checks one file, and returns whether it is formatted now."""
    try:
        source = dsl.read(file)
        text = dsl.format_text(source)
        if clean(text) == source.text:
            return True
        if only_check:
            say(words.NOT_LAID_OUT.format(file=file))
            return False
        replace_file(file, encode_like(file, text))
    except dsl.RulebookError as error:
        warn(str(error))
        return False
    except OSError as error:
        warn(words.UNWRITABLE.format(file=file, reason=os_reason(error)))
        return False
    say(words.LAID_OUT.format(file=file))
    return True
