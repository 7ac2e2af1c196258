"""`test --coverage` and `test --mutate`, as a designer types them."""

import pytest

from tests.support.commands import cardwright, line_in, write_rules

RULES = """
play
  for each player
    turn
  end
phase turn
  me.points += 2
  if me.points > 5
    me wins
example "A turn scores 2"
  run play
  expect p1.points == 2
"""


def test_coverage_names_the_missed_line(tmp_path):
    path = write_rules(tmp_path, RULES)
    line = line_in(path, "me wins")
    missed = [{"file": str(path), "line": line, "column": 5, "kind": "statement"}]
    found = cardwright("test", path, "--coverage", "--json").json
    assert found["coverage"] == {"rules": 6, "covered": 5, "missed": missed}
    ran = cardwright("test", path, "--coverage")
    assert ran.status == 0
    assert f"{path}:{line}:5: no example runs this line" in ran.out
    assert "reach 5 of 6 rules" in ran.out


def test_mutate_lists_the_survivors_of_the_chosen_lines(tmp_path):
    path = write_rules(tmp_path, RULES)
    first, second = line_in(path, "+= 2"), line_in(path, "> 5")
    flags = "--mutate", "--lines", f"{first}-{second}"
    found = cardwright("test", path, *flags, "--json").json["mutation"]
    assert (found["mutants"], found["killed"]) == (6, 3)
    survivors = [(each["line"], each["old"], each["new"]) for each in found["survivors"]]
    assert survivors == [(second, "", ""), (second, ">", ">="), (second, "5", "6")]
    out = cardwright("test", path, *flags).out
    assert 'no example notices if ">" becomes ">="' in out
    assert "3 of 6 changes (50.0%)" in out
    assert out.endswith(f"--lines {second}\n")


def test_nothing_is_mutated_while_an_example_fails(tmp_path):
    ran = cardwright("test", write_rules(tmp_path, RULES.replace("== 2", "== 3")), "--mutate")
    assert ran.status == 1
    assert "must pass first" in ran.out


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--lines", "3"], "needs --mutate"),
        (["--mutate", "--lines", "9-3"], '"9-3" is not a line'),
        (["--mutate", "--lines", "1,,x"], "is not a line"),
        (["--mutate", "--jobs", "0"], "--jobs"),
    ],
)
def test_a_wrong_flag_is_wrong_usage(tmp_path, flags, words):
    ran = cardwright("test", write_rules(tmp_path, RULES), *flags)
    assert ran.status == 2
    assert words in ran.err
