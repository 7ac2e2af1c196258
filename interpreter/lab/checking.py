"""Checks a rulebook for `cardwright check`. Nothing here loads the engine."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import evolve, field, frozen

import dsl
from dsl.diagnostics.diagnostic import has_errors
from dsl.diagnostics.examples import merged
from interpreter.api.bundled_rulebooks import locate
from interpreter.api.targets import Target
from interpreter.support.json_output import NOT_IN_JSON, to_json

if TYPE_CHECKING:
    from interpreter.lab.explore import Exploration


@frozen
class Reproduction:
    """How to see a finding again. With an `error`, its files could not be written in `folder`."""

    decisions: int
    example: str
    settings: list[str] = field(metadata=NOT_IN_JSON)
    folder: Path = field(metadata=NOT_IN_JSON)
    save: str | None = None
    example_file: str | None = field(default=None, metadata=NOT_IN_JSON)
    error: OSError | None = field(default=None, metadata=NOT_IN_JSON)


@frozen
class ReportedFault:
    """A diagnostic with its full text and, if it was found in play, the game that shows it."""

    diagnostic: dsl.Diagnostic
    shown: str
    reproduction: Reproduction | None = None


@frozen
class CheckResult:
    """The faults of one rulebook. `name` is as the user typed it."""

    name: str
    faults: list[ReportedFault]
    exploration: Exploration | None = None


DeepCheck = Callable[[str, dsl.Document], CheckResult]


def check_rulebook(target: Target, deep_check: DeepCheck | None, render: bool) -> CheckResult:
    """Checks the text and, if it has no error, runs `deep_check`. `render` fills in `shown`."""
    name, faults = target.name, list[ReportedFault]()
    try:
        document = dsl.parse(dsl.read(locate(name)), as_part=target.is_lone_part)
        # The types in a part follow from how its game uses it.
        found = merged(document.diagnostics) if target.is_lone_part else dsl.check(document)
        faults += [ReportedFault(each, document.render(each) if render else "") for each in found]
        faults += _translation_faults(document, not has_errors(found), render)
        if deep_check is None or target.is_lone_part or has_errors(found):
            return CheckResult(name, faults)
        result = deep_check(name, document)
    except dsl.RulebookError as error:  # It cannot be read, or fails under some rarer settings.
        texts = {"": error.text, **error.attachments}
        for each in error.diagnostics:
            if each.severity == "error":
                faults.append(ReportedFault(each, each.render(texts.get(each.span.file, ""))))
        return CheckResult(name, faults)
    return evolve(result, faults=faults + result.faults)


def _translation_faults(
    document: dsl.Document, is_sound: bool, render: bool
) -> list[ReportedFault]:
    """They are no faults of the rules, so no other command asks for them."""
    folder = document.source.folder or Path()
    if not any(os.path.lexists(folder / name) for name in document.translations.on_disk()):
        return []
    from interpreter.lab.translating import checked_translations

    found = checked_translations(document, is_sound)
    return [ReportedFault(each, each.render(text) if render else "") for each, text in found]


def check_json(results: Collection[CheckResult], deep: bool) -> dict[str, object]:
    """The JSON of `check`. Only `--deep` needs the converter, which is slow to import."""
    diagnostics = [
        fault.diagnostic.as_json() | (to_json(fault.reproduction) if fault.reproduction else {})
        for result in results
        for fault in result.faults
    ]
    if not deep:
        return {"diagnostics": diagnostics}
    explored = [{"file": r.name} | to_json(r.exploration) for r in results if r.exploration]
    return {"diagnostics": diagnostics, "explored": explored}
