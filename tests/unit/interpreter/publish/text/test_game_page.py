"""A game's page: made from the rulebook's own texts, which stay text."""

from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import dsl
from interpreter import bundled
from interpreter.publish.text.game_page import page
from tests.support.commands import DUEL, cardwright, write_rules

PAGES = Path(__file__).parents[5] / "docs" / "games"


@pytest.mark.parametrize("name", bundled())
def test_the_page_of_each_bundled_game_is_up_to_date(name):
    path = PAGES / f"{name}.md"
    written = path.read_text(encoding="utf-8") if path.exists() else ""
    is_current = written == page(dsl.parse(dsl.read(bundled()[name])), name)
    assert is_current, f"Run: cardwright page {name} -o docs/games/{name}.md"


def test_no_page_outlives_its_rulebook():
    assert {path.stem for path in PAGES.glob("*.md")} == {"README", *bundled()}


def test_the_index_gives_each_game_with_its_players():
    index = (PAGES / "README.md").read_text("utf-8")
    for name, path in bundled().items():
        outline = dsl.parse(dsl.read(path)).outline
        players = " to ".join(map(str, sorted({outline.least_players, outline.most_players})))
        assert f"| [{outline.title}]({name}.md) | `{name}` | {players} |" in index


def page_of(rules):
    return page(dsl.parse(dsl.Source("t.rules", f'game "T"\nplayers 2\n{rules}\n')), "t")


@pytest.mark.parametrize(
    ("score", "is_shared"), [("pot + count(pile)", True), ("me.gold", False), ("mine", False)]
)
def test_only_a_score_of_each_player_is_said_to_win(score, is_shared):
    table = "track pot = 0\nzone pile\neach player\n  track gold = 0\nvalue mine = me.gold"
    markdown = page_of(f'{table}\nscoring\n  "Total": {score}')
    assert ("one score for the whole table" in markdown) is is_shared
    assert ("the highest wins" in markdown) is not is_shared


def test_the_cards_are_those_that_the_game_creates():
    short = page_of("use standard_deck\nzone s\nsetup: create every Card where it.rank < 6 in s")
    assert "| Clubs | 2 to 5 |" in short
    assert "Queen" not in short
    assert "| Caféine |" in page_of("extends substances")


def test_a_page_has_the_rules_settings_cards_traits_and_questions(tmp_path):
    more = """
option long = no
  "Play twice."
require reward < 3 "A reward of {reward} is the most."
preset marathon: long = yes, players = 3
  "For the keen."
variant again if long
  phase encore
    "Once more."
    nothing
"""
    lines = cardwright("page", write_rules(tmp_path, DUEL + more)).out.split("\n")
    for line in (
        "# Test",
        "- A reward of 1 is the most.",
        "- **Lay.** Score the power of a card.",
        "When `long`:",
        "- **Encore.** Once more.",
        "| `marathon` | For the keen. | `long=yes`, `players=3` |",
        "| `long` | Play twice. | `no` | `yes` |",
        "| Dog | 4 |",
        "| Sting(points) | Costs {points} to touch. |",
        "| `reward` | What is a card worth? | `1` | `2` |",
    ):
        assert line in lines


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> &amp; <b>",
        "[a](b) ![c](d) <e@f.g>",
        "*a* _b_ `c` ~~d~~ | e",
        "# Title",
        "- item",
        "1. item",
        "> quote",
        "---",
    ],
)
def test_a_rulebooks_text_never_becomes_markup(text):
    rules = f'game "{text}"\n  "{text}"\nplayers 2\nruling r = a or b\n  "{text}"\n'
    markdown = page(dsl.parse(dsl.Source("t.rules", rules)), "t")
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    runs = [[(c.type, c.content) for c in token.children] for token in tokens if token.children]
    assert runs.count([("text", text)]) == 3


def test_a_page_replaces_only_an_earlier_page(tmp_path):
    rules, output = write_rules(tmp_path), tmp_path / "game.md"
    before = rules.read_bytes()
    assert [cardwright("page", rules, "-o", to).status for to in (output, output, rules)] == [
        0,
        0,
        1,
    ]
    assert rules.read_bytes() == before
