"""Rulebooks, derived from the grammar, well typed or spoilt, through all that reads one."""

import random
import re
import zlib
from contextlib import suppress
from functools import cache

import dsl
from dsl import queries
from dsl.diagnostics.diagnostic import has_errors
from dsl.diagnostics.faults import FaultReport
from dsl.formatting.lines import laid_out
from dsl.parsing.parser import parse_tree
from dsl.queries.edits import apply
from interpreter import PlayFault, Rulebook
from interpreter.lab.examples.verdicts import run_examples
from interpreter.publish.text.game_page import page
from tests.robustness.fuzz import grammar
from tests.robustness.fuzz.mutations import chances, spoil_word, spoilt
from tests.robustness.fuzz.playing import play_a_little
from tests.robustness.fuzz.target import Target
from tests.support.case_files import CASES, split_cases
from tests.support.manual_pages import PAGES, ROOT, snippets
from tests.support.random_rulebooks.generator import RulebookGenerator

STAGES = ("unreadable", "read", "parsed", "checked", "played")
LONGEST = 2000


@cache
def corpus():
    """Small real rulebooks, each with one of its examples: the manual's, and the tests' own."""
    whole = [each.source.text for page in PAGES for each in snippets(page, "rules")]
    for folder in ("conformance/meaning", "conformance/hard_cases", "support/secretive_rulebooks"):
        whole += (path.read_text("utf-8") for path in sorted(ROOT.glob(f"tests/{folder}/*.rules")))
    sound = []
    for text in whole:
        rules, *examples = re.split(r"(?m)^(?=example )", re.sub(r"(?m)^(#.*)?\n", "", text))
        sound += (rules + example for example in examples[:2] or [""])
    cases = [
        case.source.text for path in sorted(CASES.rglob("*.rules")) for case in split_cases(path)
    ]
    return [text for text in sound if _cost(text) < LONGEST], cases


def _cost(text):
    return len(text) + 1000 * len(re.findall("(?m)^use ", text)) + LONGEST * ("extends " in text)


@cache
def _lines():
    return [line for texts in corpus() for text in texts for line in text.splitlines()]


def mutated(chance):
    sound, faulty = corpus()
    text = min(chance.choices(chance.choice((sound, sound, faulty)), k=3), key=_cost)
    return spoilt(text, chance, grammar.keywords(), _lines())


def well_typed(chance):
    text = RulebookGenerator(chance).rulebook()
    return (spoil_word(text, chance) if chance.random() < 0.5 else text).encode()


_earlier = {}
"""As in an editor, what an input shares with the one before is not parsed again."""


def attempt(data, folder):
    (path := folder / "fuzzed.rules").write_bytes(data)
    try:
        source = dsl.read(path)
    except dsl.RulebookError as error:
        assert str(error)
        return "unreadable"
    chance = random.Random(zlib.crc32(data))
    document = dsl.parse(source, _earlier)
    faults = dsl.check(document)
    for fault in faults:
        assert document.render(fault)
        if edit := queries.quick_fix(document, fault):
            apply(source.text, [edit])
    # Each of these costs as much as the check, so an input gets one of them, or none.
    chance.choice((_format, _query, _query, _page, _page, _page))(document, chance)
    if has_errors(faults):
        return "read" if has_errors(document.diagnostics) else "parsed"
    return play(Rulebook(source), chance)


def play(rulebook, chance):
    """For a rulebook that has passed `check`."""
    with suppress(dsl.RulebookError):  # Some faults show only under an example's numbers.
        list(run_examples(rulebook))
    try:
        play_a_little(rulebook.start(seed=1), chance)
    except (PlayFault, dsl.SettingsError) as refusal:
        assert str(refusal)
        return "checked"
    return "played"


def _format(document, _chance):
    """`format_text` keeps a text whose rules it would change, so it is the layout that is tried."""
    text, report = document.source.text, FaultReport("")
    tree = parse_tree(text, report)
    if not has_errors(report.diagnostics) and not report.of_examples:
        once = laid_out(text, tree)
        again = parse_tree(once, FaultReport(""))
        assert again == tree, "fmt keeps the rules"
        assert laid_out(once, again) == once, "fmt leaves its own layout alone"


def _page(document, _chance):
    queries.contents(document)
    if has_errors(document.diagnostics):
        return
    try:
        assert page(document, "fuzzed")
    except dsl.RulebookError:
        assert has_errors(dsl.check(document))


def _query(document, chance):
    lines = document.source.text.split("\n")
    line = chance.randint(1, len(lines))
    cursor = document, line, chance.randint(1, len(lines[line - 1]) + 1)
    query = chance.choice(
        (queries.hover, queries.definitions, queries.complete, _rename, _mentions)
    )
    query(*cursor)


def _rename(document, line, column):
    with suppress(queries.RenameError):
        apply(document.source.text, queries.rename(document, line, column, "renamed"))


def _mentions(document, line, column):
    queries.references(document, line, column, True)


TARGETS = [
    Target(
        "rulebooks: grammar", chances.map(grammar.rulebook).map(str.encode), attempt, STAGES, 20
    ),
    Target("rulebooks: spoilt", chances.map(mutated), attempt, STAGES, 20),
    Target("rulebooks: well typed", chances.map(well_typed), attempt, STAGES, 0.3),
]
