"""The panels of two versions in; the same figures side by side, and which really differ, out.

A figure that `diff` follows game by game keeps the verdict that it has there. An effect is compared
within each part of the games, since a part has the same seeds in both versions. Any other figure is
judged from its two margins, which ignores the shared seeds, and so errs on the side of silence.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from attrs import evolve

from interpreter.lab.metrics.estimates import difference, mean_of
from interpreter.lab.metrics.paired_statistics import Verdict
from interpreter.lab.playtest.report import PlaytestReport, Usage
from interpreter.publish.html.panels import Entry, Panel


class Pair(NamedTuple):
    """A version that lacks the figure has None."""

    label: str
    old: Entry | None
    new: Entry | None

    @property
    def name(self) -> str:
        """Of its card, trait or action, if it has one."""
        return next(each.name for each in (self.new, self.old) if each)

    def direction(self, verdicts: Mapping[str, Verdict], risk: float) -> int:
        """1 if the new is surely higher, -1 if lower, and else 0. `verdicts` are by metric."""
        if self.old is None or self.new is None:
            return 0
        if (verdict := verdicts.get(self.new.metric or "")) is not None:
            return direction_of(verdict)
        return _direction(self.old, self.new, risk)


def direction_of(verdict: Verdict) -> int:
    return {Verdict.HIGHER: 1, Verdict.LOWER: -1}.get(verdict, 0)


def on_one_basis(old: PlaytestReport, new: PlaytestReport) -> tuple[PlaytestReport, PlaytestReport]:
    """Each report shows the trials that best tell its cards apart, and the two may pick different
    ones. Both then take those of the report in which more stands out."""
    standing_out = [sum(card.stands_out for card in each.cards) for each in (old, new)]
    if standing_out[0] > standing_out[1]:
        return old, _following(new, old)
    return _following(old, new), new


def _following(report: PlaytestReport, other: PlaytestReport) -> PlaytestReport:
    def rebased(own: Sequence[Usage], theirs: Sequence[Usage]) -> tuple[Usage, ...]:
        bases = {(each.name, each.group): each.basis for each in theirs}
        return tuple(
            evolve(each, basis=basis, effect=each.effects[basis])
            if (basis := bases.get((each.name, each.group))) and basis in each.effects
            else each
            for each in own
        )

    cards, traits = rebased(report.cards, other.cards), rebased(report.traits, other.traits)
    return evolve(
        report, cards=cards, traits=traits, actions=rebased(report.actions, other.actions)
    )


def paired(old: Sequence[Panel], new: Sequence[Panel]) -> list[tuple[Panel, list[Pair]]]:
    """Each panel, as the new version has it if it does, with the entries of both."""
    sides = [{panel.caption: panel for panel in side} for side in (old, new)]
    found = []
    for caption in sides[1] | sides[0]:
        before, after = (
            {each.label: each for each in side[caption].entries} if caption in side else {}
            for side in sides
        )
        pairs = [Pair(label, before.get(label), after.get(label)) for label in after | before]
        found.append((sides[caption in sides[1]][caption], pairs))
    return found


def _direction(old: Entry, new: Entry, risk: float) -> int:
    shift = difference(new.figure, old.figure, risk)
    if shift.low is not None and old.parts and new.parts:
        shift = mean_of([now - was for was, now in zip(old.parts, new.parts, strict=True)], risk)
    if not shift.excludes(0) or math.isclose(shift.value, 0, abs_tol=1e-9):
        return 0
    return 1 if shift.value > 0 else -1
