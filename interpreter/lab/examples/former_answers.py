"""Guesses the answers for which a failing example was written, before a ruling was decided.

An example of a ruling's default seldom says so in a `with` line. When the author picks another
answer, it fails, though neither it nor the rules are wrong.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice

import dsl
from dsl import Outline, Question
from dsl.settings.outline import ExampleOutline
from dsl.settings.values import Answer
from dsl.settings.variants import is_on

Answers = Mapping[str, Answer]

MAX_SINGLE_TRIALS = 8
"""Each trial may cost a compilation, while the author waits for the report of a failure."""


def former_answers(outline: Outline) -> Iterator[Answers]:
    """Other answers to try, the likeliest first: one ruling at a time, then all that changed."""
    changed = [each for each in outline.decided if _has_changed(outline, each)]
    others = [each for each in outline.decided if each not in changed]
    reordered = [each for each in outline.rulings if _has_changed(outline, each)]
    singles = (
        {ruling.name: answer}
        for ruling in (*changed, *others, *reordered)
        for answer in _likeliest_first(outline, ruling)
    )
    yield from islice(singles, MAX_SINGLE_TRIALS)
    if len(changed) > 1:
        yield {x.name: answer for x in changed for answer in _likeliest_first(outline, x)[:1]}


def were_given_up(outline: Outline, answers: Answers) -> bool:
    """Whether these are answers that the author has plainly decided against.

    Otherwise an example that passes only with them may well show a fault in the rules.
    """
    rulings = map(outline.question, answers)
    return all(ruling.is_decided and _has_changed(outline, ruling) for ruling in rulings)


def _has_changed(outline: Outline, ruling: Question) -> bool:
    """Whether an example asks for what is now the default, which it then was not."""
    return ruling.default in _asked_for(outline, ruling)


def _asked_for(outline: Outline, ruling: Question) -> list[object]:
    return [each.options[ruling.name] for each in outline.examples if ruling.name in each.options]


def _likeliest_first(outline: Outline, ruling: Question) -> list[Answer]:
    return sorted(ruling.alternatives, key=_asked_for(outline, ruling).__contains__)


def unstated(outline: Outline, example: ExampleOutline, answers: Answers) -> Answers:
    """Those of `answers` on which the example and its preset are silent."""
    preset = outline.preset(example.preset).options if example.preset else {}
    return {x: answer for x, answer in answers.items() if x not in {*example.options, *preset}}


def is_runnable(document: dsl.Document, example: ExampleOutline) -> bool:
    """Whether its lines can be read, and its settings switch on the variants around it."""
    codes = {each.code for each in document.diagnostics if example.line in each.examples}
    if not codes <= {"refused-settings", "variant-off"}:
        return False
    with suppress(dsl.SettingsError):
        settings = document.outline.settle_example(example)
        return all(is_on(variant, settings) for variant in example.variants)
    return example.refused_because is not None
