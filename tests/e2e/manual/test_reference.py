"""docs/language.md names all that the language has, and the manual's links lead somewhere."""

import re

import pytest

import dsl
from dsl.checker import builtins
from dsl.checker.types import NAMED_SORTS
from dsl.parsing.tokens import keywords
from tests.support.manual_pages import DOCS, PAGES, snippets

REFERENCE = DOCS / "language.md"


def test_every_keyword_built_in_and_sort_is_shown():
    prose = re.sub(r"(?ms)^```.*?^```|<!--.*?-->", "", REFERENCE.read_text("utf-8"))
    code = [*re.findall(r"`([^`]+)`", prose), *(each.text for each in snippets(REFERENCE))]
    shown = set(re.findall(r"\w+", " ".join(code)))
    members = (name for names in builtins.MEMBERS.values() for name in names)
    words = {*keywords(), *builtins.NAMES, *builtins.BOUND_ELSEWHERE, *NAMED_SORTS, *members}

    assert {*words, *builtins.FUNCTIONS_BY_NAME} - shown == set()


def test_every_snippet_of_the_reference_is_marked_as_rules_and_so_is_run():
    assert {each.language for each in snippets(REFERENCE)} == {"rules"}


@pytest.mark.parametrize(
    ("usual", "accepted"),
    [
        ("value v = 1 * 2 / 3 - 4 - 5", "value v = 1 × 2 ÷ 3 – 4 — 5"),
        ("always 1 <= 2 or 1 >= 2 or 1 != 2", "always 1 ≤ 2 or 1 ≥ 2 or 1 ≠ 2"),
        ('play\n  say "a"\n  say "b"', 'play:\n  say „a“\n  say “b"'),
        ("play: repeat 1 times: p1 wins", "play: repeat 1 time: p1 win"),
        ("clock 1 seconds a era", "clock 1 second an era"),
        ('scoring\n  "A": 1', 'scoring highest wins\n  "A": 1'),
        ("kind K\n  | name |\n  | A |", "kind K\n  | name\n  |---|\n  | A"),
    ],
)
def test_an_accepted_spelling_reads_as_the_usual_one(usual, accepted):
    first, second = (
        dsl.parse(dsl.Source("spelling.rules", f'game "G"\nplayers 2\n{text}\n'))
        for text in (usual, accepted)
    )
    assert first.diagnostics == second.diagnostics == ()
    assert first.tree == second.tree


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
