"""Each planted fault is found at its line, in a short game that its save and example show."""

import pytest

import dsl
from interpreter import Rulebook
from interpreter.lab import matches
from interpreter.lab.examples import runner
from interpreter.lab.examples.verdicts import run_examples
from interpreter.lab.explore import ExplorationBudget, explore, replay_finding
from interpreter.lab.explore.search import settings_to_explore
from tests.support.small_rulebooks import line_of, rulebook

RACE = """
play
  turns from p1 until me.points >= 12
    take walk or jump
action walk: me.points += 1
action jump
  me.points += 2
"""

# By name: the rules, the code, words on the line at fault, and the fewest decisions that reach it.
PLANTED = {
    "no move": (RACE + "  if me.points == 4: choose card from me.hand\n", "no-move", "choose", 3),
    "empty pile": (
        RACE + "  if me.points == 6: me.points += top(stock).power\n",
        "empty",
        "top(stock)",
        5,
    ),
    "endless loop": (
        RACE + "  repeat while me.points == 3: nothing\n",
        "endless",
        "repeat while",
        3,
    ),
    "broken always": (
        RACE + 'always p1.points - p2.points < 4 "Nobody runs away."\n',
        "broken-always",
        "always",
        5,
    ),
    "always broken by the set-up": (
        RACE + "setup: p1.points = -1\nalways p1.points >= 0\n",
        "broken-always",
        "always",
        0,
    ),
    "text": (RACE + '  if me.points == 3: say "{top(stock)}"\n', "empty", "say", 3),
    "prompt": (
        RACE.replace("jump\n", 'jump "{10 / (3 - me.points)} to go"\n', 1),
        "division",
        "to go",
        4,
    ),
    "display": (
        RACE + 'each player\n  display "Pace": 10 / (3 - me.points)\n',
        "division",
        "Pace",
        3,
    ),
    "three players": (
        RACE + "  if players == 3: me.points += top(stock).power\n",
        "empty",
        "top(stock)",
        1,
    ),
    "a ruling": (
        RACE + '  me.points += 1 / toll\nruling toll = 1 or 0\n  "How much?"\n',
        "division",
        "1 / toll",
        1,
    ),
    "a preset": (
        RACE + "  me.points += 1 / toll\noption toll = 1 from 0 to 5\npreset free: toll = 0\n",
        "division",
        "1 / toll",
        1,
    ),
    "a simultaneous choice": (
        "play\n  together for each player\n    choose bid from 1 to 3\n    me.points += bid\n"
        "  p1.points += 1 / (p2.points - 3)\n",
        "division",
        "1 / (",
        2,
    ),
}


def with_example(loaded, example):
    return Rulebook(dsl.Source("test.rules", f"{loaded.source.text}\n{example}"))


@pytest.mark.parametrize("name", PLANTED)
def test_a_fault_is_found_shrunk_saved_and_written_as_an_example_that_fails(name):
    rules, code, words, fewest = PLANTED[name]
    loaded = rulebook(rules)
    [finding] = explore(loaded, ExplorationBudget(games=60)).findings
    line = line_of(loaded, words)
    assert (finding.diagnostic.code, finding.diagnostic.span.line) == (code, line)
    assert len(finding.saved.moves) == fewest

    assert f":{line}:" in replay_finding(finding.saved)[2]
    pasted = with_example(loaded, finding.example)
    assert not [each for each in dsl.check(pasted.document) if each.severity == "error"]
    [result] = run_examples(pasted)
    if code == "broken-always":
        assert f"line {line}" in result.failure.happened or "p1.points" in result.failure.expected
    else:
        assert f"line {line}" in result.failure.happened or result.failure.fault.lines[0] == line


def test_a_broken_always_gives_its_own_reason():
    [finding] = explore(rulebook(PLANTED["broken always"][0]), ExplorationBudget(games=60)).findings
    assert "Nobody runs away." in finding.diagnostic.message


def test_a_fault_in_the_opening_needs_no_decision():
    loaded = rulebook(RACE + "setup: deal 1 from stock to players.hand\n")
    [finding] = explore(loaded, ExplorationBudget(games=3)).findings
    [result] = run_examples(with_example(loaded, finding.example))
    assert (finding.saved.moves, result.failure.fault.code) == ((), "too-few-cards")


def test_an_endless_game_is_cut_back_to_the_move_that_trapped_it(monkeypatch):
    monkeypatch.setattr(matches, "MAX_DECISIONS", 3000)
    monkeypatch.setattr(runner, "MAX_ANSWERS", 300)
    loaded = rulebook("""
        track stuck = no
        play
          as p1
            choose door from 1 to 8
            stuck = door == 8
            repeat while stuck: choose step from 1 to 2
        """)
    [finding] = explore(loaded, ExplorationBudget(games=60)).findings
    assert finding.diagnostic.code == "endless-game"
    assert [move.label for move in finding.saved.moves] == ["8"]
    [result] = run_examples(with_example(loaded, finding.example))
    assert result.failure.expected == "play on"


def test_a_long_game_is_not_endless():
    found = explore(rulebook(RACE.replace(">= 12", ">= 20000")), ExplorationBudget(games=2))
    assert (found.findings, found.unfired) == ((), ())


NEVER = RACE + "after jump if me.points > 99: me.points = 0\n"


def test_a_rule_that_cannot_fire_is_a_warning():
    loaded = rulebook(NEVER)
    [warning] = explore(loaded, ExplorationBudget(games=220)).unfired
    assert (warning.severity, warning.span.line) == ("warning", line_of(loaded, "after jump"))


def test_a_small_budget_accuses_no_rule():
    found = explore(rulebook(NEVER), ExplorationBudget(games=20))
    assert (found.unfired, found.in_doubt) == ((), 1)


def test_a_rule_that_an_example_fires_is_only_rare():
    example = 'example "Far"\n  given p1.points = 99\n  run take jump as p1\n  p1 chooses jump\n'
    found = explore(rulebook(NEVER + example), ExplorationBudget(games=220))
    assert (found.unfired, found.rules_fired) == ((), found.rules)


def test_steering_opens_a_lock_that_random_play_would_not():
    """Six right answers of five each: 1 in 15,625 at random, so 2.5% in this many games."""
    tumblers = "".join(
        f"    choose pin{n} from 1 to 5\n    if pin{n} != {n % 5 + 1}: return\n    me.points += 1\n"
        for n in range(6)
    )
    loaded = rulebook(f"play\n  as p1\n{tumblers}    me.points += top(stock).power\n")
    [finding] = explore(loaded, ExplorationBudget(games=400)).findings
    assert [move.label for move in finding.saved.moves] == ["1", "2", "3", "4", "5", "1"]


def test_the_same_seed_explores_alike():
    loaded = rulebook(PLANTED["empty pile"][0])
    assert explore(loaded, ExplorationBudget(games=20), seed=4) == explore(
        loaded, ExplorationBudget(games=20), seed=4
    )


def test_every_count_preset_and_answer_is_explored_unless_it_is_refused():
    loaded = rulebook(
        RACE + 'ruling toll = 1 or 2 or 3\n  "How much?"\nrequire toll < 3 "Too dear."\n'
        "option lap = 1 from 1 to 9\npreset long: lap = 9\n"
    )
    mixes = [
        (each.players, each["toll"], each["lap"]) for each in settings_to_explore(loaded.document)
    ]
    assert mixes[0] == (2, 1, 1)
    assert sorted(mixes) == [(2, 1, 1), (2, 1, 9), (2, 2, 1), (3, 1, 1), (3, 1, 9)]
