"""Settles each ruling of the bundled rulebooks to each answer, and compares its games with `--set`.

  python -m tests.conformance.every_answer [--games 3] [--examples] [RULEBOOK ...]

It prints a line for each answer, and fails if a game differs or a new warning appears.
tests/conformance/test_settling.py tries a few of the same answers.
"""

import argparse
import sys
from contextlib import suppress
from functools import cache

import dsl
from dsl.settings.values import written
from dsl.settling import SettleError, settle
from interpreter import bundled, load
from interpreter.lab.settings_search import RulingSearch, other_answers
from interpreter.lab.settling import settle_rulings
from tests.support.settling import assert_same_games

MAX_DECISIONS = 150


@cache
def prepared(name):
    rulebook = load(name)
    return rulebook, dsl.check(rulebook.document), RulingSearch(rulebook.document)


def every_answer(name):
    rulings = load(name).outline.rulings
    return [(x.name, answer) for x in rulings for answer in (x.default, *other_answers(x))]


def settings_that_read(name, ruling, answer):
    """Settings with that answer, under which the ruling changes the rules if it ever does."""
    rulebook, _, search = prepared(name)
    question = rulebook.outline.question(ruling)
    for other in other_answers(question) if answer == question.default else [answer]:
        for _, found in search.where_read(question, other):
            with suppress(dsl.SettingsError):
                return rulebook.outline.settle(
                    found.players, None, found.options | {ruling: answer}
                )
    return rulebook.outline.settle(None, None, {ruling: answer})


def try_answer(name, ruling, answer, games, with_examples=False):
    rulebook, faults, _ = prepared(name)
    if with_examples:
        result = settle_rulings(rulebook.source, {ruling: answer})
        source, warnings = dsl.Source(name, result.text), result.warnings
    else:
        result = settle(rulebook.document, {ruling: answer}, faults=faults)
        source, warnings = result.document.source, result.warnings
    # An event that no longer happens stays, with its warning, while a `did` names it.
    assert all(each.code == "unused" and "event" in each.message for each in warnings), warnings
    assert ruling not in [each.name for each in dsl.parse(source).outline.questions]
    assert dsl.format_text(source) == source.text
    settings = settings_that_read(name, ruling, answer)
    assert_same_games(rulebook, source, settings, range(games), MAX_DECISIONS)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("rulebooks", nargs="*", default=list(bundled()))
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument(
        "--examples", action="store_true", help="run the examples too, as settle does"
    )
    given, failed = parser.parse_args(), 0
    for name in given.rulebooks:
        for ruling, answer in every_answer(name):
            verdict = "same"
            try:
                try_answer(name, ruling, answer, given.games, given.examples)
            except (AssertionError, SettleError) as error:
                verdict, failed = f"FAILED: {error!r}", failed + 1
            print(f"{name} {ruling}={written(answer)}: {verdict}", flush=True)
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
