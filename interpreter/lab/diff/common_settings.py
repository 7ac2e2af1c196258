"""Chooses the settings under which two versions of a rulebook are compared."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import evolve, field, frozen

import dsl
from dsl import Outline, Settings, syntax
from dsl.checker import build
from dsl.checker.variant_combinations import settings_to_check
from dsl.settings.questions import as_name
from interpreter.api.rulebook import Rulebook
from interpreter.compiler.passes.folding import fold
from interpreter.lab.budget import WorkBudget
from interpreter.lab.diff.changes import Change
from interpreter.lab.diff.equivalence import canonical_form
from interpreter.lab.diff.matching import Matching, heading
from interpreter.lab.settings_search import (
    departures,
    other_answers,
    player_counts,
    preset_settings,
)


@frozen
class RequestedSettings:
    """The settings that the user asked for. With none, the first that show a difference are used.

    A single name in `seats` fills every seat.
    """

    players: int | None = None
    preset: str | None = None
    options: Mapping[str, object] = field(factory=dict)
    seats: Sequence[str] = ()
    decks: Sequence[dsl.Deck | None] = ()


class CommonSettings:
    """Applies the same request to both versions, allowing for renamed settings."""

    def __init__(self, old: Rulebook, new: Rulebook, matching: Matching) -> None:
        self._old, self._new = old, new
        self._matching, self._renames = matching, matching.renames

    def settle(self, requested: RequestedSettings, outline: Outline) -> Settings:
        """One version's settings. A setting may go by either name, and need exist in only one."""
        other_name = {**self._renames, **{now: was for was, now in self._renames.items()}}

        def known(name: object, names: Sequence[object]) -> Any:
            spelt = as_name(name) if isinstance(name, str) else name
            return spelt if spelt in names else other_name.get(str(spelt), spelt)

        own = {question.name: question for question in outline.questions}
        anywhere = {each.name for side in (self._old, self._new) for each in side.outline.questions}
        options = {}
        for typed_name, answer in requested.options.items():
            if (name := known(typed_name, list(own))) in own:
                options[name] = known(answer, own[name].answers)
            elif name not in anywhere:
                outline.question(name)  # It raises, with the names that there are.
        presets = [each.name for each in outline.presets]
        preset = requested.preset and known(requested.preset, presets)
        return outline.settle(requested.players, preset, options, requested.decks)

    def choose(
        self, requested: RequestedSettings, changes: Sequence[Change], budget: WorkBudget
    ) -> RequestedSettings | None:
        """Settings under which both versions start and, if none were asked for, differ."""
        is_free = not (requested.preset or requested.options or requested.decks)
        first = None
        for each in self._candidates(requested, changes, is_free):
            try:
                settings = [self.settle(each, side.outline) for side in (self._old, self._new)]
            except dsl.SettingsError:
                continue
            first = first or each
            if not (is_free and budget.spend()):
                break
            old, new = (
                canonical_form(fold(build(side.document, own), optimise=False))
                for side, own in zip((self._old, self._new), settings, strict=True)
            )
            if old != new:
                return each
        return first

    def _candidates(
        self, requested: RequestedSettings, changes: Sequence[Change], is_free: bool
    ) -> Iterator[RequestedSettings]:
        outline = self._new.outline
        yield evolve(requested, players=self.settle(requested, outline).players)
        for settings in self._likely_settings(changes) if is_free else ():
            if requested.players in (None, settings.players):
                options = departures(outline, settings)
                yield RequestedSettings(settings.players, settings.preset, options, requested.seats)
        if requested.players is None:
            yield from (evolve(requested, players=players) for players in player_counts(outline))

    def _likely_settings(self, changes: Sequence[Change]) -> Iterator[Settings]:
        """Each combination of variants, each answer that a changed rule reads, and each preset.

        Any other answer comes last: a rule may read a changed number under that answer alone.
        """
        outline, combinations = self._new.outline, settings_to_check(self._new.document)
        yield from combinations[1:]
        changed = {change.name for change in changes if change.edits}
        rules = [heading(n.node) for _, n in self._matching.pairs if n and n.name in changed]
        read = {node.text for node in syntax.walk(*rules) if isinstance(node, syntax.Name)}
        for combination in combinations:
            for question in (each for each in outline.questions if each.name in read):
                for answer in other_answers(question):
                    options = combination.options | {question.name: answer}
                    yield outline.assume(combination.players, options)
        yield from preset_settings(outline, {})
        for question in (each for each in outline.questions if each.name not in read | changed):
            for answer in other_answers(question):
                yield outline.assume(combinations[0].players, {question.name: answer})
