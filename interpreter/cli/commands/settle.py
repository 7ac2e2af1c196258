"""`cardwright settle`: answers rulings for good, and rewrites the rulebook's file."""

import difflib
import os
from pathlib import Path

import click

import dsl
from dsl.imports.text_files import encode_like
from dsl.settings.questions import as_name
from dsl.settling import SettleError
from interpreter.api.bundled_rulebooks import locate
from interpreter.catalogue import settling as words
from interpreter.cli.declaring import argument, option, subcommand
from interpreter.cli.flags import json_flag
from interpreter.cli.output import CommandError, say, say_json, writing
from interpreter.lab.settling import settle_rulings
from interpreter.lab.translating import settled_files
from interpreter.publish.text.settling import settled_lines
from interpreter.publish.text.translating import update_lines
from interpreter.support.files import create_file, create_or_reuse, replace_file, try_writing
from interpreter.support.json_output import to_json
from interpreter.support.shell import as_typed


def _read_answers(
    _context: click.Context, _argument: click.Parameter, typed: tuple[str, ...]
) -> dict[str, str]:
    answers: dict[str, str] = {}
    for each in typed:
        name, equals, answer = map(as_name, each.partition("="))
        if not (name and equals):
            raise click.UsageError(words.NOT_AN_ANSWER.format(typed=each))
        if answers.setdefault(name, answer) != answer:
            raise click.UsageError(words.TWO_ANSWERS.format(name=name))
    return answers


@subcommand("settle", help=lambda: words.SETTLE)
@argument("rulebook")
@argument("answers", nargs=-1, metavar="[NAME=ANSWER]...", callback=_read_answers)
@option("--defaults", is_flag=True, help=lambda: words.DEFAULTS_FLAG)
@option("--keep", is_flag=True, help=lambda: words.KEEP_FLAG)
@option("--dry-run", is_flag=True, help=lambda: words.DRY_RUN_FLAG)
@json_flag
def command(
    rulebook: str, answers: dict[str, str], defaults: bool, keep: bool, dry_run: bool, as_json: bool
) -> None:
    if not (answers or defaults):
        raise click.UsageError(words.NOTHING_ASKED)
    path = locate(rulebook)
    source, is_copy = dsl.read(path), path != Path(rulebook)
    file = Path(path.name) if is_copy else path
    if not dry_run:
        if is_copy and os.path.lexists(file):
            typed = as_typed(str(file))
            raise CommandError(words.COPY_EXISTS.format(name=rulebook, file=file, typed=typed))
        with writing(file):
            try_writing(file)
    try:
        result = settle_rulings(source, answers, defaults, keep)
    except SettleError as error:
        raise CommandError(str(error)) from None

    diff, backup = _diff(source, result.text, str(file)), None
    is_written = result.changed and not dry_run
    if is_written:
        if dsl.read(path).typed != source.typed:
            raise CommandError(words.CHANGED_MEANWHILE.format(file=path))
        with writing(file):
            if not (is_copy or keep):  # What is taken out cannot be got back from the new text.
                backup = create_or_reuse(path.with_name(f"{path.name}.bak"), path.read_bytes())
            (create_file if is_copy else replace_file)(file, encode_like(path, result.text))
    translations = settled_files(path, file, result.settled) if is_written else []
    for each in translations:
        with writing(each.path):
            replace_file(each.path, each.update.text.encode())

    if as_json:
        files = {"file": str(file), "written": is_written, "backup": backup and str(backup)}
        say_json(files | to_json(result) | {"diff": diff})
        return
    say("\n".join([*[diff] * (dry_run and result.changed), *settled_lines(result)]))
    if is_written:
        say((words.WRITTEN_AS_COPY if is_copy else words.WRITTEN).format(name=rulebook, file=file))
    for each in translations:
        say("\n".join(update_lines(each)))
    if backup or dry_run:
        say(words.BACKED_UP.format(file=backup) if backup else words.NOT_WRITTEN)


def _diff(source: dsl.Source, text: str, name: str) -> str:
    old, new = (each.text.splitlines() for each in (source, dsl.Source(name, text)))
    return "".join(f"{line}\n" for line in difflib.unified_diff(old, new, name, name, lineterm=""))
