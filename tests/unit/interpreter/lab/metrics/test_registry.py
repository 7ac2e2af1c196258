"""A metric that is declared once shows in `simulate`, `diff`, `sweep` and `tune`."""

from unittest.mock import patch

import pytest

from dsl import Source
from interpreter import Rulebook
from interpreter.lab.diff import Comparison
from interpreter.lab.metrics.registry import METRIC_KINDS, MetricKind
from interpreter.lab.playtest import playtest
from interpreter.lab.sweep.experiment import Experiment
from interpreter.lab.sweep.running import sweep
from interpreter.lab.tuning.aims import read_aims
from interpreter.lab.tuning.running import tune

HANDICAP = """
game "Handicap"
players 2
option start = 3 from 1 to 6
each player
  track points = 0
play
  p1.points = start
  p2.points = 1
scoring
  "Points": me.points
"""


@pytest.fixture(autouse=True)
def new_metrics():
    with patch.dict(METRIC_KINDS):
        MetricKind(
            "margin",
            lambda: "Margin",
            of_games=lambda g: [abs(a - b) for a, b in zip(*g.scores, strict=True)],
        )
        MetricKind(
            "big",
            lambda: "Big score",
            is_rate=True,
            of_seat=lambda g, seat: [n > 2 for n in g.scores[seat]],
        )
        yield


def rulebook():
    return Rulebook(Source("handicap.rules", HANDICAP))


def test_simulate_lists_it_with_the_measures():
    rules = rulebook()
    measures = playtest(
        rules, rules.outline.settle(), ["random"], 20, skill_games=0
    ).headline.measures
    assert [(each.name, each.seat, each.is_rate, each.figure.value) for each in measures] == [
        ("Margin", None, False, 2),
        ("Big score", 0, True, 1),
        ("Big score", 1, True, 0),
    ]


def test_diff_gives_its_shift():
    new = Source("new.rules", HANDICAP.replace("start = 3", "start = 2"))
    report = Comparison(Source("old.rules", HANDICAP), new).play(20, games=20, seed=1)
    shifts = {each.name: (each.old, each.new) for each in report.metrics}
    assert (shifts["margin"], shifts["big.p1"], shifts["big.p2"]) == ((2, 1), (1, 0), (0, 0))


def test_sweep_measures_it_at_each_point():
    swept = sweep(Experiment(rulebook(), ["start=2,4,6"], 10), games=20)
    assert [point.measurements["margin"].figure.value for point in swept.points] == [1, 3, 5]
    assert swept.moved == ("margin", "big, Player 1")


@pytest.mark.parametrize(("aim", "start"), [("margin=4", 5), ("big, Player 1<50%", 2)])
def test_tune_takes_it_as_an_aim(aim, start):
    experiment = Experiment(rulebook(), ["start"], 10)
    assert tune(experiment, read_aims([aim], experiment), games=20).best.point.values == (start,)
