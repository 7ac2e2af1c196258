"""`cardwright translate`: writes or updates the `.po` files of a rulebook and of its own parts."""

from pathlib import Path

import click

from dsl.languages import installed_languages, language_code, language_named
from interpreter.api.bundled_rulebooks import locate
from interpreter.catalogue import translating as words
from interpreter.cli.declaring import argument, subcommand
from interpreter.cli.flags import json_flag
from interpreter.cli.output import CommandError, say, say_json, writing
from interpreter.lab.translating import updated_files
from interpreter.publish.text.translating import update_lines
from interpreter.support.files import replace_file


@subcommand("translate", help=lambda: words.TRANSLATE)
@argument("rulebook")
@argument("language", metavar="LANG")
@json_flag
def command(rulebook: str, language: str, as_json: bool) -> None:
    if (code := language_code(language)) is None:
        known = ", ".join(installed_languages())
        raise click.UsageError(words.UNKNOWN_LANGUAGE.format(language=language, known=known))
    if (path := locate(rulebook)) != Path(rulebook):
        raise CommandError(words.IS_BUNDLED.format(name=rulebook))
    reports = []
    for file in updated_files(path, language_named(code)):
        counts = file.update._asdict()
        text = counts.pop("text")
        if file.is_changed:
            with writing(file.path):
                replace_file(file.path, text.encode())
        reports.append({"file": str(file.path), "written": file.is_changed} | counts)
        if not as_json:
            say("\n".join(update_lines(file)))
    if as_json:
        say_json({"language": code, "files": reports})
