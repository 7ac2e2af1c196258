"""Whatever passes `check` gives a program that keeps the invariants of the typed form."""

import random
import re
from pathlib import Path

import pytest
from attrs import evolve

import dsl
import dsl.checker
import rulebooks
from dsl.checker.variant_combinations import settings_to_check
from dsl.diagnostics.diagnostic import has_errors
from tests.support.soundness import breaches
from tests.support.typed_programs import build

BUNDLED_FOLDER = Path(rulebooks.__file__).parent
BUNDLED = sorted(path for path in BUNDLED_FOLDER.rglob("*.rules") if path.parent.name != "parts")
SMALL = sorted((Path(__file__).parents[2] / "conformance" / "hard_cases").glob("*.rules"))


@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.stem)
def test_a_bundled_rulebook_is_sound_in_every_variant(path):
    parsed = dsl.parse(dsl.read(path))
    for settings in settings_to_check(parsed):
        assert list(breaches(dsl.checker.build(parsed, settings))) == []


@pytest.mark.parametrize("name", ["afterwards", "bearers", "history", "short_forms", "under_way"])
def test_what_the_passes_add_is_sound(name):
    parsed = dsl.parse(dsl.read(SMALL[0].parents[1] / "meaning" / f"{name}.rules"))
    lines = [example.line for example in parsed.outline.examples]
    assert list(breaches(dsl.checker.build(parsed, parsed.outline.settle(), lines))) == []


def test_the_test_of_soundness_sees_a_missing_conversion():
    program = build("zone stock\nvalue size = count(stock)")
    [function] = program.functions
    [answer] = function.body
    count = evolve(answer.value, operands=answer.value.operands[0].operands)
    broken = evolve(function, body=(evolve(answer, value=count),))
    assert len(list(breaches(evolve(program, functions=(broken,))))) == 1


def with_one_word_swapped(text, chance):
    words = list(re.finditer(r'\w+|"[^"\n{]*"', text))
    gone, come = chance.choice(words), chance.choice(words)
    return text[: gone.start()] + come[0] + text[gone.end() :]


@pytest.mark.parametrize("path", SMALL, ids=lambda path: path.stem)
def test_a_mistake_gives_a_diagnostic_or_a_sound_program(path):
    chance, text = random.Random(path.name), path.read_text("utf-8")
    for _ in range(25):
        parsed = dsl.parse(dsl.Source(path.name, with_one_word_swapped(text, chance)))
        if not has_errors(dsl.check(parsed)):
            assert list(breaches(dsl.checker.build(parsed, parsed.outline.settle()))) == []
