"""The examples of the source rulebooks reach every rule, and each fails without one of them.

Substances is tested always, and all four with CARDWRIGHT_LONG=1.
"""

import os
from collections import Counter

import pytest
from attrs import evolve

from dsl import syntax
from interpreter import load
from interpreter.lab.examples.coverage import measure_coverage, survey_examples
from interpreter.lab.examples.coverage.survey import Places
from interpreter.lab.examples.mutation import Trials, Verdict, mutants_of

LONG = ["athanor", "chroniques", "maudit-halloween"] if os.environ.get("CARDWRIGHT_LONG") else []


@pytest.fixture(scope="module", params=["substances", *LONG])
def surveyed(request):
    book = load(request.param)
    return book, survey_examples(book)


def test_every_rule_is_covered(surveyed):
    book, survey = surveyed
    assert [rule.span.line for rule in measure_coverage(book.document, survey).missed] == []


def test_an_example_that_plays_fails_when_a_rule_that_it_runs_is_removed(surveyed):
    """Its rule is looked for among the lines that the fewest other examples run.

    A rule that is only part of a line cannot be dropped alone, so other changes are tried last.
    """
    book, survey = surveyed
    visits = [(sitting, visit) for sitting in survey.sittings for visit in sitting.visits]
    runs = Counter(span for _, visit in visits for span in visit.reached.ran | visit.reached.read)
    mutants = mutants_of(book.document.tree)
    examples = {example.line: example for example in book.outline.examples}

    def shows_a_rule(sitting, visit):
        reached = Places(visit.reached.ran | visit.reached.read)
        rarity = {m: min(map(runs.get, at)) for m in mutants if (at := reached.within(m.span))}
        alone = Trials(book.document, evolve(survey, sittings=(evolve(sitting, visits=(visit,)),)))
        return any(
            alone.verdict(mutant) is Verdict.KILLED
            for mutant in sorted(rarity, key=lambda m: (m.replacement is not None, rarity[m]))
        )

    idle = [
        examples[visit.line].name
        for sitting, visit in visits
        if any(isinstance(step, syntax.Run) for step in examples[visit.line].node.steps)
        and not shows_a_rule(sitting, visit)
    ]
    assert idle == []
