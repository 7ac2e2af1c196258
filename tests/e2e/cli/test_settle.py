"""`cardwright settle`, and what the other commands make of a decided ruling."""

import pytest

from interpreter.api.bundled_rulebooks import bundled
from tests.support.commands import cardwright

HEAD = 'game "Été"\nplayers 2\ntrack pot = 0\n\n'
RULING = 'ruling prize = small or large\n  "How much?"\n\n'
PLAY = "play\n  pot = 1 if prize == small otherwise 9\n  p1 wins\n"
SILENT = '\nexample "Silent"\n  run play\n  expect pot == 1\n'
LARGE = '\nexample "Large"\n  with prize = large\n  run play\n  expect pot == 9\n'
EITHER = '\nexample "Either"\n  run play\n  expect pot > 0\n'
RULES = HEAD + RULING + PLAY + SILENT + LARGE + EITHER
SETTLED = (
    HEAD + "play\n  pot = 9\n  p1 wins\n" + LARGE.replace("  with prize = large\n", "") + EITHER
)


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.rules").write_text(RULES, encoding="utf-8")
    return tmp_path / "game.rules"


def edit(game, old, new):
    game.write_text(game.read_text("utf-8").replace(old, new), encoding="utf-8")


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_the_file_is_rewritten_as_it_was_saved_and_the_old_one_kept(game, encoding, end):
    game.write_bytes(before := RULES.replace("\n", end).encode(encoding))
    ran = cardwright("settle", game, "prize=large")
    assert ran.status == 0 and "\n  Silent\n" in ran.out
    assert game.read_bytes() == SETTLED.replace("\n", end).encode(encoding)
    assert game.with_name("game.rules.bak").read_bytes() == before


def test_a_dry_run_shows_the_change_and_writes_nothing(game):
    result = cardwright("settle", game, "--defaults", "--dry-run", "--json").json
    assert (result["settled"], result["examples_removed"]) == ({"prize": "small"}, ["Large"])
    assert "\n+  pot = 1\n" in result["diff"] and not result["written"]
    assert list(game.parent.iterdir()) == [game] and game.read_text("utf-8") == RULES


def test_keeping_gives_the_old_answer_to_the_examples_that_assumed_it(game):
    assert cardwright("settle", game, "prize=large", "--keep").status == 0
    wanted = RULES.replace("small or large", "large or small, decided")
    assert game.read_text("utf-8") == wanted.replace(
        '"Silent"\n', '"Silent"\n  with prize = small\n'
    )
    assert cardwright("rulings", game, "--json").json == {"rulings": []}
    for settings in ([], ["--players", "2"]):
        page = cardwright("page", game, *settings)
        assert page.status == 0 and "How much?" not in page.out
    assert cardwright("settle", game, "--defaults").status == 0
    assert game.read_text("utf-8") == SETTLED


def test_an_example_that_already_failed_is_not_removed(game):
    edit(game, "pot > 0", "pot > 99")
    assert cardwright("settle", game, "prize=large").status == 0
    assert "pot > 99" in game.read_text("utf-8")


@pytest.mark.parametrize("answers", ["large", "large or small"])
def test_an_example_of_the_old_default_does_not_fail_once_the_ruling_is_decided(game, answers):
    edit(game, "small or large", f"{answers}, decided")
    ran = cardwright("test", game)
    assert ran.status == 0 and "pass with prize = small:\n  line 12: Silent\n" in ran.out


def test_a_fault_in_the_rule_of_a_confirmed_default_still_fails(game):
    edit(game, "small or large", "small, decided")
    edit(game, "pot = 1 if prize == small otherwise 9", "pot = 0 if prize == small otherwise 9")
    assert cardwright("test", game, "--json").json["failed"] == 2


@pytest.mark.parametrize("answers", ["small", "small or large"])
def test_such_a_fault_is_not_excused_by_an_example_that_states_the_default(game, answers):
    stated = EITHER.replace('"Either"\n', '"Stated"\n  with prize = small\n')
    rules = HEAD + RULING + PLAY + LARGE + stated + EITHER.replace("> 0", "< 10")
    game.write_text(rules.replace("pot = 1 if", "pot = 11 if"), encoding="utf-8")
    edit(game, "small or large", f"{answers}, decided")
    ran = cardwright("test", game)
    assert ran.status == 1 and "would pass with prize = large" in ran.out


def test_an_example_fails_with_a_hint_if_the_answers_only_changed_places(game):
    edit(game, "small or large", "large or small")
    ran = cardwright("test", game)
    assert ran.status == 1 and "would pass with prize = small" in ran.out


def test_a_bundled_rulebook_is_settled_in_a_copy_that_is_never_overwritten(game):
    original = bundled()["lighthouse"].read_bytes()
    assert cardwright("settle", "lighthouse", "--defaults").status == 0
    assert cardwright("rulings", "lighthouse.rules", "--json").json == {"rulings": []}
    again = cardwright("settle", "lighthouse", "--defaults")
    assert again.status == 1 and "write lighthouse.rules" in again.err
    assert bundled()["lighthouse"].read_bytes() == original


@pytest.mark.parametrize(
    "line", ["", "prize", "prize=huge", "price=large", "prize=small prize=large"]
)
def test_wrong_usage_changes_nothing(game, line):
    assert cardwright("settle", game, *line.split()).status == 2
    assert game.read_text("utf-8") == RULES


def test_a_rulebook_with_an_error_is_not_settled(game):
    edit(game, "p1 wins", "shuffle pot")
    ran = cardwright("settle", game, "--defaults")
    assert ran.status == 1 and "shuffle pot" in ran.err and not list(game.parent.glob("*.bak"))
