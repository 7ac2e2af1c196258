"""A game's author can replace every invented card, and still check, play and test the game."""

import random
import re

import pytest
from attrs import evolve

import dsl
import interpreter
from dsl import syntax
from dsl.diagnostics.diagnostic import has_errors
from dsl.queries.edits import TextEdit, apply
from dsl.settings.variants import nested_declarations
from interpreter.api.bundled_rulebooks import locate
from interpreter.lab.examples.verdicts import run_examples

INVENTED_TABLES = {
    "chroniques": {"Chronicle", "Legendary"},
    "substances": {"Substance"},
    "maudit-halloween": {"Special", "Item", "Triangle"},
}
INVENTED_FAMILIES = {"Squelette": "Goule", "Zombie": "Ogre", "Momie": "Harpie"}
NAMED_BY_THE_TEXT = {"Galion fantôme", "Épave profonde"}
INVENTED_RANKS = range(5, 11)
MOST_DECISIONS = 20_000


def with_own_cards(name):
    """The rulebook once its author has typed other names and numbers into its tables."""
    document = dsl.parse(dsl.read(locate(name)))
    everything = (each for each, _ in nested_declarations(document.tree.declarations))
    tables = [each for each in everything if isinstance(each, syntax.Table)]
    assert INVENTED_TABLES[name] <= {table.name.text for table in tables}
    edits = [
        TextEdit(cell.span, new)
        for table in tables
        for number, row in enumerate(table.rows)
        for heading, cell in zip(table.headings, row.cells, strict=True)
        if (new := retyped(name, table.name.text, number, heading.text, cell.text)) != cell.text
    ]
    return evolve(document.source, text=apply(document.source.text, edits))


def retyped(game, table, row, heading, cell):
    for old, new in INVENTED_FAMILIES.items() if game == "maudit-halloween" else ():
        cell = cell.replace(old, new)
    if (table, heading) == ("Family", "rank") and int(cell) in INVENTED_RANKS:
        return str(INVENTED_RANKS[0] + INVENTED_RANKS[-1] - int(cell))
    if table not in INVENTED_TABLES[game]:
        return cell
    if heading == "name":
        return cell if cell in NAMED_BY_THE_TEXT else f"Own {table} {row + 1}"
    return re.sub(r"(?<![\w#])-?[0-9]+\b", lambda found: str(int(found[0]) + 1 + row % 3), cell)


@pytest.fixture(scope="module", params=INVENTED_TABLES)
def edited(request):
    return interpreter.Rulebook(with_own_cards(request.param))


def test_check_finds_no_error(edited):
    assert not has_errors(dsl.check(edited.document, lint=False))


def test_the_game_plays(edited):
    for preset in (None, *(each.name for each in edited.outline.presets[-1:])):
        game, chance = edited.start(preset=preset, seed=1), random.Random(1)
        for _ in range(MOST_DECISIONS):
            if game.result is None:
                game.choose(chance.randrange(len(game.decision.choices)))
        assert game.result is not None


def test_nine_examples_in_ten_still_pass(edited):
    results = run_examples(edited)
    failed = [each.name for each in results if not each.passed]
    assert results
    assert len(failed) <= len(results) // 10, failed
