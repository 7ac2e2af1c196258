"""The words, codes, limits and bundled names on which a rulebook or a script may rely."""

import re
from pathlib import Path

import dsl
import rulebooks
from dsl import limits, syntax
from dsl.checker import builtins
from dsl.checker.types import NAMED_SORTS
from dsl.diagnostics.catalogue import wordings
from dsl.parsing.tokens import keywords
from dsl.settings.values import written
from dsl.settings.variants import nested_declarations
from interpreter import bundled
from interpreter.kernel.faults import Cause
from interpreter.lab.explore.search import NEVER_FIRES
from interpreter.lab.explore.walks import ENDLESS_GAME
from tests.compatibility.surface.manual import is_shown

LIMIT = re.compile(r"(limit on .+) is at least (\d+)")
"""The one sort of line that another can keep: a limit may be raised."""


def promises(folder):
    yield from (f"language keyword {word}" for word in keywords())
    yield from (f"language name {name}" for name in (*builtins.NAMES, *builtins.BOUND_ELSEWHERE))
    yield from (f"language function {name}" for name in builtins.FUNCTIONS_BY_NAME)
    yield from (f"language sort {name}" for name in NAMED_SORTS)
    for sort, members in builtins.MEMBERS.items():
        yield from (f"language member {sort.name.lower()}.{name}" for name in members)

    for key, wording in wordings().items():
        yield f"diagnostic {key.partition('.')[0]} is {wording.severity}"
    found_in_play = (*(cause.value for cause in Cause), ENDLESS_GAME, NEVER_FIRES)
    yield from (f"diagnostic {code}" for code in found_in_play if is_shown(code))

    for limit in vars(limits).values():
        if isinstance(limit, limits.Limit):
            yield f"limit on {limit.name} is at least {int(limit)}"

    for name, path in bundled().items():
        yield from _settings(f"rulebook {name}", dsl.parse(dsl.read(path)).outline)
    for path in Path(rulebooks.__file__).parent.glob("parts/*.rules"):
        yield from _declarations(f"part {path.stem}", dsl.parse(dsl.read(path)))


def _settings(subject, outline):
    yield subject
    yield from (f"{subject} preset {preset.name}" for preset in outline.presets)
    for question in (*outline.options, *outline.rulings):
        yield f"{subject} setting {question.name}"
        if question.range is None:
            for answer in question.answers:
                yield f"{subject} setting {question.name} = {written(answer)}"


def _declarations(subject, document):
    """A rulebook that uses a part may name, hook or replace anything in it."""
    yield from _settings(subject, document.outline)
    for declaration, _ in nested_declarations(document.tree.declarations):
        for each in declaration.members if isinstance(declaration, syntax.Each) else [declaration]:
            if isinstance(name := getattr(each, "name", None), syntax.Name):
                parameters = ", ".join(one.name.text for one in getattr(each, "parameters", ()))
                yield f"{subject} declares {name.text}({parameters})".removesuffix("()")
                yield from (f"{subject} declares {name.text}.{inner}" for inner in _inside(each))


def _inside(declaration):
    match declaration:
        case syntax.Table(headings=headings, members=members, rows=rows):
            columns = (each.name for each in members if isinstance(each, syntax.Column))
            return [each.text for each in (*headings, *columns, *(row.cells[0] for row in rows))]
        case syntax.Ranking(lines=lines):
            return [line.name.text for line in lines if line.name]
    return []
