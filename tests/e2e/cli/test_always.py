"""A playtest tests each `always` at every decision and at the end, as `check --deep` does."""

import shlex

import pytest

from tests.support.commands import cardwright, line_in, write_rules

HEAD = """
game "Purse"
players 2
track pot = 4
always pot == 4 "The pot holds {pot}."
"""
BROKEN = {
    "at the end": "play\n  as p1: choose n from 1 to 2\n  pot = 9\n",
    "at one decision only": "play\n  pot = 9\n  as p1: choose n from 1 to 2\n  pot = 4\n",
    "at a choice in steps": "play\n  pot = 9\n  as p1: choose 2 ns from 1 to 3\n  pot = 4\n",
    "in a together": "play\n  pot = 9\n  together for each player: choose n from 1 to 2\n  pot = 4",
}
KEPT = {
    "between decisions": "play\n  pot = 9\n  pot = 4\n  as p1: choose n from 1 to 2\n",
    "in a branch's own changes": """
play
  together for each player
    pot += 1
    choose n from 1 to pot
    pot -= 1
""",
}


def simulated(folder, rules, seats):
    path = write_rules(folder, rules, HEAD)
    flags = "--games", 6, "--seed", 1, "--jobs", 1, "--skill-games", 0, "--json"
    return path, cardwright("simulate", path, "--seats", seats, *flags)


@pytest.mark.parametrize("seats", ["random", "greedy"])
@pytest.mark.parametrize("when", BROKEN)
def test_a_broken_always_is_the_first_finding_with_a_game_to_replay(tmp_path, when, seats):
    path, ran = simulated(tmp_path, BROKEN[when], seats)
    [fault] = ran.json["faults"]
    assert (ran.status, fault["code"], fault["count"]) == (1, "broken-always", 6)
    assert fault["lines"] == [line_in(path, "always")]
    assert "The pot holds 9." in ran.json["findings"][0]["text"]

    again = cardwright(*shlex.split(fault["command"])[1:])
    assert again.status == 1 and "The pot holds 9." in again.err


@pytest.mark.parametrize("when", KEPT)
def test_an_always_may_lapse_where_nobody_decides(tmp_path, when):
    _, ran = simulated(tmp_path, KEPT[when], "random")
    assert (ran.status, ran.json["faults"]) == (0, [])


def test_a_person_plays_on_past_a_broken_always(tmp_path):
    path = write_rules(tmp_path, BROKEN["at one decision only"], HEAD)
    assert cardwright("play", path, "--seats", "human,random", typed=["1"]).status == 0
