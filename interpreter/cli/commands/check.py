"""`cardwright check`: rulebooks in, their diagnostics out."""

import click

import dsl
from dsl.diagnostics import has_errors
from interpreter.cli.documents import read_document
from interpreter.cli.flags import json_flag
from interpreter.cli.output import AT_FAULT, FINE, say, say_json
from interpreter.records.catalogue import commands as words


@click.command("check", help=words.CHECK)
@click.argument("rulebooks", nargs=-1, required=True, metavar="RULEBOOK...")
@json_flag
def command(rulebooks: tuple[str, ...], as_json: bool) -> int:
    everything: list[dsl.Diagnostic] = []
    for rulebook in rulebooks:
        try:
            document = read_document(rulebook)
        except dsl.RulebookError as error:
            found, shown = list(error.diagnostics), [str(error)]
        else:
            found = dsl.check(document)
            shown = [] if as_json else [document.render(each) for each in found]
        everything += found
        if not as_json:
            say("\n\n".join([*shown, _summary(rulebook, found)]))
    if as_json:
        say_json({"diagnostics": [each.as_json() for each in everything]})
    return AT_FAULT if has_errors(everything) else FINE


def _summary(file: str, found: list[dsl.Diagnostic]) -> str:
    if not found:
        return words.NO_FAULTS.format(file=file)
    errors = sum(each.severity == "error" for each in found)
    return words.FAULTS.format(
        file=file,
        errors=words.counted(words.ERRORS, errors),
        warnings=words.counted(words.WARNINGS, len(found) - errors),
    )
