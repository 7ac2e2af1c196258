"""Tries many random rulebooks, and fails if one shows a defect.

python -m tests.properties.random_rulebooks FIRST COUNT    tries the rulebooks of those seeds
python -m tests.properties.random_rulebooks SEED           prints that one, cut down to its defect
"""

import random
import re
import sys
import traceback

from tests.properties.random_rulebooks.comparing_builds import trial
from tests.properties.random_rulebooks.reducing import reduced
from tests.support.random_rulebooks.generator import RulebookGenerator


def attempt(text, seed):
    """The trial and None, or None and what went wrong."""
    try:
        return trial(text, players=2 + seed % 2), None
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        return None, f"{type(error).__name__} at {place.name}: {error}"


def search(first, count):
    trials, defects = [], 0
    for seed in range(first, first + count):
        tried, defect = attempt(RulebookGenerator(random.Random(seed)).rulebook(), seed)
        if defect is None:
            trials.append(tried)
        else:
            defects += 1
            print(f"seed {seed}: {defect[:200]}", flush=True)
    decisions = [number for each in trials for number in each.decisions]
    print(
        f"{count} rulebooks, {sum(bool(each.errors) for each in trials)} refused by check,",
        f"{defects} defects. {len(decisions)} games, {sum(decisions)} decisions,",
        f"{sum(sum(each.faulted) for each in trials)} ended by a fault.",
    )
    return int(defects > 0)


def show(seed):
    def kind_of_defect(text):
        defect = attempt(text, seed)[1]
        return defect and re.sub(r"\d+", "", defect.partition(",")[0])

    text = RulebookGenerator(random.Random(seed)).rulebook()
    if kind := kind_of_defect(text):
        text = reduced(text, lambda shorter: kind_of_defect(shorter) == kind)
    print(text)
    return int(bool(trial(text, players=2 + seed % 2).errors))


if __name__ == "__main__":
    numbers = [int(argument) for argument in sys.argv[1:]]
    sys.exit(show(*numbers) if len(numbers) == 1 else search(*numbers) if numbers else __doc__)
