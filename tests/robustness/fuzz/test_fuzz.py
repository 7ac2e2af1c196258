"""The quick, seeded run of every target, and that the long run notices each sort of fault."""

import os
import time
from collections import Counter

import pytest
from hypothesis import strategies

from tests.robustness.fuzz.running import FAULT, run
from tests.robustness.fuzz.target import Target, feed, targets

INPUTS_A_SHARE = 15


@pytest.mark.parametrize("kind", targets())
def test_no_input_meets_a_fault_and_some_go_all_the_way(kind, tmp_path):
    target, stages = targets()[kind], Counter()
    count = max(8, round(target.share * INPUTS_A_SHARE))
    feed(target, count, 1, lambda given: stages.update([target.attempt(given, tmp_path)]))
    assert stages[target.stages[-1]] and set(stages) <= set(target.stages), stages


def _misbehave(_given, folder):
    """In a new way at each of its first three calls."""
    calls = len(os.listdir(folder))
    (folder / str(calls)).touch()
    (lambda: 1 / 0, lambda: os._exit(1), lambda: time.sleep(600), str)[min(calls, 3)]()
    return "fine"


def misbehaving():
    return {"bad": Target("bad", strategies.integers(), _misbehave, ("fine",), 1)}


def test_the_long_run_goes_on_after_an_error_a_crash_and_a_hang(tmp_path):
    tally = run(misbehaving()["bad"], 5, 0, tmp_path, patience=3, find=misbehaving)
    assert tally.stages == {FAULT: 3, "fine": 2}
    assert [place.split()[0] for place in tally.faults] == ["ZeroDivisionError", "crash", "hang"]
