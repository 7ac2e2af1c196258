"""The examples of a source game reach every rule, and notice 95% of the mutants.

CARDWRIGHT_LONG=1 tries all four games, and all the mutants. A sample is allowed a margin for luck.
"""

import random
from collections import Counter

import pytest

from interpreter import load
from interpreter.lab.examples.coverage.collection import collect_coverage
from interpreter.lab.examples.mutation.operators import mutants_of
from interpreter.lab.examples.mutation.testing import MutantStatus, MutantTester
from interpreter.lab.examples.report import measure_coverage
from tests.support.long_run import IS_LONG

GAMES = ["substances", "athanor", "chroniques", "maudit-halloween"]


@pytest.mark.parametrize("name", GAMES if IS_LONG else GAMES[:1])
def test_the_examples_reach_every_rule_and_notice_nearly_every_mutant(name):
    rulebook = load(name)
    data = collect_coverage(rulebook)
    assert [rule.span.line for rule in measure_coverage(rulebook.document, data).missed] == []

    mutants, least = mutants_of(rulebook.document.tree), 0.95
    if not IS_LONG:
        mutants, least = random.Random(1).sample(mutants, 8), 0.75
    statuses = Counter(map(MutantTester(rulebook.document, data).status, mutants))
    killed, survived = statuses[MutantStatus.KILLED], statuses[MutantStatus.SURVIVED]
    assert killed / (killed + survived) >= least
