"""Guesses the answers for which a failing example was written, before a ruling was decided.

An example of a ruling's default seldom says so in a `with` line. When the author picks another
answer, it fails, though neither it nor the rules are wrong.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice

import dsl
from dsl import Outline, Question
from dsl.settings.decided import UNNAMED
from dsl.settings.outline import ExampleOutline
from dsl.settings.values import Answer
from dsl.settings.variants import is_on

Answers = Mapping[str, Answer]

MAX_SINGLE_TRIALS = 8
"""Each trial may cost a compilation, while the author waits for the report of a failure."""


def former_answers(outline: Outline) -> Iterator[Answers]:
    """Other answers to try, the likeliest first: one ruling at a time, then all that changed."""
    rulings = (*outline.decided, *outline.rulings)
    former = {each.name: _former_defaults(outline, each) for each in rulings}
    likely = [(name, x) for name, answers in former.items() for x in answers if x != UNNAMED]
    # The unnamed answer comes last, since it may just play as one that has a name.
    decided = sorted(outline.decided, key=lambda each: not former[each.name])
    others = [(each.name, answer) for each in decided for answer in each.alternatives]
    singles = islice(dict.fromkeys([*likely, *others]), MAX_SINGLE_TRIALS)
    yield from ({name: answer} for name, answer in singles)
    named = {name: answer for name, answer in reversed(likely) if outline.question(name).is_decided}
    if len(named) > 1:
        yield dict(reversed(named.items()))


def were_given_up(outline: Outline, answers: Answers) -> bool:
    """Whether these are former defaults, which the author has decided against.

    Otherwise an example that passes only with them may well show a fault in the rules.
    """
    pairs = ((outline.question(name), answer) for name, answer in answers.items())
    return all(x.is_decided and answer in _former_defaults(outline, x) for x, answer in pairs)


def _former_defaults(outline: Outline, ruling: Question) -> list[Answer]:
    """The answers that no example asks for, if one asks for what is now the default."""
    asked = [each.options[ruling.name] for each in outline.examples if ruling.name in each.options]
    return [each for each in ruling.alternatives if ruling.default in asked and each not in asked]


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
