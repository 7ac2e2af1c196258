"""Each kind of game that `new` starts from is short, sound and playable."""

from pathlib import Path

import pytest

import dsl
from dsl.languages import speaking
from interpreter import Rulebook
from interpreter.api.new_rulebook import starter_text
from interpreter.catalogue.commands import KIND_NAMES
from interpreter.engine.backends import Backend
from interpreter.lab.examples.verdicts import run_examples
from interpreter.lab.matches import Match
from interpreter.lab.series import Series
from tests.support.commands import cardwright


@pytest.mark.parametrize("kind", KIND_NAMES)
@pytest.mark.parametrize(("language", "opening"), [("en", "# A small"), ("fr", "# Un petit")])
def test_a_starter_has_no_fault_and_its_games_end(kind, language, opening):
    with speaking(language):
        source = dsl.Source("my-game.rules", starter_text(Path("my-game.rules"), kind))
    assert source.text.startswith(opening)
    rulebook = Rulebook(source)
    assert rulebook.outline.title == "My game"
    assert dsl.check(rulebook.document) == []
    assert dsl.format_text(source) == source.typed
    assert source.text.count("\n") < 120
    results = run_examples(rulebook)
    assert results
    assert [each.name for each in results if not each.passed] == []
    for players in {rulebook.outline.least_players, rulebook.outline.most_players}:
        match = Match(rulebook, rulebook.outline.settle(players), (), 2_000, Backend.PYTHON)
        assert min(Series(match, 1).play(range(10)).verdicts) >= 0


def test_the_command_writes_the_kind_that_is_asked_for(tmp_path):
    assert cardwright("new", tmp_path / "a", "--kind", "duel").status == 0
    assert (tmp_path / "a.rules").read_text("utf-8") == starter_text(Path("a.rules"), "duel")
    for flags in (["--kind", "dual"], ["--kind", "duel", "--from", "hearts"]):
        assert cardwright("new", tmp_path / "b", *flags).status == 2
    assert not (tmp_path / "b.rules").exists()
