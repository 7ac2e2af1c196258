"""Chooses the combinations of settings to explore."""

from collections.abc import Iterator, Mapping
from itertools import chain, zip_longest

from dsl import Document, Outline, Settings
from dsl.checker.variant_combinations import settings_to_check
from dsl.settings.values import Answer
from interpreter.lab.settings_search import other_answers, player_counts, preset_settings, started

_Combination = tuple[int | None, str | None, Mapping[str, Answer]]
"""Players, preset and options."""


def settings_to_explore(document: Document) -> list[Settings]:
    """The defaults; each variant, preset, number of players and answer; each preset at each number.

    The kinds take turns, so that a small budget gets some of each.
    """
    outline = document.outline
    presets = [each.name for each in outline.presets]
    variants = settings_to_check(document)
    kinds: list[list[_Combination]] = [
        [(None, None, {}), *((None, preset, {}) for preset in presets)],
        [(players, None, {}) for players in reversed(player_counts(outline))],
        [(each.players, each.preset, each.options) for each in variants],
    ]
    in_turn = (
        combination for row in zip_longest(*kinds) for combination in row if combination is not None
    )
    found = chain(
        (settings for combination in in_turn for settings in started(outline, *combination)),
        _each_answer(outline, variants),
        preset_settings(outline, {}),
    )
    distinct: dict[object, Settings] = {}
    for settings in found:
        distinct.setdefault((settings.players, settings.values), settings)
    return list(distinct.values())


def _each_answer(outline: Outline, variants: list[Settings]) -> Iterator[Settings]:
    """Settings for each answer to each question, based on an example that sets it, if any."""
    for question in (*outline.rulings, *outline.options):
        examples = [each for each in outline.examples if question.name in each.options]
        shown = [s for e in examples for s in started(outline, e.players, e.preset, e.options)]
        for answer in other_answers(question) if question.is_ruling else question.alternatives:
            changed = (
                started(outline, base.players, base.preset, base.options | {question.name: answer})
                for base in (*shown, *variants)
            )
            yield from next(filter(None, changed), [])
